"""From one unpacked file to its text."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedReader

from corpora.readers import kinds
from corpora.readers.git import commit_prose
from corpora.readers.gutenberg import without_boilerplate
from corpora.readers.limits import HEAD
from corpora.readers.lines import whole_lines, whole_text
from corpora.readers.mail import mail_prose
from corpora.readers.markup import html_prose, markdown_prose
from corpora.readers.records import json_prose
from lm.base.errors import ForetypeError

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")  # left in text saved from a terminal
_Reader = Callable[[BufferedReader, str], Iterator[str]]


def prose(file: BufferedReader, name: str, kind: str, skipped: list[str]) -> Iterator[str]:
    """`kind` is what the file's name claims. If that is no format, its beginning decides."""
    readers = _READERS.copy()
    readers[kinds.MAIL] = partial(mail_prose, skipped=skipped)
    if kind not in readers:
        kind = kinds.by_content(file.peek(HEAD))
    if kind == kinds.MODEL:
        raise ForetypeError(f"{name}: a language model, not text")
    if kind == kinds.LAYOUT:
        raise ForetypeError(f"{name}: PDF and RTF are not read; save it as plain text")
    for text in readers[kind](file, name):
        yield _COLOUR_CODE.sub("", text)
    yield "\n"  # no paragraph runs on into the next file


def verbatim(file: BufferedReader, name: str, kind: str, skipped: list[str]) -> Iterator[str]:
    return whole_lines(file, name)


def _text(file: BufferedReader, name: str) -> Iterator[str]:
    return without_boilerplate(whole_lines(file, name))


def _markup(convert: Callable[[str, str], str]) -> _Reader:
    return lambda file, name: without_boilerplate([convert(whole_text(file, name), name) + "\n"])


_READERS: dict[str, _Reader] = {
    kinds.TEXT: _text,
    kinds.MARKDOWN: _markup(markdown_prose),
    kinds.HTML: _markup(html_prose),
    kinds.JSON: json_prose,
    kinds.COMMITS: commit_prose,
}
