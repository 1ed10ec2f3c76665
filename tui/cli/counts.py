"""`foretype counts`: a model's counts and probabilities, as the textbook's tables."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import click

import lm
from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from lm.text.forms import form_of
from lm.text.vocabulary import MARKERS
from lm.toolkit.tabulation import Census, Tabulated
from tui.cli import modelling
from tui.cli.options import json_option, model_option
from tui.cli.output import note, say, say_json, say_table
from tui.cli.shading import say_shaded
from tui.messages import counted
from tui.workspace.choices import load_model

_WITH_COUNTS = "try -m austen, or a model that you trained"


@click.command()
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--after", metavar="WORDS", default="", help="Put these before each row's word.")
@click.option(
    "--top", type=click.IntRange(1), metavar="N", help="List the N commonest. [default: 10]"
)
@click.option("--smoothing", type=modelling.SMOOTHING, help="Estimate anew from the counts.")
@modelling.estimator_options
@model_option
@json_option
def counts(
    words: tuple[str, ...],
    after: str,
    top: int | None,
    smoothing: str | None,
    mix: Mix | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Show counts and probabilities as tables.

    With words, each table has a row for each first word and a column for each second. With none,
    it lists the commonest n-grams, the counts of counts and the discounts.

    \b
    Examples:
      foretype counts -m austen i am very much
      foretype counts -m austen --smoothing add-one i am very much
      foretype counts -m austen --after i am not sure
      foretype counts -m shakespeare --top 5
    """
    model = modelling.estimated_anew(load_model(mix), smoothing, options)
    tokens, before = (_tokens(model, text) for text in (" ".join(words), after))
    has_counts = isinstance(model, lm.Model) and model.has_counts
    if (top or not tokens) and not has_counts:
        raise ForetypeError(f"{model.name or 'the mix'} keeps no counts; {_WITH_COUNTS}")
    rows = lm.tabulate(model, tokens, before) if tokens else []
    orders = (
        lm.census(model, top or 10) if isinstance(model, lm.Model) and (top or not tokens) else []
    )
    if strange := [t for t in (*before, *tokens) if t not in model and t.lower() != MARKERS[0]]:
        note(f"note: not in the vocabulary, so taken as <unk>: {' '.join(strange)}")
    if not has_counts:
        note(f"note: {model.name or 'the mix'} keeps no counts; {_WITH_COUNTS}")
    if as_json:
        fields = {"words": tokens, "vocabulary": model.vocabulary_size}
        say_json(
            fields | {"rows": [r._asdict() for r in rows], "orders": [o._asdict() for o in orders]}
        )
        return
    smoothing = model.smoothing if isinstance(model, lm.Model) else ""
    say(f"Order {model.order}, {smoothing and smoothing + ', '}V = {model.vocabulary_size:,}.")
    if rows:
        _tables(rows, tokens, "Probabilities, P(w | h)" if model.normalised else "Scores, S(w | h)")
    for census in orders:
        _census(census)


def _tokens(model: lm.LanguageModel, text: str) -> list[str]:
    """For a model of characters, each word stands for its letters."""
    words = text.split()
    tokens = [t for w in words for t in ([w] if w in MARKERS else w)] if model.spells else words
    return [form_of(token, model.tokenize) for token in tokens]


def _tables(rows: list[Tabulated], words: list[str], title: str) -> None:
    def table(
        title: str,
        cells: Callable[[Tabulated], Sequence[float] | None],
        shown: Callable[[float], str],
    ) -> None:
        say()
        say(title)
        totals = title.startswith("Counts")
        heads = [[" ".join(row.context), *[f"{row.total or 0:,}"] * totals] for row in rows]
        say_shaded(
            ["h", *["c(h)"] * totals, *words], heads, [cells(row) or [] for row in rows], shown
        )

    if rows[0].counts is not None:
        table("Counts, c(h w)", lambda row: row.counts, "{:,}".format)
    table(title, lambda row: row.probabilities, _two_figures)
    if rows[0].adjusted is not None:
        table("Adjusted counts, P(w | h) c(h)", lambda row: row.adjusted, _two_figures)


def _two_figures(value: float) -> str:
    """As the textbook has them: 527, 8.2, 0.052."""
    if value < 1e-6:
        return f"{value:.2g}"
    return f"{value:,.{max(0, 1 - math.floor(math.log10(float(f'{value:.2g}'))))}f}"


def _census(census: Census) -> None:
    say()
    say(f"{counted(census.distinct, f'different {census.order}-gram')}, {census.total:,} in all")
    say_table([(f"  {count:,}", ngram) for ngram, count in census.commonest], "><")
    say()
    counts = range(1, len(census.counts_of_counts) + 1)
    rows = [
        ("  Count, c", *map(str, counts)),
        ("  So many have it, N(c)", *(f"{n:,}" for n in census.counts_of_counts)),
        ("  Good-Turing's c*", *("" if c is None else f"{c:.3f}" for c in census.good_turing)),
    ]
    if taken := census.discounts:
        rows.append(("  Discount", *(f"{taken[min(c, len(taken)) - 1]:.3f}" for c in counts)))
    say_table(rows, "<" + ">" * len(counts))
