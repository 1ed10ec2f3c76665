"""What `rank`, `eval` and `compare` share: naming the model, and setting the neural one by it."""

from typing import TYPE_CHECKING

import lm
from corpora.library.mix import Mix, shares
from lm.neural.scoring import is_general
from tui.cli.output import note
from tui.workspace.choices import load_neural, mix_in_force

if TYPE_CHECKING:
    from lm.neural import Transformer


def describe(model: lm.LanguageModel, mix: Mix | None) -> str:
    used = shares(mix_in_force(mix))
    names = [f"{name} {share:.0%}" if len(used) > 1 else name for name, share in used.items()]
    return f"{', '.join(names)} (order {model.order})"


def neural_beside(
    model: lm.LanguageModel, mix: Mix | None, flag: bool | None
) -> "Transformer | None":
    """Unasked, it joins only general English, and no model that `-m` named to be measured."""
    if flag is None and (mix or not is_general(model)):
        return None
    return load_neural(flag, note)


def figure(perplexity: float | None) -> str:
    if perplexity is None:
        return "none"
    return f"{perplexity:,.2f}" if perplexity < 1e9 else f"{perplexity:.3g}"


def bits_figure(bits: float | None) -> str:
    return "none" if bits is None else f"{bits:.3f}"
