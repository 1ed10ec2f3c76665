"""What an empty page says to a newcomer."""

from tui.editor.widgets.rows import Line, Span, width_of
from tui.settings.actions import Keymap

_LOGO = [
    "█▀▀ █▀█ █▀█ █▀▀ ▀█▀ █▄█ █▀█ █▀▀",
    "█▀  █▄█ █▀▄ ██▄  █   █  █▀▀ ██▄",
]
_FORE = 16
_THINGS_TO_TRY = [
    ("accept", "Type ", "Thank you very", " and take the next word"),
    ("fix_last", "Type ", "I recieve it", " and have it fixed as you go"),
    ("alternatives", "On ", "there", " in “I think there okay”, see the odds"),
    ("generate", "Type ", "Once upon", " and have it finished"),
    ("corpora", "Write like ", "Shakespeare", ", or add your own text"),
    ("inspector", "Watch the ", "n-grams", " behind your sentence"),
    ("help", "Every key, and what the marks mean", "", ""),
]


def welcome(keymap: Keymap, width: int, height: int) -> list[Line]:
    tips = [
        [
            Span(f"{keymap.label(action):>6}  ", "key"),
            Span(before, "muted"),
            Span(example),
            Span(after, "muted"),
        ]
        for action, before, example, after in _THINGS_TO_TRY
    ]
    blocks = [tips]
    if height >= len(tips) + 2:
        blocks = [[[Span("Start typing. Suggestions follow the cursor.", "strong")], []], *blocks]
    if height >= len(tips) + 7:
        logo = [[Span(row[:_FORE], "accent"), Span(row[_FORE:], "faint")] for row in _LOGO]
        blocks = [[*logo, []], *blocks]
    lines: list[Line] = []
    for block in blocks:
        indent = Span(" " * ((width - max(map(width_of, block))) // 2))
        lines += [[indent, *line] for line in block]
    return [[] for _ in range((height - len(lines)) // 2)] + lines
