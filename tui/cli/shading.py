"""A table of numbers in which, on a terminal, a larger one has a darker ground."""

import math
import os
import sys
from collections.abc import Callable, Sequence

import click
from rich.cells import cell_len

from tui.messages import printable

# Of the 256 colours: ink and ground, from the smallest value to the largest.
_SHADES = ((16, 195), (16, 153), (16, 117), (16, 75), (231, 26), (231, 19))


def say_shaded(
    heading: Sequence[str],
    labels: Sequence[Sequence[str]],
    values: Sequence[Sequence[float]],
    shown: Callable[[float], str],
) -> None:
    """Each row has some labels and then its values. Shades go by the logarithm, and 0 has none."""
    rows = [
        heading,
        *([*first, *map(shown, rest)] for first, rest in zip(labels, values, strict=True)),
    ]
    rows = [[*map(printable, row)] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    logs = [math.log(value) for row in values for value in row if value > 0]
    least, most = min(logs, default=0), max(logs, default=0)
    is_shaded = (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
    for row, numbers in zip(rows, [(), *values], strict=True):
        room = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            f"{row[0]}{room[0]} ",
            *(f" {r}{c} " for r, c in zip(room[1:], row[1:], strict=True)),
        ]
        for at, value in enumerate(numbers, len(row) - len(numbers)):
            if is_shaded and value > 0:
                depth = (math.log(value) - least) / (most - least or 1)
                ink, ground = _SHADES[round(depth * (len(_SHADES) - 1))]
                cells[at] = click.style(cells[at], fg=ink, bg=ground)
        print("".join(cells).rstrip())
