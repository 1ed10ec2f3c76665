"""Reading a whole file, or standard input, that a command was given."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from corpora.storage.decoding import Decoded, check_encoding, decode
from lm.base.errors import ForetypeError

STDIN = "-"
MAX_BYTES = 50_000_000


def _to_encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    return None if name is None else check_encoding(name)


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_to_encoding,
    help="The encoding of the text, such as cp1251, in place of a guess.",
)


def name_of(source: str) -> str:
    return "<stdin>" if source == STDIN else source


def is_piped() -> bool:
    return not sys.stdin.isatty()


def is_file(argument: str) -> bool:
    """Whether an argument that may be any text names something to read, such as `<(command)`."""
    return os.path.exists(argument) and not os.path.isdir(argument)  # noqa: PTH110, PTH112


def read_input(source: str, encoding: str | None = None) -> Decoded:
    name = name_of(source)
    with nullcontext(sys.stdin.buffer) if source == STDIN else Path(source).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ForetypeError(f"{name}: over the limit of {MAX_BYTES // 10**6} MB; split it")
    return decode(data, encoding, name=name)
