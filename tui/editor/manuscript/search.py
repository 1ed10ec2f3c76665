"""Finding and replacing plain text. Case matters only if what is sought has a capital."""

import re

from tui.editor.manuscript.buffer import Buffer


def pattern_for(query: str) -> re.Pattern[str]:
    return re.compile(re.escape(query), re.IGNORECASE if query == query.lower() else 0)


def select_next(buffer: Buffer, pattern: re.Pattern[str], offset: int) -> None:
    """Select the first match from `offset` on, going round the end."""
    if match := pattern.search(buffer.text, offset) or pattern.search(buffer.text):
        buffer.select(*match.span())


def select_previous(buffer: Buffer, pattern: re.Pattern[str], offset: int) -> None:
    for end in (offset, len(buffer.text)):
        if last := max(pattern.finditer(buffer.text, 0, end), key=re.Match.start, default=None):
            buffer.select(*last.span())
            return


def replace_all(buffer: Buffer, pattern: re.Pattern[str], replacement: str) -> int:
    """Replace every match as one undo step, and say how many there were."""
    if not (first := pattern.search(buffer.text)):
        return 0
    start = first.start()
    parts = pattern.split(buffer.text[start:])
    end = len(buffer.text) - len(parts[-1])
    buffer.replace(start, end, replacement.join([*parts[:-1], ""]))
    return len(parts) - 1
