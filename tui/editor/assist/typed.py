"""Which parts of a document the writer typed. Only those may be learned."""

import re
from collections.abc import Callable

from tui.editor.assist.prose import Prose, Span
from tui.editor.manuscript.buffer import Buffer, Change

_NEAR = 80
_FIRST_WORD = re.compile(r"\S*")


class TypedText:
    def __init__(self, buffer: Buffer, prose: Prose) -> None:
        self._buffer, self._prose = buffer, prose
        self._spans: list[Span] = []
        buffer.watchers.append(self._changed)

    def __len__(self) -> int:
        return sum(end - start for start, end in self._spans)

    def clear(self) -> None:
        self._spans = []

    def take(self, learnable: Callable[[str], list[str]], midway: bool = False) -> list[str]:
        """The runs of safe prose that were typed since the last call, as they stand now.

        If the writer is `midway`, the word at the cursor may be unfinished, and waits.
        """
        spans, self._spans = self._spans, []
        for at, (start, end) in enumerate(spans):
            if midway and end == self._buffer.cursor:
                passage = self._buffer.text[start:end]
                cut = start + len(_FIRST_WORD.sub("", passage[::-1], count=1))
                spans[at], self._spans = (start, cut), [(cut, end)] * (cut < end)
        size = len(self._buffer.text)
        typed = "\n\n".join(self._whole_words(start, end) for start, end in spans)
        # What stands near may show a word to be a secret, as "my password is" does.
        near = (self._prose.text(max(a - _NEAR, 0), min(b + _NEAR, size)) for a, b in spans)
        safe = "\n".join(learnable("\n\n".join(near)))
        return [run for run in learnable(typed) if run in safe]

    def _whole_words(self, start: int, end: int) -> str:
        text, passage = self._buffer.text, self._prose.text(start, end)
        if start and text[start - 1].isalnum():
            passage = _FIRST_WORD.sub("", passage, count=1)
        if text[end : end + 1].isalnum():
            passage = _FIRST_WORD.sub("", passage[::-1], count=1)[::-1]
        return passage

    def _changed(self, change: Change) -> None:
        growth = change.growth
        before = [(start, min(end, change.start)) for start, end in self._spans]
        after = [(max(start, change.old_end) + growth, end + growth) for start, end in self._spans]
        new = [(change.start, change.new_end)] if change.typed else []
        self._spans = []
        for start, end in before + new + after:
            if start < end:
                if self._spans and self._spans[-1][1] == start:
                    start = self._spans.pop()[0]
                self._spans.append((start, end))
