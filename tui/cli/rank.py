"""`foretype rank`: sentences, or each list of an n-best file, most probable first."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import click
import numpy as np

import lm
from corpora.library.mix import Mix
from lm.toolkit.ranking import judge, standings
from tui.cli.inputs import encoding_option
from tui.cli.measuring import describe, neural_beside
from tui.cli.nbest import HUGE, Candidate, Lists, gather
from tui.cli.options import json_option, model_option, neural_option
from tui.cli.output import note, progress_bar, say, say_json, say_table
from tui.workspace.choices import load_model

if TYPE_CHECKING:
    from lm.neural import Transformer


class Placed(NamedTuple):
    list_name: str
    candidate: Candidate
    log10: float  # ours alone
    total: float
    share: float


def _ordinary(ctx: click.Context, param: click.Parameter, number: float) -> float:
    if not abs(number) < HUGE:
        raise click.UsageError(f"{param.opts[0]} must be an ordinary number.")
    return number


@click.command()
@click.argument("sentences", metavar="SENTENCE... | FILE", nargs=-1)
@click.option("--best", is_flag=True, help="Print only the winner of each list, as plain text.")
@click.option("--moses", is_flag=True, help="Write Moses' n-best format, with our score added.")
@click.option(
    "--normalise",
    "--normalize",
    is_flag=True,
    help="Divide by the number of tokens, so that a short candidate gains nothing.",
)
@click.option(
    "--word-penalty",
    default=0.0,
    metavar="P",
    callback=_ordinary,
    help="Take off P for each word. Below 0, it favours longer candidates.",
)
@click.option(
    "--score-weight",
    default=0.0,
    metavar="W",
    callback=_ordinary,
    help="Add W times a candidate's own SCORE to its log10 probability.",
)
@model_option
@neural_option
@encoding_option
@json_option
def rank(sentences: tuple[str, ...], mix: Mix | None, as_json: bool, **options: Any) -> None:
    """Put sentences in order of probability.

    A FILE or a pipe holds one candidate a line. Blank lines part its lists, or else each line is
    "ID ||| TEXT ||| ... ||| SCORE", as Moses writes n-best lists.

    \b
    Examples:
      foretype rank "I think {there|their|they're} okay"
      foretype rank "recognise speech" "wreck a nice beach"
      decoder | foretype rank --best
      foretype rank nbest.txt --moses --score-weight 1 --word-penalty -0.5
    """
    if as_json and options["moses"]:
        raise click.UsageError("Give --json or --moses, not both.")
    lists = gather(sentences, bool(options["score_weight"]), options["encoding"])
    model = load_model(mix)
    neural = neural_beside(model, mix, options["neural"])
    with progress_bar("Ranking") as update:
        placed = [*_placed(model, neural, lists, options, update)]
    note(f"Model: {describe(model, mix)}{f', blended with {neural.name}' if neural else ''}")
    if len(lists) > 1 and all(len(each) == 1 for each in lists.values()):
        note("note: each list has only one candidate; blank lines, or IDs, part the lists")
    if as_json:
        say_json(
            [
                {"list": name, "text": candidate.text, "log10": total, "probability": share}
                for name, candidate, _, total, share in placed
            ]
        )
    elif options["moses"]:
        for name, candidate, log10, total, _ in placed:
            say(candidate.as_moses(name, log10, total))
    elif options["best"]:
        for each in placed:
            say(each.candidate.text)
    else:
        rows = [(p.list_name, f"{p.share:.1%}", f"{p.total:.2f}", p.candidate.text) for p in placed]
        first = 0 if len(lists) > 1 else 1
        say_table([row[first:] for row in rows], "<>><"[first:])


def _placed(
    model: lm.LanguageModel,
    neural: "Transformer | None",
    lists: Lists,
    options: dict[str, Any],
    progress: Callable[[float], None],
) -> Iterator[Placed]:
    every = judge(
        model, [each.text_for(model) for candidates in lists.values() for each in candidates]
    )
    done = 0
    for name, candidates in lists.items():
        judged, done = every.part(slice(done, done + len(candidates))), done + len(candidates)
        if neural:
            judged = judged.blended(neural, [each.text for each in candidates])
            progress(done / len(every.log10))
        totals = judged.totals(options["normalise"], options["word_penalty"])
        totals += options["score_weight"] * np.array([each.score for each in candidates])
        for at, total, share in standings(totals)[: 1 if options["best"] else None]:
            yield Placed(name, candidates[at], float(judged.log10[at]), total, share)
