"""`foretype predict`: what the editor would suggest at the end of a text."""

import click

import lm
from corpora.library.mix import Mix
from corpora.profile import Profile
from lm.text.chunks import fold
from tui.cli.inputs import STDIN, encoding_option, read_input
from tui.cli.options import json_option, model_option, neural_option
from tui.cli.output import bar, note, say_json, say_table
from tui.workspace.choices import join_neural, load_model, load_neural

_MEANING = "These are shares among the words on offer. --plain gives P(token | context)."


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("-k", "--top", type=click.IntRange(1), default=5, help="How many. [default: 5]")
@click.option("--complete", is_flag=True, help="Complete the last word even if it looks finished.")
@click.option("--plain", is_flag=True, help="Give the model's own P(token | context), and no more.")
@model_option
@neural_option
@encoding_option
@json_option
def predict(
    words: tuple[str, ...],
    top: int,
    complete: bool,
    plain: bool,
    mix: Mix | None,
    neural: bool | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Suggest next words, or completions if TEXT ends mid-word.

    \b
    Examples:
      foretype predict "Thank you very "
      foretype predict "See you tom" --json
      foretype predict --plain -m bigrams.ftm "I want"
      foretype predict - < draft.txt
    """
    is_piped = words == (STDIN,)
    text = read_input(STDIN, encoding).text.rstrip("\r\n") if is_piped else " ".join(words)
    model = load_model(mix)
    if plain or model.spells:
        found = [lm.Suggestion(*each) for each in lm.next_tokens(model, text, top)]
        meaning = f"Each figure is {'P' if model.normalised else 'a score for '}(token | context)."
    else:
        assistant = join_neural(Profile(private=True).assistant(model), load_neural(neural, note))
        found, meaning = _suggestions(assistant, text, top, complete), _MEANING
    if as_json:
        say_json([each._asdict() for each in found])
    elif found:
        say_table([(s.word, f"{s.probability:.1%}", bar(s.probability)) for s in found], "<><")
        note(meaning)
    else:
        note("No word fits there. To read a file, write `foretype predict - < FILE`.")


def _suggestions(assistant: lm.Assistant, text: str, k: int, complete: bool) -> list[lm.Suggestion]:
    found = assistant.document(text).suggest(len(text), k)
    if found and not complete:
        word, _, typed = found[0]
        if typed and fold(word) == fold(text[-typed:]):  # it is its own likeliest completion
            return assistant.suggest(f"{text} ", k)
    return found
