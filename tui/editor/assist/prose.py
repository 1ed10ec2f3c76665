"""The parts of a document that are prose: not fenced code, and not git's comments."""

import re

import lm
from tui.editor.manuscript.buffer import Buffer

Span = tuple[int, int]
_LONE_RETURN = re.compile(r"\r(?!\n)")


class Prose:
    def __init__(self, buffer: Buffer, comments: re.Pattern[str] | None) -> None:
        self._buffer, self._comments = buffer, comments
        self._comment_spans: tuple[int, list[Span]] = (-1, [])
        self._code_spans: tuple[int, list[Span]] = (-1, [])

    @property
    def comments(self) -> list[Span]:
        if self._comments and self._comment_spans[0] != self._buffer.revision:
            spans = [match.span() for match in self._comments.finditer(self._buffer.text)]
            self._comment_spans = self._buffer.revision, spans
        return self._comment_spans[1]

    @property
    def code(self) -> list[Span]:
        if self._code_spans[0] != self._buffer.revision:
            text = self._buffer.text
            fenced = ("`" in text and "```" in text) or ("~" in text and "~~~" in text)
            self._code_spans = self._buffer.revision, lm.code_blocks(text) if fenced else []
        return self._code_spans[1]

    @property
    def shape(self) -> tuple[int, int, bool]:
        """Differs when an edit has turned far-off text into prose, or prose into code."""
        runs_to_the_end = bool(self.code) and self.code[-1][1] >= len(self._buffer.text)
        return len(self.comments), len(self.code), runs_to_the_end

    def text(self, start: int, end: int) -> str:
        """A span of the text at its own length, with blank lines for all that isn't prose."""
        text = self._buffer.text[start:end]
        for first, last in self.comments + self.code:
            first, last = max(first, start) - start, min(last, end) - start
            if first < last:
                text = text[:first] + "\n" * (last - first) + text[last:]
        return _LONE_RETURN.sub("\n", text) if "\r" in text else text
