"""A whole corpus as one array of numbers. The rules run once for each distinct chunk."""

import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from lm.arrays import Bools, Ints, in_parallel, ranges
from lm.errors import ForetypeError
from lm.text.chunks import WORD, ends_sentence, read_chunk
from lm.text.interning import Interner, Spans, cut
from lm.text.layout import BREAK, code_blocks, prepare
from lm.text.tokens import as_it_stands, check_tokenizer, sentences
from lm.vocabulary import END, MARKERS, START

Text = str | Iterable[str]

PAGE = 1 << 20  # characters handled at a time
LONGEST_LINE = 64 << 20


class Stream(NamedTuple):
    """Sentences end to end, each as <s> ... </s>."""

    ids: Ints  # into `spellings`
    spellings: list[str]  # as written, markers first; prose keeps its case here
    forms: list[str]  # what a model calls each spelling


def encode(text: Text, tokenize: str = "prose") -> Stream:
    encoder = Encoder(tokenize)
    ids = np.concatenate([np.empty(0, np.int32), *encoder.pages(text)])
    return Stream(ids, encoder.spellings, encoder.forms)


class Encoder:
    def __init__(self, tokenize: str) -> None:
        check_tokenizer(tokenize)
        self._tokenize = tokenize
        self._interner = Interner()
        self._spelling_ids = {marker: at for at, marker in enumerate(MARKERS)}
        self.forms: list[str] = list(MARKERS)
        # Each distinct chunk's tokens lie in `_tokens`, followed by </s> <s> in case it needs them.
        self._tokens, self._first, self._length, self._flags = (array("i") for _ in range(4))

    @property
    def spellings(self) -> list[str]:
        return list(self._spelling_ids)

    def pages(self, text: Text) -> Iterator[Ints]:
        """The stream of ids, some whole sentences at a time."""
        pages = _pages(text, self._tokenize == "prose")
        for page in in_parallel(partial(_cut, tokenize=self._tokenize), pages):
            chunks, new = self._interner.number(page)
            (self._read_prose if self._tokenize == "prose" else self._read_verbatim)(new)
            yield self._spell_out(page, chunks)

    def _spelling_id(self, spelling: str, form: str) -> int:
        number = self._spelling_ids.setdefault(spelling, len(self.forms))
        if number == len(self.forms):
            self.forms.append(form)
        return number

    def _define(self, tokens: list[int], flags: int = 0) -> None:
        self._first.append(len(self._tokens))
        self._length.append(len(tokens))
        self._flags.append(flags)
        self._tokens.extend((*tokens, END, START))

    def _read_verbatim(self, chunks: list[str]) -> None:
        for chunk in chunks:
            self._define([self._spelling_id(form, form) for form in as_it_stands(chunk)])

    def _read_prose(self, chunks: list[str]) -> None:
        for chunk in chunks:
            pieces, flags = read_chunk(chunk)
            tokens = [
                self._spelling_id(chunk[start:end] if kind == WORD else form, form)
                for start, end, kind, form in pieces
            ]
            self._define(tokens, flags)

    def _spell_out(self, page: Spans, chunks: Ints) -> Ints:
        starts, lengths = page.starts, np.asarray(self._length).take(chunks)
        if not lengths.all():
            holds_tokens = lengths > 0
            starts, chunks, lengths = (each[holds_tokens] for each in (starts, chunks, lengths))
        if not len(chunks):
            return np.empty(0, np.int32)
        breaks = (page.characters == ord(BREAK if self._tokenize == "prose" else "\n")).nonzero()[0]
        lengths[self._sentence_ends(chunks, np.searchsorted(starts, breaks))] += 2
        ids = np.asarray(self._tokens).take(ranges(np.asarray(self._first).take(chunks), lengths))
        return np.roll(ids, 1)  # the last <s> belongs at the front

    def _sentence_ends(self, chunks: Ints, after_break: Ints) -> Bools:
        is_last = np.zeros(len(chunks), dtype=bool)
        if self._tokenize == "prose":
            flags = np.asarray(self._flags).take(chunks)
            is_last[:-1] = ends_sentence(flags[:-1], flags[1:])
        is_last[after_break - 1] = is_last[-1] = True
        return is_last


def _cut(page: str, tokenize: str) -> Spans:
    page = page.removeprefix("\ufeff")
    if "\r" in page:
        page = page.replace("\r\n", "\n").replace("\r", "\n")
    if tokenize != "whitespace":
        page = unicodedata.normalize("NFC", page)
    if tokenize == "prose":
        return cut(prepare(page))
    if tokenize == "characters":
        lines = sentences(page, tokenize)
        page = "\n".join(" ".join([token.form for token in line]) for line in lines)
    return cut(page)


def _pages(text: Text, prose: bool) -> Iterator[str]:
    """The text again, in parts of about PAGE characters that end where a sentence does."""
    parts: list[str] = []
    size = 0
    for part in _slices(text):
        parts.append(part)
        size += len(part)
        if size < PAGE:
            continue
        if prose or "\n" in part or "\r" in part:
            joined = "".join(parts)
            end = page_end(joined) if prose else max(map(joined.rfind, "\n\r")) + 1
            yield joined[:end]
            parts, size = [joined[end:]], len(joined) - end
        elif size > LONGEST_LINE:
            raise ForetypeError(f"a line is longer than the limit of {LONGEST_LINE >> 20} MB")
    yield "".join(parts)


def _slices(text: Text) -> Iterator[str]:
    """An item that doesn't end its line ends a paragraph."""
    for item in [text] if isinstance(text, str) else text:
        if not isinstance(item, str):
            raise ForetypeError(f"text must be made of str, not {type(item).__name__}")
        for at in range(0, len(item), PAGE):
            yield item[at : at + PAGE]
        if not item.endswith("\n"):
            yield "\n\n"


def page_end(page: str) -> int:
    half = len(page) // 2
    found = (page.rfind(end, half) for end in ("\n\n", "\r\n\r\n", ".\n", ".\r", ". ", "\n", " "))
    end = next((at + 1 for at in found if at >= 0), len(page))
    if "```" in page:
        end = next((a for a, b in code_blocks(page) if half < a < end <= b), end)
    return end
