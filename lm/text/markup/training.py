"""A document's prose as one string, for counting."""

import re
from collections.abc import Iterator

from lm.text.chunks import SOFT_HYPHEN, STAND_IN
from lm.text.markup.kinds import check_kind, guess
from lm.text.markup.passage import Passage
from lm.text.markup.prose import read
from lm.text.markup.sheet import Span
from lm.text.markup.syntaxes.text import Text

# Each block of code in plain text holds one of these, or is indented.
_SIGNS = (
    "``",
    "~~~",
    "::\n",
    "::\r",
    ":: ",
    "#+",
    ">>> ",
    "[source",
    "<pre",
    "<code",
    "<kbd",
    "<tt",
    "{{",
    "{%",
)
_INDENTED = re.compile(r"\n[ \r]*+\n((?:(?: {4}|\t).++\n?)++)(?=\r?\n|\Z)")
_CODE_SPAN = re.compile(r"`(?<![\w`]`)(?:[^`\n]|\n(?!\s*\n)){1,300}+`(?<![\s(\"]`)")
_TEXT = Text()


def as_prose(text: str, kind: str | None = None) -> str:
    """The passages, parted by blank lines.

    A corpus of plain text is large and has little markup, so only its code is taken out.
    """
    if (guess(text) if kind is None else check_kind(kind)) != "text":
        return _passages(text, kind)
    parts, done = [], 0
    for start, end in blocks_with_code(text):
        parts += [text[done:start], "\n\n", _passages(text[start:end], "text"), "\n\n"]
        done = end
    text = "".join([*parts, text[done:]])
    return _CODE_SPAN.sub(STAND_IN, text) if "`" in text else text


def blocks_with_code(text: str) -> Iterator[Span]:
    """The blocks of a plain text that may hold code, found without reading the others."""
    places = [0] if text.startswith(("---", "+++")) else []
    for sign in _SIGNS:
        if sign[0] in text and sign in text:
            places += [match.start() for match in re.finditer(re.escape(sign), text)]
    if "\n    " in text or "\t" in text:
        indented = (match.span(1) for match in _INDENTED.finditer(text))
        places += [span[0] for span in indented if not _TEXT.indented_is_prose(text, *span)]
    end = 0
    for place in sorted(places):
        if place >= end:
            end = max(end, *(text.rfind(gap, end, place) + 1 for gap in ("\n\n", "\n\r\n")))
        while place >= end:
            start, end = end, _TEXT.block_end(text, end)
            if place < end:
                yield start, end


def _passages(text: str, kind: str | None) -> str:
    return "\n\n".join([_counted(passage, text) for passage in read(text, kind).passages])


def _counted(passage: Passage, source: str) -> str:
    """A hyphen at a line's end stays one, or "well-known" might teach "wellknown"."""
    if SOFT_HYPHEN not in passage.text:
        return passage.text
    shift = passage.start - passage.paragraph.start
    return "".join(
        "-" if run.text == SOFT_HYPHEN and source[shift + run.start] == "-" else run.text
        for run in passage.paragraph.runs
    )
