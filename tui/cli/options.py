"""The options that commands share, and what they stand for. Importing this loads no engine."""

import click

from corpora.library.mix import Mix, parse_mix


def complete_corpus(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    from corpora.library import Library

    return [name for name in Library().names() if name.startswith(incomplete)]


def _to_mix(ctx: click.Context, param: click.Parameter, choices: tuple[str, ...]) -> Mix | None:
    return parse_mix(choices) if choices else None


model_option = click.option(
    "-m",
    "--model",
    "mix",
    metavar="NAME[:WEIGHT]",
    multiple=True,
    callback=_to_mix,
    shell_complete=complete_corpus,
    help="A corpus, or a model's path, in place of your chosen mix. Repeat it to mix.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write the result as JSON.")
neural_option = click.option(
    "--neural/--no-neural", default=None, help="Use the neural model, or don't, for this run."
)
