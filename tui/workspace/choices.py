"""Which models are in force: the one place where arguments, stored choices and settings meet."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from corpora.library.mix import Mix
from corpora.storage.home import config_dir
from lm.base.errors import ForetypeError

if TYPE_CHECKING:
    from lm import Assistant, LanguageModel
    from lm.neural import Transformer
    from tui.settings import Settings


def mix_in_force(mix: Mix | None = None) -> Mix:
    """`-m`, else the stored choice, else the settings file's mix, else the default."""
    from corpora.bundle import DEFAULT_MIX
    from corpora.library import Library

    if mix := mix or Library().chosen():
        return mix
    return ((settings := _settings()) and settings.mix) or dict(DEFAULT_MIX)


def load_model(mix: Mix | None = None) -> "LanguageModel":
    from corpora.library import Library

    return Library().model(mix_in_force(mix))


def wants_neural(flag: bool | None, project: bool | None = None) -> bool:
    """`--neural` or `--no-neural`, else the project's setting, else the user's own switch."""
    if flag is not None:
        return flag
    from corpora.library import neural

    return neural.is_on() if project is None else project and neural.installed()


def load_neural(
    flag: bool | None, complain: Callable[[str], object], project: bool | None = None
) -> "Transformer | None":
    """If it is wanted and can't be had, one line says what to do, and the n-grams go on alone."""
    if not wants_neural(flag, project):
        return None
    from corpora.library import neural

    try:
        return neural.load()
    except ForetypeError as error:
        complain(str(error))
        return None


def join_neural(assistant: "Assistant", transformer: "Transformer | None") -> "Assistant":
    """Give an assistant the neural member, at the user's weight."""
    if transformer:
        settings, now = _settings(), assistant.knowledge
        chosen = settings.neural_weight if settings else None
        weight = now.neural_weight if chosen is None else chosen
        assistant.knowledge = now.but(neural=transformer, neural_weight=weight)
    return assistant


def _settings() -> "Settings | None":
    if not (config_dir() / "settings.toml").exists():
        return None  # and the TOML parser need not be imported
    from tui.settings import load_settings

    return load_settings()
