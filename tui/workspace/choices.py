"""Which models are in force: the one place where arguments, stored choices and settings meet."""

from typing import TYPE_CHECKING

from corpora.library.mix import Mix
from corpora.storage.home import config_dir

if TYPE_CHECKING:
    from lm import LanguageModel


def mix_in_force(mix: Mix | None = None) -> Mix:
    """`-m`, else the stored choice, else the settings file's mix, else the default."""
    from corpora.bundle import DEFAULT_MIX
    from corpora.library import Library

    return mix or Library().chosen() or _mix_in_settings() or dict(DEFAULT_MIX)


def load_model(mix: Mix | None = None) -> "LanguageModel":
    from corpora.library import Library

    return Library().model(mix_in_force(mix))


def _mix_in_settings() -> Mix | None:
    if not (config_dir() / "settings.toml").exists():
        return None  # and the TOML parser need not be imported
    from tui.settings import load_settings

    return load_settings().mix
