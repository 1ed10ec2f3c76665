"""`foretype predict`: what the editor would suggest at the end of a text."""

import click

from corpora.library.mix import Mix
from corpora.profile import Profile
from lm.text.chunks import fold
from tui.cli.inputs import STDIN, read_input
from tui.cli.options import json_option, model_option
from tui.cli.output import bar, say_json, say_table
from tui.workspace.choices import load_model


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("-k", "--top", type=click.IntRange(1), default=5, help="How many. [default: 5]")
@click.option("--complete", is_flag=True, help="Complete the last word even if it looks finished.")
@model_option
@json_option
def predict(
    words: tuple[str, ...], top: int, complete: bool, mix: Mix | None, as_json: bool
) -> None:
    """Suggest next words, or completions if TEXT ends mid-word.

    \b
    Examples:
      foretype predict "Thank you very "
      foretype predict "See you tom" --json
      foretype predict - < draft.txt
    """
    text = read_input(STDIN).text.rstrip("\r\n") if words == (STDIN,) else " ".join(words)
    assistant = Profile(private=True).assistant(load_model(mix))
    suggestions = assistant.suggest(text, top)
    if suggestions and not complete:
        word, _, typed = suggestions[0]
        if typed and fold(word) == fold(text[-typed:]):  # it is its own likeliest completion
            suggestions = assistant.suggest(f"{text} ", top)
    if as_json:
        say_json([suggestion._asdict() for suggestion in suggestions])
    else:
        rows = [(s.word, f"{s.probability:.1%}", bar(s.probability)) for s in suggestions]
        say_table(rows, "<><")
