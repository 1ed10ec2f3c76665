"""The prose of JSON Lines, and of a JSON file that holds a list of records."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from corpora.readers import limits
from corpora.readers.lines import whole_lines
from corpora.readers.markup import html_prose
from corpora.readers.opened import Unpacked
from lm.base.errors import ForetypeError
from lm.writing.learning.announcers import announcers

TEXT_FIELDS = {
    "answer", "body", "completion", "content", "message", "messages", "prompt", "question",
    "response", "selftext", "sentence", "text",
}  # fmt: skip
_HTML = re.compile(r"</(a|b|div|em|i|li|p|span|strong)>|<br ?/?>")
_SPACE = re.compile(r"\s*")
_HALF_CHARACTER = re.compile("[\0\ud800-\udfff]")


def json_prose(source: Unpacked) -> Iterator[str]:
    for record in _records(whole_lines(source), source.name):
        texts = list(_named_texts(record)) or [_longest_phrase(record)]
        for text in texts:
            text = _HALF_CHARACTER.sub("", text)
            is_html = _HTML.search(text) and "`" not in text  # rather than Markdown about HTML
            text = source.sieved(text, "html" if is_html else None)
            yield (html_prose(text, source.name) if is_html else text) + "\n\n"


def _records(pieces: Iterable[str], name: str) -> Iterator[object]:
    """JSON values one after another, so a record may be spread over several lines."""
    parse = json.JSONDecoder(strict=False).raw_decode
    text, line, wanted = "", 1, 0
    for piece in chain(pieces, [None]):
        text += piece or ""
        limits.require_size(len(text), limits.MAX_DOCUMENT, name, "one JSON record")
        if piece is not None and len(text) < wanted:
            continue
        position = 0
        while (position := _skip_space(text, position)) < len(text):
            try:
                record, position = parse(text, position)
            except json.JSONDecodeError as error:
                if piece is not None and error.pos >= len(text):
                    break  # the record goes on in the next piece
                where = f"{name}:{line + error.lineno - 1}"
                raise ForetypeError(f"{where}: not valid JSON ({error.msg})") from None
            except (RecursionError, ValueError):
                raise ForetypeError(f"{name}: a record is too deep, or a number too long") from None
            yield from record if isinstance(record, list) else [record]
        line += text.count("\n", 0, position)
        text = text[position:]
        wanted = 2 * len(text)  # parsing again only at twice the size keeps the time linear


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _strings(record: object) -> Iterator[tuple[str, str]]:
    """Every string of a record, in order, with the name of the field that holds it."""
    waiting = [("text", record)]
    while waiting:
        field, value = waiting.pop()
        if isinstance(value, str):
            yield field, value
        elif isinstance(value, dict):
            waiting += reversed(value.items())
        elif isinstance(value, list):
            waiting += ((field, item) for item in reversed(value))


def _named_texts(record: object) -> Iterator[str]:
    return (text for field, text in _strings(record) if field.strip().lower() in TEXT_FIELDS)


def _longest_phrase(record: object) -> str:
    """Of the fields that are not named like a secret."""
    phrases = (text for field, text in _strings(record) if " " in text and not announcers(field))
    return max(phrases, key=len, default="")
