"""Which text there is and where it lives."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lm import Mixture
    from lm.neural import Transformer


def default_model() -> "Mixture":
    """The bundled mix. It reads and writes no profile."""
    from corpora import bundle

    return bundle.default_model()


def neural_model() -> "Transformer":
    """The model that `foretype neural get` installed, whether it is switched on or off."""
    from corpora.library import neural

    return neural.load()
