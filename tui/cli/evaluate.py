"""`foretype eval`: perplexity, accuracy and keystroke savings on a text."""

from typing import Any

import click

import lm
from corpora.library.mix import Mix
from corpora.readers import reader_for
from lm.text.chunks import WORD
from lm.text.tokens import sentences
from tui.cli.inputs import encoding_option
from tui.cli.measuring import bits_figure, describe, figure, neural_beside
from tui.cli.options import json_option, model_option, neural_option
from tui.cli.output import note_skipped, say, say_json, say_table
from tui.messages import counted
from tui.workspace.choices import load_model

_TYPED_AT_MOST = 100  # characters looked at for each word to type


@click.command("eval")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=click.Path())
@click.option("--words", is_flag=True, help="List each token's score, and the order that matched.")
@click.option(
    "--typed",
    type=click.IntRange(0),
    default=2000,
    metavar="N",
    show_default=True,
    help="Measure accuracy and savings on the first N words; 0 skips that.",
)
@click.option(
    "-k",
    "--top",
    type=click.IntRange(1, 100),
    default=5,
    show_default=True,
    help="Suggestions shown.",
)
@click.option(
    "--prose",
    is_flag=True,
    help="Read the text as prose, in any case, whatever the model's tokens.",
)
@model_option
@neural_option
@encoding_option
@json_option
def evaluate(
    sources: tuple[str, ...],
    words: bool,
    typed: int,
    top: int,
    prose: bool,
    mix: Mix | None,
    neural: bool | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Measure a model on a text: perplexity and more.

    Perplexities can be compared only between models with the same vocabulary and tokeniser.
    Bits per character can be compared between any: --neural sets the neural model beside it so.

    \b
    Examples:
      foretype eval test.txt -m model.ftm
      foretype eval test.txt -m model.arpa --typed 0 --json
      echo "I am Sam" | foretype eval - --words
    """
    model = load_model(mix)
    if prose and model.tokenize != "prose":
        model = lm.Mixture([model], tokenize="prose")
    skipped: list[str] = []
    text = list(reader_for(model.tokenize)(sources, skipped=skipped, encoding=encoding))
    note_skipped(skipped)
    result = lm.evaluate(model, text)
    typing = _typing(model, text, top, typed)
    transformer = neural_beside(model, mix, neural)
    bits = lm.bits_per_character(model, "".join(text), transformer) if transformer else None
    scores = lm.token_scores(model, text) if words else ()
    if as_json:
        fields: dict[str, Any] = result._asdict()
        fields |= {"vocabulary": model.vocabulary_size, "tokenize": model.tokenize}
        fields["model"] = describe(model, mix)
        if bits:
            fields["bits_per_character"] = bits._asdict()
        if typing:
            accuracy = dict(enumerate(typing.top, 1))
            fields |= {"typed_words": typing.words, "top_k": accuracy, "savings": typing.savings}
        say_json(fields | ({"words": [score._asdict() for score in scores]} if words else {}))
        return
    for token, log10, order, unknown in scores:
        say(f"{log10:9.4f}  {order}-gram  {token}{'  (unknown)' * unknown}")
        if token == "</s>":
            say()
    rows = _rows(result, typing, model.vocabulary_size)
    if bits and transformer:
        where = f"on the first {counted(bits.characters, 'character')}"
        rows += [
            ("Bits per character", bits_figure(bits.ngrams), where),
            (f"  by {transformer.name}", bits_figure(bits.neural), ""),
        ]
    say(f"Model: {describe(model, mix)}")
    say_table(rows, "<><")


def _typing(model: lm.LanguageModel, text: list[str], k: int, words: int) -> "lm.Typing | None":
    if not words or model.spells:
        return None
    start = "".join(text)[: _TYPED_AT_MOST * words]
    if not any(token.kind == WORD for each in sentences(" ".join(start.split())) for token in each):
        return None
    return lm.simulate_typing(lm.Assistant(model), start, k, words)


def _rows(
    result: "lm.Evaluation", typing: "lm.Typing | None", size: int
) -> list[tuple[str, str, str]]:
    why = f"over a vocabulary of {size:,}"
    if result.perplexity is None:
        why = "stupid back-off gives scores, not probabilities"
    elif result.impossible:
        why = f"probability 0 for {counted(result.impossible, 'token')}"
    rows = [
        ("Perplexity", figure(result.perplexity), why),
        ("  without unknown words", figure(result.perplexity_without_unknown), ""),
        ("Unknown", f"{result.unknown_rate:.2%}", counted(result.unknown, "token")),
        (
            "Tokens",
            f"{result.tokens:,}",
            f"with the ends of {counted(result.sentences, 'sentence')}",
        ),
        ("Log10 of the text", f"{result.log10:,.2f}", ""),
    ]
    if typing:
        shown = sorted({1, min(3, len(typing.top)), len(typing.top)})
        rows += [(f"Next word in the top {k}", f"{typing.top[k - 1]:.1%}", "") for k in shown]
        rows += [
            ("Keystrokes saved", f"{typing.savings:.1%}", f"typing {counted(typing.words, 'word')}")
        ]
    return rows
