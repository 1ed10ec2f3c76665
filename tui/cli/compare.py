"""`foretype compare`: perplexity by order and smoothing, as a table and a chart."""

import math
import shutil
from collections.abc import Callable
from functools import partial
from itertools import groupby

import click

import lm
from corpora.readers import reader_for
from lm.ngrams.trie import MAX_ORDER
from lm.toolkit.comparison import Result
from tui.cli.inputs import encoding_option
from tui.cli.measuring import bits_figure, figure
from tui.cli.modelling import SMOOTHING, TOKENIZER
from tui.cli.options import json_option, neural_option
from tui.cli.output import note, note_skipped, progress_bar, say, say_json, say_table
from tui.workspace.choices import load_neural

_EIGHTHS = " ▏▎▍▌▋▊▉"
_LABELS_WIDTH = 32
_WIDEST_BAR = 60


@click.command()
@click.argument("sources", metavar="CORPUS...", nargs=-1, required=True, type=click.Path())
@click.option("--held-out", metavar="FILE", multiple=True, help="Tune k and the lambdas on this.")
@click.option("--test", metavar="FILE", multiple=True, help="Test on this.")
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
@neural_option
@encoding_option
@json_option
def compare(
    sources: tuple[str, ...],
    held_out: tuple[str, ...],
    test: tuple[str, ...],
    order: int,
    smoothing: tuple[str, ...],
    tokenize: str,
    min_count: int,
    seed: int,
    neural: bool | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Chart perplexity by order and smoothing.

    CORPUS is text: a file, a folder, or -. A random tenth of its sentences is held out to tune k
    and the lambdas on, and another to test on, unless you give files for those. Every model has the
    same vocabulary. With --neural, all are set beside the neural model in bits per character.

    \b
    Examples:
      foretype compare novel.txt
      foretype compare train.txt --held-out dev.txt --test test.txt --tokenize whitespace
      foretype compare novel.txt --order 6 --smoothing katz --smoothing kneser-ney
    """
    skipped: list[str] = []
    orders, names = range(1, order + 1), list(dict.fromkeys(smoothing)) or lm.SMOOTHINGS
    transformer = load_neural(bool(neural), note)
    read = partial(reader_for(tokenize), skipped=skipped, encoding=encoding)
    with progress_bar("Comparing") as update:
        found = lm.compare(
            read(sources),
            orders,
            names,
            tokenize,
            held_out=list(read(held_out)) if held_out else None,
            test=list(read(test)) if test else None,
            seed=seed,
            min_count=min_count,
            neural=transformer,
            progress=update,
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
    _table("Perplexity", found.results, lambda each: figure(each.perplexity))
    _chart(found.results)
    if transformer:
        _table("Bits per character", found.results, lambda each: bits_figure(each.bits))
        say()
        where = f"on the same {found.characters:,} characters of the test"
        say(f"{transformer.name}: {bits_figure(found.neural_bits)}, {where}.")


def _table(title: str, results: list[Result], cell: Callable[[Result], str]) -> None:
    rows = [(name, *map(cell, row)) for name, row in groupby(results, lambda each: each.smoothing)]
    orders = range(1, len(rows[0]))
    say()
    say_table([(title, *(f"order {n}" for n in orders)), *rows], "<" + ">" * len(orders))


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
    for (name, order, *_), perplexity in finite:
        eighths = round(8 * width * math.log(perplexity / origin) / math.log(most / origin))
        drawn = ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()
        say(f"{name if name != last else '':<15} {order} {drawn} {figure(perplexity)}")
        last = name
    say()
    say(f"Best: {best.smoothing}, order {best.order}.")
