"""Which parts of a document the writer typed. Only those may be learned."""

import re

from tui.assist.prose import Prose, Span
from tui.document.buffer import Buffer, Change

_FIRST_WORD = re.compile(r"\S*")


class TypedText:
    def __init__(self, buffer: Buffer, prose: Prose) -> None:
        self._buffer, self._prose = buffer, prose
        self._spans: list[Span] = []
        buffer.watchers.append(self._changed)

    def __len__(self) -> int:
        return sum(end - start for start, end in self._spans)

    def take(self) -> list[str]:
        """The passages typed since the last call, as they stand now, in whole words."""
        text, passages = self._buffer.text, []
        for start, end in self._spans:
            passage = self._prose.text(start, end)
            if start and text[start - 1].isalnum():
                passage = _FIRST_WORD.sub("", passage, count=1)
            if text[end : end + 1].isalnum():
                passage = _FIRST_WORD.sub("", passage[::-1], count=1)[::-1]
            if passage.strip():
                passages.append(passage)
        self._spans = []
        return passages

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
