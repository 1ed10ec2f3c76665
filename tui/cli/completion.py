"""`foretype completion`: the script that teaches a shell our commands."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that sets up Tab completion in a shell.

    \b
    Add one line to the shell's start-up file:
      eval "$(foretype completion bash)"
      eval "$(foretype completion zsh)"
      foretype completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer is not None
    print(completer(ctx.find_root().command, {}, "foretype", "_FORETYPE_COMPLETE").source())
