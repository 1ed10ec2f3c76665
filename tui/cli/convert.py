"""`foretype convert`: a model or a mix in another format, with other smoothing, or smaller."""

from typing import Any

import click

import lm
from corpora.library.mix import parse_mix
from tui.cli import modelling
from tui.cli.options import complete_corpus
from tui.workspace.choices import load_model


@click.command()
@click.argument(
    "models", metavar="MODEL[:WEIGHT]...", nargs=-1, required=True, shell_complete=complete_corpus
)
@click.option("--smoothing", type=modelling.SMOOTHING, help="Estimate anew from its counts.")
@modelling.modelling_options
def convert(models: tuple[str, ...], smoothing: str | None, **options: Any) -> None:
    """Export, import, re-smooth or shrink a model.

    MODEL is a corpus's name, or a file in our format or ARPA. Several make a mixture.

    \b
    Examples:
      foretype convert big.arpa.gz -o big.ftm --quantise 8
      foretype convert notes -o notes.counts
      foretype convert notes.ftm -o katz.arpa --smoothing katz --prune 2
      foretype convert everyday:2 notes:1 -o mix.arpa.gz
    """
    model = modelling.estimated_anew(load_model(parse_mix(models)), smoothing, options)
    assert isinstance(model, lm.Model | lm.Mixture)
    modelling.shrink_and_save(model, options)
