"""The options that commands share, and what they stand for. Importing this loads no engine."""

from typing import TYPE_CHECKING

import click

from corpora.home import config_dir
from corpora.mix import Mix, parse_mix

if TYPE_CHECKING:
    from lm import LanguageModel


def complete_corpus(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    from corpora.library import Library

    return [name for name in Library().names() if name.startswith(incomplete)]


def _to_mix(ctx: click.Context, param: click.Parameter, choices: tuple[str, ...]) -> Mix | None:
    return parse_mix(choices) if choices else None


model_option = click.option(
    "-m",
    "--model",
    "mix",
    metavar="NAME[:WEIGHT]",
    multiple=True,
    callback=_to_mix,
    shell_complete=complete_corpus,
    help="A corpus, or a model's path, in place of your chosen mix. Repeat it to mix.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write the result as JSON.")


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
