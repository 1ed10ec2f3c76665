"""`foretype generate`: the rest of a sentence, by sampling or by beam search."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

import lm
from corpora.library.mix import Mix
from corpora.profile import Profile
from lm.neural.scoring import is_general
from lm.writing.generation.drawing import MOST_WORDS
from lm.writing.generation.search import MOST_BOOST, MOST_CONTINUATIONS
from tui.cli.inputs import STDIN, encoding_option, read_input
from tui.cli.options import json_option, model_option, neural_option
from tui.cli.output import note, say, say_json, say_table
from tui.workspace.choices import join_neural, load_model, load_neural

_SAMPLING = ("seed", "temperature", "top_k", "top_p", "boost", "samples")


@click.command()
@click.argument("words", metavar="[PROMPT]", nargs=-1)
@click.option("--seed", type=int, help="The same seed gives the same text.")
@click.option(
    "-t",
    "--temperature",
    type=click.FloatRange(0),
    help="Below 1 is tamer, above 1 wilder; 0 takes the likeliest word. [default: 0.8]",
)
@click.option("--top-k", type=click.IntRange(0), metavar="K", help="Draw from the best K words.")
@click.option(
    "--top-p",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="P",
    help="Draw from the best words that hold this share.",
)
@click.option(
    "--boost",
    type=click.FloatRange(1, MOST_BOOST),
    help="Favour long matches with the corpus; 1 doesn't. [default: 10]",
)
@click.option("--length", type=click.IntRange(1, MOST_WORDS), help="The most words. [default: 40]")
@click.option("--order", type=click.IntRange(1), help="Use no n-gram longer than this.")
@click.option("-n", "--samples", type=click.IntRange(1, 10_000), help="How many. [default: 1]")
@click.option(
    "--best",
    type=click.IntRange(1, MOST_CONTINUATIONS),
    metavar="N",
    help="The N most probable continuations, by beam search.",
)
@model_option
@neural_option
@encoding_option
@json_option
def generate(
    words: tuple[str, ...],
    best: int | None,
    mix: Mix | None,
    neural: bool | None,
    encoding: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Continue PROMPT to the end of its sentence.

    \b
    Examples:
      foretype generate -m shakespeare "My lord" --seed 1
      foretype generate -m speeches -n 5 --temperature 1
      foretype generate "Thank you" --best 5
    """
    given = {name: value for name, value in options.items() if value is not None}
    if best and any(name in given for name in _SAMPLING):
        raise click.UsageError(
            "--best draws nothing at random: it takes only --length and --order."
        )
    is_piped = words == (STDIN,)
    prompt = read_input(STDIN, encoding).text.rstrip("\r\n") if is_piped else " ".join(words)
    sample, search = _writers(load_model(mix), False if best else neural)
    results: list[dict[str, Any]]
    if best:
        found = search(prompt, best, **given)
        results = [{"continuation": text, "log10": log10} for text, log10 in found]
    else:
        seed, samples = given.pop("seed", None), given.pop("samples", 1)
        seeds = [None if seed is None else seed + at for at in range(samples)]
        results = [{"continuation": sample(prompt, each, **given)} for each in seeds]
    if as_json:
        say_json([{"text": prompt + result["continuation"], **result} for result in results])
    elif best:
        last_line = prompt.rpartition("\n")[2]
        say_table([(f"{r['log10']:.2f}", last_line + r["continuation"]) for r in results], "><")
    else:
        for result in results:
            for line in (prompt + result["continuation"]).splitlines():
                say(line)


def _writers(
    model: lm.LanguageModel, neural: bool | None
) -> tuple[Callable[..., str], Callable[..., list[Any]]]:
    """Through an assistant, which knows the blocked words, if the model is one of words."""
    if model.spells:
        return partial(lm.generate, model), partial(lm.continuations, model)
    assistant = Profile(private=True).assistant(model, learned=False)
    if is_general(model):
        join_neural(assistant, load_neural(neural, note))
    return assistant.generate, assistant.continuations
