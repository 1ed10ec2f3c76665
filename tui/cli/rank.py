"""`foretype rank`: sentences, or each list of an n-best file, most probable first."""

from __future__ import annotations

import math
import re
from itertools import groupby
from typing import NamedTuple

import click

import lm
from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from lm.toolkit.ranking import MOST_EXPANSIONS
from tui.cli.inputs import STDIN, is_file, is_piped, name_of, read_input
from tui.cli.options import json_option, model_option
from tui.cli.output import say, say_json, say_table
from tui.workspace.choices import load_model

_SEPARATOR = "|||"
_LONGEST_TEMPLATE = 2000  # characters
_HUGE = 1e100  # anything smaller can be multiplied without overflow, and is not NaN


class Candidate(NamedTuple):
    text: str
    score: float = 0.0  # from the system that proposed it


Lists = dict[str, list[Candidate]]


@click.command()
@click.argument("sentences", metavar="SENTENCE... | FILE", nargs=-1)
@click.option("--best", is_flag=True, help="Print only the winner of each list, as plain text.")
@click.option(
    "--score-weight",
    type=float,
    default=0.0,
    metavar="W",
    help="Add W times a candidate's own SCORE to its log10 probability.",
)
@model_option
@json_option
def rank(
    sentences: tuple[str, ...], best: bool, score_weight: float, mix: Mix | None, as_json: bool
) -> None:
    """Put sentences in order of probability.

    A FILE or a pipe holds one candidate a line. Blank lines part its lists, or else each line is
    "ID ||| TEXT ||| ... ||| SCORE", as Moses writes n-best lists.

    \b
    Examples:
      foretype rank "I think {there|their|they're} okay"
      foretype rank "recognise speech" "wreck a nice beach"
      decoder | foretype rank --best
    """
    if not abs(score_weight) < _HUGE:
        raise click.UsageError("--score-weight must be an ordinary number.")
    lists = _gather(sentences, scored=bool(score_weight))
    model = load_model(mix)
    ranked = {
        name: _ranked(model, candidates, score_weight)[: 1 if best else None]
        for name, candidates in lists.items()
    }
    if as_json:
        say_json([{"list": name, **each._asdict()} for name in ranked for each in ranked[name]])
    elif best:
        for (winner,) in ranked.values():
            say(winner.text)
    else:
        rows = [
            (name, f"{each.probability:.1%}", f"{each.log10:.2f}", each.text)
            for name in ranked
            for each in ranked[name]
        ]
        first = 0 if len(ranked) > 1 else 1
        say_table([row[first:] for row in rows], "<>><"[first:])


def _ranked(model: lm.LanguageModel, candidates: list[Candidate], weight: float) -> list[lm.Ranked]:
    ranked = lm.rank(model, [candidate.text for candidate in candidates])
    if not weight or not math.isfinite(ranked[0].log10):
        return ranked
    log10 = {each.text: each.log10 for each in ranked}
    totals = [(text, log10[text] + weight * score) for text, score in candidates]
    totals.sort(key=lambda pair: -pair[1])
    whole = sum(10 ** (total - totals[0][1]) for _, total in totals)
    return [lm.Ranked(text, total, 10 ** (total - totals[0][1]) / whole) for text, total in totals]


def _gather(arguments: tuple[str, ...], scored: bool) -> Lists:
    if not arguments and not is_piped():
        raise click.UsageError("Give sentences, a file, or a pipe.")
    source = arguments[0] if arguments else STDIN
    if len(arguments) <= 1 and (source == STDIN or is_file(source)):
        lines = [" ".join(line.split()) for line in re.split(r"\r\n?|\n", read_input(source).text)]
        if not any(lines):
            raise ForetypeError(f"{name_of(source)}: no sentences to rank")
        if any(_SEPARATOR in line for line in lines):
            return _by_id(lines, name_of(source), scored)
        groups = [list(group) for filled, group in groupby(lines, bool) if filled]
    elif len(arguments) == 1 and re.fullmatch(r"[^\s{]*[^\s{.]\.\w{2,5}", source):
        raise ForetypeError(f"{source}: No such file or directory")
    else:
        groups = [list(arguments)]
    if scored:
        raise ForetypeError(
            f"--score-weight needs lines of ID {_SEPARATOR} TEXT {_SEPARATOR} SCORE"
        )
    return _numbered(groups)


def _numbered(groups: list[list[str]]) -> Lists:
    room = MOST_EXPANSIONS + sum(map(len, groups))

    def expand(line: str) -> list[str]:
        nonlocal room
        texts = lm.expand(line) if len(line) <= _LONGEST_TEMPLATE else [line]
        if (room := room - len(texts)) < 0:
            raise ForetypeError(f"the choices add more than the limit of {MOST_EXPANSIONS:,} lines")
        return texts

    groups = [[text for line in group for text in expand(line)] for group in groups]
    if all(len(group) == 1 for group in groups):  # one list, double-spaced
        groups = [[text for (text,) in groups]]
    return {str(at): [Candidate(text) for text in group] for at, group in enumerate(groups, 1)}


def _by_id(lines: list[str], name: str, scored: bool) -> Lists:
    lists: Lists = {}
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        fields = [field.strip() for field in line.split(_SEPARATOR)]
        if len(fields) < 2:
            raise ForetypeError(
                f"{name}:{number}: expected ID {_SEPARATOR} TEXT, as on other lines"
            )
        score = _score(fields, f"{name}:{number}") if scored else 0.0
        lists.setdefault(fields[0], []).append(Candidate(fields[1], score))
    return lists


def _score(fields: list[str], place: str) -> float:
    """Moses puts the total in the fourth field, after the features; without those it is third."""
    written = fields[2:4][-1] if len(fields) > 2 else ""
    try:
        if abs(score := float(written)) < _HUGE:
            return score
    except ValueError:
        pass
    raise ForetypeError(f"{place}: expected a score, not '{written[:30]}'")
