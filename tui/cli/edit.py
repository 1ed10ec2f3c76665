"""The two commands that draw a screen. Textual is imported only when one of them runs."""

from pathlib import Path

import click

from corpora.library.mix import Mix
from tui.cli.inputs import encoding_option
from tui.cli.options import model_option, neural_option

_private_option = click.option(
    "--private", is_flag=True, help="Write nothing but the document: no drafts, and no learning."
)


@click.command(
    epilog="""\b
Examples:
  foretype notes.md
  foretype +12 notes.md
  foretype -m shakespeare sonnet.txt
  git log -1 --format=%B | foretype | wc -w
  GIT_EDITOR=foretype git commit
"""
)
@click.argument(
    "arguments",
    metavar="[+LINE] [FILE]",
    nargs=-1,
    type=click.Path(allow_dash=True, readable=False),
)
@model_option
@neural_option
@click.option(
    "--kind", metavar="KIND", help="Edit it as markdown, mail, commit..., whatever its name."
)
@encoding_option
@_private_option
def edit(
    arguments: tuple[str, ...],
    mix: Mix | None,
    neural: bool | None,
    kind: str | None,
    encoding: str | None,
    private: bool,
) -> None:
    """Write, with suggestions and spelling. F1 shows the keys.

    Text that is piped in is edited. If there is no FILE and the output is piped on, the text goes
    there when you quit.
    """
    from tui.editor import launch
    from tui.editor.manuscript.motions import parse_place
    from tui.workspace.engine import Engine

    place, files = None, []
    for argument in arguments:
        if argument.startswith("+") and (named := parse_place(argument[1:])):
            place = named
        else:
            files.append(Path(argument))
    if len(files) > 1:
        raise click.UsageError(f"The editor takes one file, and was given {len(files)}.")
    engine = Engine(mix, private, neural)
    raise SystemExit(launch.edit(files[0] if files else None, engine, place, kind, encoding))


@click.command(
    epilog="""\b
Examples:
  git commit -m "$(foretype prompt)"
  subject=$(foretype prompt "Re: ")
"""
)
@click.argument("text", default="")
@model_option
@neural_option
@_private_option
def prompt(text: str, mix: Mix | None, neural: bool | None, private: bool) -> None:
    """Write one line, beginning with TEXT, and print it.

    Enter prints the line. Escape or Ctrl+C prints nothing, and the exit status is not 0.
    """
    from tui.editor import launch
    from tui.workspace.engine import Engine

    raise SystemExit(launch.prompt(text, Engine(mix, private, neural)))
