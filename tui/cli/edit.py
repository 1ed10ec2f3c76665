"""The two commands that draw a screen. Textual is imported only when one of them runs."""

from pathlib import Path

import click

from corpora.library.mix import Mix
from tui.cli.inputs import encoding_option
from tui.cli.options import model_option

_private_option = click.option(
    "--private", is_flag=True, help="Write nothing but the document: no drafts, and no learning."
)


@click.command(
    epilog="""\b
Examples:
  foretype notes.md
  foretype -m shakespeare sonnet.txt
  git log -1 --format=%B | foretype | wc -w
  GIT_EDITOR=foretype git commit
"""
)
@click.argument(
    "file", required=False, type=click.Path(path_type=Path, allow_dash=True, readable=False)
)
@model_option
@encoding_option
@_private_option
def edit(file: Path | None, mix: Mix | None, private: bool, encoding: str | None) -> None:
    """Write, with suggestions and spelling. F1 shows the keys.

    Text that is piped in is edited. If there is no FILE and the output is piped on, the text goes
    there when you quit.
    """
    from tui.editor import launch

    raise SystemExit(launch.edit(file, mix, private, encoding))


@click.command(
    epilog="""\b
Examples:
  git commit -m "$(foretype prompt)"
  subject=$(foretype prompt "Re: ")
"""
)
@click.argument("text", default="")
@model_option
@_private_option
def prompt(text: str, mix: Mix | None, private: bool) -> None:
    """Write one line, beginning with TEXT, and print it.

    Enter prints the line. Escape or Ctrl+C prints nothing, and the exit status is not 0.
    """
    from tui.editor import launch

    raise SystemExit(launch.prompt(text, mix, private))
