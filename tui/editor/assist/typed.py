"""Which parts of a document the writer typed. Only those may be learned."""

from tui.editor.manuscript.buffer import Buffer, Change


class TypedText:
    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self._spans: list[tuple[int, int]] = []
        buffer.watchers.append(self._changed)

    def __len__(self) -> int:
        return sum(end - start for start, end in self._spans)

    def clear(self) -> None:
        self._spans = []

    def take(self, midway: bool = False) -> list[tuple[int, int]]:
        """What was typed since the last call, where it stands now.

        If the writer is `midway`, the word at the cursor may be unfinished, and waits.
        """
        spans, self._spans = self._spans, []
        for at, (start, end) in enumerate(spans):
            if midway and end == self._buffer.cursor:
                cut = end
                while cut > start and not self._buffer.text[cut - 1].isspace():
                    cut -= 1
                spans[at], self._spans = (start, cut), [(cut, end)] * (cut < end)
        return spans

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
