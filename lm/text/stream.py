"""A whole corpus as one array of numbers. The rules run once for each distinct chunk."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from lm.base.arrays import Bools, Ints, in_parallel, ranges
from lm.base.errors import ForetypeError
from lm.text.chunks import LONGEST_CHUNK, ends_sentence, fold
from lm.text.forms import spelling_of
from lm.text.interning import Interner, Spans, cut
from lm.text.layout import BREAK, with_breaks
from lm.text.markup.training import as_prose, blocks_with_code
from lm.text.shapes import Numbers, ShapeReader
from lm.text.tokens import OF_CHARACTERS, as_it_stands, character_form, check_tokenizer
from lm.text.vocabulary import END, MARKERS, START, Vocabulary

Text = str | Iterable[str] | Iterable[Sequence[str]]  # the last has the tokens of each sentence

PAGE = 1 << 20  # characters handled at a time
LONGEST_LINE = 64 << 20
_SPACES = re.compile(r"[\0-\t\v- ]+")


class Stream(NamedTuple):
    """Sentences end to end, each as <s> ... </s>."""

    ids: Ints  # into `spellings`
    spellings: list[str]  # as written, markers first; prose keeps its case here
    forms: list[str]  # what a model calls each spelling


def encode(text: Text, tokenize: str = "prose") -> Stream:
    encoder = Encoder(tokenize)
    ids = np.concatenate([np.empty(0, np.int32), *encoder.pages(text)])
    return Stream(ids, encoder.spellings, encoder.forms)


def encode_pages(text: Text, tokenize: str, vocabulary: Vocabulary) -> Iterator[Ints]:
    """The ids in `vocabulary`, some whole sentences at a time."""
    encoder, word_of = Encoder(tokenize), Numbers()
    for page in encoder.pages(text):
        word_of.extend(vocabulary.ids(encoder.forms[len(word_of) :]))
        yield word_of[page]


def with_tokenizer(text: Text, tokenize: str | None) -> tuple[Text, str]:
    """Unless a tokeniser is named, text is prose, and tokens are taken as they stand."""
    text, are_tokens = _peeked(text)
    return text, tokenize if tokenize is not None else "whitespace" if are_tokens else "prose"


def _peeked(text: Text) -> tuple[Text, bool]:
    """The text, still whole, and whether it is made of lists of tokens."""
    if isinstance(text, str):
        return text, False
    if not isinstance(text, Iterable):
        raise ForetypeError(f"text must be a str or many of them, not {type(text).__name__}")
    rest: Iterator[Any] = iter(text)
    first = [*islice(rest, 1)]
    return chain(first, rest), any(isinstance(item, list | tuple) for item in first)


class Encoder:
    def __init__(self, tokenize: str) -> None:
        check_tokenizer(tokenize)
        self._tokenize = tokenize
        self._spellings, self._chunks, self._reader = Interner(), Interner(), ShapeReader()
        self.spellings: list[str] = []
        self.forms: list[str] = []
        self._number(cut(" ".join(MARKERS)))
        # Each distinct chunk's tokens lie in `_tokens`, followed by </s> <s> in case it needs them.
        self._tokens, self._first, self._length, self._flags = (Numbers() for _ in range(4))

    def pages(self, text: Text) -> Iterator[Ints]:
        """The stream of ids, some whole sentences at a time."""
        text, are_tokens = _peeked(text)
        way = "whitespace" if are_tokens else self._tokenize
        written = map(self._as_line, text) if are_tokens else text
        for page, breaks in in_parallel(
            partial(cut_page, tokenize=way), _pages(written, way == "prose")
        ):
            if way == "prose":
                yield self._spell_out(self._number_chunks(page), page.starts, breaks)
            else:
                yield self._verbatim(page, breaks)

    def lines(self, lines: list[str]) -> tuple[Ints, Ints]:
        """The ids of some lines of prose that have their BREAKs, and the line of each sentence."""
        page = cut(unicodedata.normalize("NFC", f"{BREAK}\n".join(lines)))
        breaks, ends = ((page.characters == ord(end)).nonzero()[0] for end in (BREAK, "\n"))
        chunks = self._number_chunks(page)
        ids = self._spell_out(chunks, page.starts, breaks)
        openings = (ids == START).nonzero()[0]
        tokens_before = openings - 2 * np.arange(len(openings))
        first_chunks = np.cumsum(self._length[chunks]).searchsorted(tokens_before, side="right")
        return ids, ends.searchsorted(page.starts[first_chunks])

    def _as_line(self, tokens: Any) -> str:
        if not isinstance(tokens, list | tuple):
            raise ForetypeError("give either texts or lists of tokens, not some of each")
        return " ".join([spelling_of(token, self._tokenize) for token in tokens]) + "\n"

    def _number(self, tokens: Spans) -> Ints:
        numbers, new = self._spellings.number(tokens)
        self.spellings += new
        if self._tokenize == "prose":
            new = [*map(fold, new)]
        elif tokens.lengths.max(initial=0) > LONGEST_CHUNK or "<UNK>" in new:
            new = [as_it_stands(spelling)[0] for spelling in new]
        self.forms += new
        return numbers

    def _verbatim(self, page: Spans, breaks: Ints) -> Ints:
        words = self._number(page)
        is_word = (words != START) & (words != END)
        if not is_word.any():
            return words[:0]
        is_last = _before(breaks, page.starts[is_word])
        return as_sentences(words[is_word], is_last.nonzero()[0] + 1)

    def _number_chunks(self, page: Spans) -> Ints:
        chunks, new = self._chunks.number(page)
        tokens, sizes, flags = self._reader.read(cut(" ".join(new)))
        ends = np.cumsum(sizes)
        self._first.extend(len(self._tokens) + ends - sizes + 2 * np.arange(len(ends)))
        self._tokens.extend(_followed(self._number(tokens), ends))
        self._length.extend(sizes)
        self._flags.extend(flags)
        return chunks

    def _spell_out(self, chunks: Ints, starts: Ints, breaks: Ints) -> Ints:
        lengths = self._length[chunks]
        if not lengths.all():
            holds_tokens = lengths > 0
            starts, chunks, lengths = (each[holds_tokens] for each in (starts, chunks, lengths))
        if not len(chunks):
            return chunks
        is_last, flags = _before(breaks, starts), self._flags[chunks]
        is_last[:-1] |= ends_sentence(flags[:-1], flags[1:]) > 0
        lengths[is_last] += 2
        return np.roll(self._tokens[ranges(self._first[chunks], lengths)], 1)


def _before(breaks: Ints, starts: Ints) -> Bools:
    """Which chunks are the last before a break, or the last of all."""
    is_last = np.zeros(len(starts), dtype=bool)
    is_last[np.searchsorted(starts, breaks) - 1] = is_last[-1] = True
    return is_last


def _followed(ids: Ints, ends: Ints) -> Ints:
    """With </s> <s> at each of `ends`."""
    return np.insert(ids, np.repeat(ends, 2), np.tile([END, START], len(ends)))


def as_sentences(words: Ints, ends: Ints) -> Ints:
    """Rolled by one, the last <s> comes to the front."""
    return np.roll(_followed(words, ends), 1)


def cut_page(page: str, tokenize: str) -> tuple[Spans, Ints]:
    """A page's chunks, and the offsets at which a sentence ends for certain."""
    page = page.removeprefix("\ufeff")
    if "\r" in page:
        page = page.replace("\r\n", "\n").replace("\r", "\n")
    if tokenize != "whitespace":
        page = unicodedata.normalize("NFC", page)
    if tokenize == "prose":
        page = with_breaks(as_prose(page, "text"))
    elif tokenize in OF_CHARACTERS:
        page = _SPACES.sub(" ", page).strip(" ").replace(" \n", "\n").replace("\n ", "\n")
        forms = {ord(c): f"{character_form(c, tokenize)} " for c in set(page) - {"\n"}}
        page = page.translate(forms)
    chunks, end = cut(page), BREAK if tokenize == "prose" else "\n"
    return chunks, (chunks.characters == ord(end)).nonzero()[0]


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
        end = next((a for a, b in blocks_with_code(page) if half < a < end <= b), end)
    return end
