"""Project Gutenberg wraps each book in a header and a licence, which are not the author's."""

import re
from collections.abc import Iterable, Iterator

# Each pattern begins with a plain character, which lets the search skip through a book quickly.
_START = re.compile(
    r"\*(\*\* ?START OF TH(E|IS) PROJECT GUTENBERG([^*]{0,400}\*\*\*|.*)"
    r"|END\*? ?THE SMALL PRINT.*)"
)
_END = re.compile(r"\n[ *]*+(?i:END OF (TH(E|IS) )?PROJECT GUTENBERG)")
_CREDIT = re.compile(r"\s*(Produced|E-?text prepared|Transcribed) (by|from) (.+\n)+")
_PICTURE = re.compile(r"\[Illustration[^\]]{0,500}\]")
_PROJECT = re.compile("project gutenberg", re.IGNORECASE)
_MAX_WRAPPING = 30_000  # characters in a header or a licence


def without_boilerplate(pieces: Iterable[str]) -> Iterator[str]:
    """Pass text on, without the wrapping of any Gutenberg books that are in it."""
    in_book, licence_left = False, 0
    for piece in pieces:
        position = 0
        for start in [*_START.finditer(piece), None]:
            text = piece[position : start.start() if start else None]
            if in_book:
                end = _END.search(f"\n{text}")
                length = end.start() if end else len(text)
                yield _book(text[:length], is_beginning=position > 0)
                text = text[length:]
                in_book, licence_left = not end, _MAX_WRAPPING
            if licence_left > 0 and not in_book:
                text, licence_left = _after_licence(text, licence_left), licence_left - len(text)
                if start and licence_left > 0:
                    text = ""  # the rest of the next book's header
            if text:
                yield _before_header(text) if start else text
            if start:
                position, in_book = start.end(), True


def _book(text: str, is_beginning: bool) -> str:
    if is_beginning and (credit := _CREDIT.match(text)):
        text = text[credit.end() :]
    return _PICTURE.sub("", text).replace("_", "")  # underscores stand for italics


def _before_header(text: str) -> str:
    """The header begins with the first line that names the project."""
    named = _PROJECT.search(text, max(len(text) - _MAX_WRAPPING, 0))
    return text[: text.rfind("\n", 0, named.start()) + 1] if named else text


def _after_licence(text: str, within: int) -> str:
    """The licence ends with the last paragraph that names the project."""
    named = list(_PROJECT.finditer(text, 0, within))
    if not named:
        return text
    end = text.find("\n\n", named[-1].end())
    return text[end:] if end >= 0 else ""
