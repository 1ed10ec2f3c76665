"""`foretype lsp`: the language server."""

import os
import sys

import click

from corpora.library.mix import Mix
from tui.cli.inputs import is_piped
from tui.cli.options import model_option, neural_option

_TURN = 0.0005  # seconds that checking may hold the interpreter while a request waits


@click.command()
@model_option
@neural_option
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some clients add it
def lsp(mix: Mix | None, neural: bool | None) -> None:
    """Serve spelling and suggestions to Neovim, Helix or any editor that speaks LSP.

    The editor starts it, and talks to it on standard input and output.
    """
    if not is_piped():
        raise click.UsageError("This is for an editor to start; docs/lsp.md has the set-up.")
    import asyncio

    from tui.lsp.server import Server
    from tui.workspace.engine import Engine

    async def serve() -> None:
        status = await Server(Engine(mix, neural=neural)).protocol.serve()
        os._exit(status)  # nothing is being written, and a model that is loading need not finish

    sys.setswitchinterval(_TURN)
    asyncio.run(serve())
