"""`foretype compare`: perplexity by order and smoothing, as a table and a chart."""

import math
import shutil

import click

import lm
from corpora.readers import reader_for
from lm.ngrams.trie import MAX_ORDER
from lm.toolkit.comparison import Result
from tui.cli.evaluate import figure
from tui.cli.modelling import SMOOTHING, TOKENIZER
from tui.cli.options import json_option
from tui.cli.output import note_skipped, progress_bar, say, say_json, say_table

_EIGHTHS = " ▏▎▍▌▋▊▉"
_LABELS_WIDTH = 32
_WIDEST_BAR = 60


@click.command()
@click.argument("sources", metavar="CORPUS...", nargs=-1, required=True, type=click.Path())
@click.option(
    "--order", type=click.IntRange(1, MAX_ORDER), default=4, show_default=True, help="The highest."
)
@click.option(
    "--smoothing", type=SMOOTHING, multiple=True, help="Only this one; it can be repeated."
)
@click.option("--tokenize", type=TOKENIZER, default="prose", show_default=True)
@click.option(
    "--min-count",
    type=click.IntRange(1),
    default=2,
    show_default=True,
    metavar="N",
    help="Words rarer than this in the training part are <unk>.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="For the split.")
@json_option
def compare(
    sources: tuple[str, ...],
    order: int,
    smoothing: tuple[str, ...],
    tokenize: str,
    min_count: int,
    seed: int,
    as_json: bool,
) -> None:
    """Chart perplexity by order and smoothing.

    CORPUS is text: a file, a folder, or -. Its sentences are dealt at random: 80% to train on, 10%
    to tune k and the lambdas on, and 10% to test on. Every model has the same vocabulary.

    \b
    Examples:
      foretype compare novel.txt
      foretype compare novel.txt --order 6 --smoothing katz --smoothing kneser-ney
    """
    skipped: list[str] = []
    orders, names = range(1, order + 1), list(dict.fromkeys(smoothing)) or lm.SMOOTHINGS
    with progress_bar("Comparing") as update:
        text = reader_for(tokenize)(sources, skipped=skipped)
        found = lm.compare(
            text, orders, names, tokenize, seed=seed, min_count=min_count, progress=update
        )
    note_skipped(skipped)
    if as_json:
        say_json(found._asdict() | {"results": [each._asdict() for each in found.results]})
        return
    say(
        f"Tokens: {found.training_tokens:,} to train on, {found.held_out_tokens:,} held out, "
        f"{found.test_tokens:,} to test on."
    )
    say(f"One vocabulary of {found.vocabulary:,}; {found.unknown_rate:.1%} of the test is <unk>.")
    say()
    rows = [
        (name, *(figure(each.perplexity) for each in found.results if each.smoothing == name))
        for name in names
    ]
    say_table([("Perplexity", *(f"order {n}" for n in orders)), *rows], "<" + ">" * order)
    _chart(found.results)


def _chart(results: list[Result]) -> None:
    finite = [(r, r.perplexity) for r in results if r.perplexity and math.isfinite(r.perplexity)]
    if not finite:
        return
    best, least = min(finite, key=lambda pair: pair[1])
    most = max(perplexity for _, perplexity in finite)
    width = max(10, min(shutil.get_terminal_size().columns - _LABELS_WIDTH, _WIDEST_BAR))
    origin, last = least / 2, ""
    say()
    say(f"Shorter is better. The scale is logarithmic, from {origin:,.0f}.")
    for (name, order, _, _), perplexity in finite:
        eighths = round(8 * width * math.log(perplexity / origin) / math.log(most / origin))
        drawn = ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()
        say(f"{name if name != last else '':<15} {order} {drawn} {figure(perplexity)}")
        last = name
    say()
    say(f"Best: {best.smoothing}, order {best.order}.")
