"""Results go to stdout, and all else to stderr. No line can carry a terminal escape."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from tui.messages import printable

_BAR_WIDTH = 20
_SKIPS_SHOWN = 20


def say(line: str = "") -> None:
    """Print one line of the result."""
    print(printable(line))


def note(line: str) -> None:
    """Tell the person something that is not the result."""
    click.echo(printable(line), err=True)


def complain(line: str) -> None:
    note(f"foretype: {line}")


def note_skipped(skipped: Sequence[str]) -> None:
    for line in skipped[:_SKIPS_SHOWN]:
        note(f"skipped {line}")
    if len(skipped) > _SKIPS_SHOWN:
        note(f"skipped {len(skipped) - _SKIPS_SHOWN:,} more")


def say_json(result: object) -> None:
    """JSON has no infinity or NaN, so they are written as null."""
    import json

    print(json.dumps(_finite(result), indent=2))


def say_table(rows: Sequence[Sequence[str]], align: str) -> None:
    """Columns, each aligned by its "<" or ">" in `align`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if align.endswith("<") and widths:
        widths[-1] = 0
    for row in rows:
        cells = zip(row, align, widths, strict=True)
        say("  ".join(format(cell, f"{side}{width or ''}") for cell, side, width in cells).rstrip())


def bar(share: float) -> str:
    """A share drawn as a bar for a person, and left out for a pipe."""
    return "█" * round(share * _BAR_WIDTH) if sys.stdout.isatty() else ""


@contextmanager
def progress_bar(stage: str = "") -> Iterator[Callable[..., None]]:
    """Yield `update(fraction, stage)`. The bar shows only on a terminal, and is wiped after."""
    shown = ""

    def update(fraction: float, stage: str = stage) -> None:
        nonlocal shown
        done = round(fraction * _BAR_WIDTH)
        line = f"{stage:<8} {'█' * done}{'░' * (_BAR_WIDTH - done)} {fraction:4.0%}"
        if line != shown and sys.stderr.isatty():
            click.echo(f"\r{printable(line):<{len(shown)}}", nl=False, err=True)
            shown = line

    try:
        yield update
    finally:
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", nl=False, err=True)


def _finite(value: object) -> object:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
