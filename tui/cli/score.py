"""`foretype score`: a line of scores for each line of text, or only the lines that score well."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain, compress
from typing import Any

import click
import numpy as np

import lm
from corpora.library.mix import Mix, parse_mix
from lm.base.arrays import Array, in_parallel
from lm.base.errors import ForetypeError
from lm.models.language_model import LineScores
from tui.cli.inputs import STDIN, encoding_option, is_piped
from tui.cli.options import complete_corpus, model_option
from tui.cli.streaming import Arrival, bursts, runs_of_lines
from tui.messages import printable
from tui.workspace.choices import load_model

_FORMATS = {"log10": "%.4f", "perplexity": "%.4f", "unknown": "%d", "difference": "%.4f"}


@click.command()
@click.argument("sources", metavar="FILE...", nargs=-1, type=click.Path())
@click.option(
    "--field", metavar="KEY", help="The lines are JSON objects; score this field of each."
)
@click.option(
    "--minus",
    metavar="NAME[:WEIGHT]",
    multiple=True,
    shell_complete=complete_corpus,
    help="Add a column: bits per token, less this model's (Moore and Lewis).",
)
@click.option(
    "--keep-below",
    type=float,
    metavar="T",
    help="Print the lines themselves whose perplexity, or difference, is below T.",
)
@click.option("--drop-below", type=float, metavar="T", help="Or those where it is T or more.")
@click.option("--echo", is_flag=True, help="Put each line after its scores.")
@click.option("--bos/--no-bos", default=True, help="Whether a line begins with <s>. [default: yes]")
@click.option("--eos/--no-eos", default=True, help="Whether it ends with </s>. [default: yes]")
@click.option("--json", "as_json", is_flag=True, help="Write JSON Lines.")
@model_option
@encoding_option
def score(sources: tuple[str, ...], mix: Mix | None, **options: Any) -> None:
    """Score each line: log10, perplexity and unknown words.

    One line comes out for each that goes in, blank ones too, with tabs between the figures.

    \b
    Examples:
      foretype score lines.txt -m model.ftm
      zcat crawl.jsonl.gz | foretype score -m wiki.ftm --field text --keep-below 500
      foretype score pool.txt -m domain.ftm --minus general.ftm --echo | sort -gk4
    """
    if not sources and not is_piped():
        raise click.UsageError("Give a file, or a pipe.")
    limits = options["drop_below"], options["keep_below"]
    if any(limit != limit for limit in limits):
        raise click.UsageError("A threshold must be a number.")
    runs = runs_of_lines(sources or (STDIN,), options["encoding"])
    model = load_model(mix)
    other = load_model(parse_mix(options["minus"])) if options["minus"] else None
    if other and other.tokenize != model.tokenize:
        raise ForetypeError("the two models must be tokenised alike")
    for each in model, other or model:
        if other or limits != (None, None):
            each.require_normalised()
        each.scores([""])  # so that the threads find its tables open
    answer = partial(_answer, model, other, options)
    for burst in bursts(runs):
        for text in in_parallel(answer, burst):
            sys.stdout.write(text)
        sys.stdout.flush()


def _answer(
    model: lm.LanguageModel, other: lm.LanguageModel | None, options: dict[str, Any], run: Arrival
) -> str:
    if options["field"]:
        texts = [*_fields(run, options["field"])]
    else:
        texts = [line.replace("\r", " ") for line in run.lines]
    columns, lines = _columns(model, other, texts, options["bos"], options["eos"]), run.lines
    limits = options["drop_below"], options["keep_below"]
    if filtering := limits != (None, None):
        kept = _within(columns["difference" if other else "perplexity"], *limits)
        columns = {name: column[kept] for name, column in columns.items()}
        lines = [*compress(lines, kept.tolist())]
    if options["as_json"]:
        return _as_json(columns, lines if options["echo"] or filtering else None)
    if filtering and not options["echo"]:
        return "".join([f"{line}\n" for line in _shown(lines)])
    return _as_tsv(columns, _shown(lines) if options["echo"] else None)


def _fields(run: Arrival, key: str) -> Iterator[str]:
    for number, line in enumerate(run.lines, run.first):
        try:
            record = json.loads(line) if line.strip() else {key: ""}
        except (ValueError, RecursionError):
            raise ForetypeError(f"{run.name}:{number}: not JSON") from None
        if not (isinstance(record, dict) and key in record and isinstance(record[key], str | None)):
            raise ForetypeError(f"{run.name}:{number}: no text in a field called '{key}'")
        yield record[key] or ""


def _columns(
    model: lm.LanguageModel, other: lm.LanguageModel | None, texts: list[str], bos: bool, eos: bool
) -> dict[str, Array]:
    found = LineScores.joined(model.line_scores(texts, bos, eos))
    perplexity = found.perplexity if model.normalised else np.full(len(texts), np.nan)
    columns: dict[str, Array] = {
        "log10": found.log10,
        "perplexity": perplexity,
        "unknown": found.unknown,
    }
    if other:
        with np.errstate(invalid="ignore"):
            columns["difference"] = (
                found.bits - LineScores.joined(other.line_scores(texts, bos, eos)).bits
            )
    return columns


def _within(figures: Array, least: float | None, below: float | None) -> Array:
    """A line whose figure is not a number is never below a threshold."""
    kept = np.ones(len(figures), bool) if below is None else figures < below
    return kept if least is None else kept & ~(figures < least)


def _as_tsv(columns: dict[str, Array], lines: list[str] | None) -> str:
    row = "\t".join([*map(_FORMATS.__getitem__, columns), *["%s"] * (lines is not None)]) + "\n"
    cells = [column.tolist() for column in columns.values()] + ([] if lines is None else [lines])
    return row * len(cells[0]) % tuple(chain.from_iterable(zip(*cells, strict=True)))


def _as_json(columns: dict[str, Array], lines: list[str] | None) -> str:
    """JSON has no infinity or NaN, so they are written as null."""
    cells = {
        name: np.where(np.isfinite(column), column.astype(object), None).tolist()  # type: ignore[call-overload]
        for name, column in columns.items()
    }
    if lines is not None:
        cells["text"] = [line.removesuffix("\r") for line in lines]
    rows = zip(*cells.values(), strict=True)
    return "".join([json.dumps(dict(zip(cells, row, strict=True))) + "\n" for row in rows])


def _shown(lines: list[str]) -> list[str]:
    """A pipe gets each line as it came. A terminal is never given an escape to obey."""
    return [printable(line.removesuffix("\r")) for line in lines] if sys.stdout.isatty() else lines
