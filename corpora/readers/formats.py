"""From one unpacked file to its text."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from corpora.readers import kinds
from corpora.readers.git import commit_prose
from corpora.readers.gutenberg import without_boilerplate
from corpora.readers.limits import HEAD
from corpora.readers.lines import whole_lines, whole_text
from corpora.readers.markup import html_prose, markdown_prose
from corpora.readers.opened import Unpacked
from lm.base.errors import ForetypeError
from lm.text.markup import as_prose

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")  # left in text saved from a terminal
_Reader = Callable[[Unpacked], Iterator[str]]


def prose(source: Unpacked) -> Iterator[str]:
    """If the file's name claims no format, its beginning decides."""
    kind = source.origin.kind
    if kind == kinds.TEXT or kind not in _READERS:
        kind = kinds.by_content(source.file.peek(HEAD), kind)
    if kind == kinds.MODEL:
        raise ForetypeError(f"{source.name}: a language model, not text")
    if kind == kinds.LAYOUT:
        raise ForetypeError(f"{source.name}: PDF and RTF are not read; save it as plain text")
    for text in _READERS[kind](source):
        yield _COLOUR_CODE.sub("", text)
    yield "\n"  # no paragraph runs on into the next file


def verbatim(source: Unpacked) -> Iterator[str]:
    lines = whole_lines(source)
    return source.secrets.cut_pieces(lines) if source.secrets else lines


def _text(source: Unpacked) -> Iterator[str]:
    return without_boilerplate(verbatim(source))


def _markup(source: Unpacked, kind: str) -> Iterator[str]:
    text = source.sieved(whole_text(source), kind)
    if kind in (kinds.MARKDOWN, kinds.HTML):
        text = (html_prose if kind == kinds.HTML else markdown_prose)(text, source.name)
    else:
        text = as_prose(text, kind)
    return without_boilerplate([text + "\n"])


def _mail(source: Unpacked) -> Iterator[str]:
    from corpora.readers.mail import mail_prose  # slow to import, like the next

    return mail_prose(source)


def _records(source: Unpacked) -> Iterator[str]:
    from corpora.readers.records import json_prose

    return json_prose(source)


_READERS: dict[str, _Reader] = {
    kinds.TEXT: _text,
    **{k: partial(_markup, kind=k) for k in (kinds.MARKDOWN, kinds.HTML, *kinds.OTHER_MARKUP)},
    kinds.MAIL: _mail,
    kinds.JSON: _records,
    kinds.COMMITS: commit_prose,
}
