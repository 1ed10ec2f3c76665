"""The command line. Each command lives in a module that is imported only when it runs."""

import atexit
import gc
import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from tui.cli.exits import orderly_exit

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Our matrices are small, so threads for them would only slow the start and compete with typing.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Commands make many small objects and few cycles: look for cycles seldom, and not on the way out.
gc.set_threshold(30_000)
atexit.register(gc.freeze)

# Each command, in the order that help shows them, and where it is: module, then function.
COMMANDS = {
    "edit": "edit.edit",
    "prompt": "edit.prompt",
    "predict": "predict.predict",
    "check": "check.check",
    "rank": "rank.rank",
    "generate": "generate.generate",
    "lsp": "lsp.lsp",
    "corpus": "corpus.corpus",
    "words": "words.words",
    "neural": "neural.neural",
    "train": "train.train",
    "counts": "counts.counts",
    "score": "score.score",
    "eval": "evaluate.evaluate",
    "compare": "compare.compare",
    "classify": "classify.classify",
    "convert": "convert.convert",
    "completion": "completion.completion",
}
_OWN_OPTIONS = ("-h", "--help", "--version")
_EXAMPLES = """\b
Examples:
  foretype notes.md                       write, with suggestions
  foretype predict "Thank you very "      the likeliest next words
  foretype check --fix README.md docs     mend spelling
  foretype rank "I think {there|their|they're} okay"
  foretype generate -m shakespeare "My lord"
  foretype corpus add mine ~/notes        train on your own text
  foretype corpus use mine:1 everyday:2   and mix it in
"""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, function = COMMANDS[cmd_name].split(".")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), function)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """What does not begin with a command is for the editor."""
        if args and args[0] not in (*COMMANDS, *_OWN_OPTIONS):
            if len(args) > 1 and not ctx.resilient_parsing:
                _refuse_mistyped_command(ctx, args[0])
            args = ["edit", *args]
        elif not args and not ctx.resilient_parsing:
            args = ["edit"]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        return super().shell_complete(ctx, incomplete) or click.Path().shell_complete(
            ctx, click.Argument(["file"]), incomplete
        )

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with orderly_exit():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with orderly_exit():
            return super().invoke(ctx)


def _refuse_mistyped_command(ctx: click.Context, word: str) -> None:
    if word.isalpha() and not os.path.lexists(word):
        from difflib import get_close_matches

        if near := get_close_matches(word, COMMANDS, n=1, cutoff=0.75):
            ctx.fail(f"There is no command '{word}'. Did you mean '{near[0]}'?")


@click.group(
    "foretype",
    cls=_Commands,
    epilog=_EXAMPLES,
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="foretype", message="%(package)s %(version)s")
def main() -> None:
    """Predictive text and contextual spelling, on n-gram models that you choose.

    With a file, or with nothing, it opens the editor.
    """
