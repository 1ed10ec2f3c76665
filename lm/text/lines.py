"""Lines that are each scored by themselves, whatever stands before or after them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Ints
from lm.base.errors import ForetypeError
from lm.text.forms import form_of, without_code
from lm.text.layout import BREAK, with_breaks
from lm.text.stream import Encoder, as_sentences, cut_page
from lm.text.vocabulary import END, START, Vocabulary

Line = str | Sequence[str]  # a text, or the tokens of one sentence

_BATCH = 1_200_000  # characters: enough that sorting the look-ups pays, and few enough to share out
_HANDFUL = 256  # lines that are measured at a time, if they are short
_LINE_COST = 4  # so that a batch of blank lines has an end too
_NOT_JUST_WORDS = re.compile(rf"\A[\W\d_]|[`<\n\r\xa0\u2028\u2029{BREAK}]")


class EncodedLines(NamedTuple):
    ids: Ints  # <s> ... </s> sentences
    line_at: Ints  # each id. A line with no tokens has one empty sentence


def batches(lines: Iterable[Line]) -> Iterator[list[Line]]:
    batch: list[Line] = []
    rest, size, handful = iter(lines), 0, 1
    while more := [*islice(rest, handful)]:
        for kind in set(map(type, more)):
            if not issubclass(kind, str | list | tuple):
                raise ForetypeError(f"a line must be a str or a list of them, not {kind.__name__}")
        batch += more
        size += sum(map(len, more)) + _LINE_COST * len(more)
        handful = min(2 * handful, _HANDFUL, 1 + _BATCH * len(batch) // size // 8)
        if size > _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def encode_lines(lines: Sequence[Line], tokenize: str, vocabulary: Vocabulary) -> EncodedLines:
    """Nothing is remembered from one call to the next, so any number may run at once."""
    texts = [line.rstrip("\r\n") for line in lines if isinstance(line, str)]
    if len(texts) == len(lines):
        ids, line_of = (
            _prose(texts, vocabulary)
            if tokenize == "prose"
            else _verbatim(texts, tokenize, vocabulary)
        )
    elif texts:
        raise ForetypeError("give either texts or lists of tokens, not some of each")
    else:
        words = vocabulary.ids([form_of(token, tokenize) for line in lines for token in line])
        ids, line_of = _sentence_each(words, np.array([*map(len, lines)]))
    bounds = np.append((ids == START).nonzero()[0], [len(ids)])
    line_at = np.repeat(line_of, np.diff(bounds))
    blank = (np.bincount(line_of, minlength=len(lines)) == 0).nonzero()[0]
    if len(blank):
        places = np.repeat(bounds[line_of.searchsorted(blank)], 2)
        ids = np.insert(ids, places, np.tile([START, END], len(blank)))
        line_at = np.insert(line_at, places, np.repeat(blank, 2))
    return EncodedLines(ids, line_at)


# Each of these gives the ids, and the line of each sentence.


def _verbatim(texts: list[str], tokenize: str, vocabulary: Vocabulary) -> tuple[Ints, Ints]:
    chunks, ends = cut_page("\n".join(texts), tokenize)
    lengths = np.diff(chunks.starts.searchsorted(ends), prepend=0, append=len(chunks.starts))
    ids, line_of = _sentence_each(vocabulary.find(chunks), lengths)
    if len(lengths) > len(texts):  # some have line ends of their own
        inner = [1 + text.count("\n") + text.count("\r") - text.count("\r\n") for text in texts]
        line_of = np.repeat(np.arange(len(texts)), inner).take(line_of)
    return ids, line_of


def _sentence_each(words: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """From the words of lines that have so many each. Any <s> and </s> among them are dropped."""
    is_marker = (words == START) | (words == END)
    if is_marker.any():
        lengths = np.bincount(np.repeat(np.arange(len(lengths)), lengths)[~is_marker])
        words = words[~is_marker]
    filled = lengths.nonzero()[0]
    return as_sentences(words, np.cumsum(lengths[filled])), filled


def _prose(texts: list[str], vocabulary: Vocabulary) -> tuple[Ints, Ints]:
    prepared = [
        with_breaks(without_code(text)).replace("\n", " ") if _NOT_JUST_WORDS.search(text) else text
        for text in texts
    ]
    encoder = Encoder("prose")
    spellings, line_of = encoder.lines(prepared)
    return vocabulary.ids(encoder.forms).take(spellings), line_of
