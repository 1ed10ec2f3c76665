"""Training text as an array of word ids, and the choice of which words get an id of their own."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Ints, run_starts
from lm.base.errors import ForetypeError
from lm.text.casing import OPENERS, Casing
from lm.text.chunks import fold, is_word
from lm.text.stream import Encoder, Text
from lm.text.vocabulary import MARKERS, UNKNOWN, Vocabulary

MOST_TOKENS = 2**31 - 1
CASED = ("whitespace", "cased-characters")  # the tokenisers that fold nothing


@dataclass(frozen=True)
class WordChoice:
    """A word that fails any of these tests counts as <unk>, which a closed vocabulary lacks."""

    words: Iterable[str] | None = None
    min_count: int = 1
    max_words: int | None = None
    closed: bool = False

    def __post_init__(self) -> None:
        if self.min_count < 1 or (self.max_words is not None and self.max_words < 1):
            raise ForetypeError("the minimum count and the most words must be 1 or more")

    @property
    def kind(self) -> str:
        limited = self.words is not None or self.min_count > 1 or self.max_words is not None
        return "closed" if self.closed else "limited" if limited else "open"

    def among(self, seen: Vocabulary, frequency: Ints, tokenize: str) -> Vocabulary:
        """The vocabulary for a text that has the words `seen`, so many times each."""
        chosen = seen
        if self.words is not None:
            listed = list(self.words if tokenize in CASED else map(fold, self.words))
            listed = [word for word in listed if word != "<UNK>"]
            if any(len(word.encode().split()) != 1 for word in listed):
                raise ForetypeError("a word of the list is empty or has a space in it")
            marks = [form for form in seen if not is_word(form)] if tokenize == "prose" else []
            chosen = Vocabulary.of([*listed, *marks])
        if self.min_count > 1 or self.max_words is not None:
            uses = np.bincount(chosen.ids(seen.words), frequency, len(chosen))[len(MARKERS) :]
            commonest = np.argsort(-uses, kind="stable")[: self.max_words]
            kept = commonest[uses[commonest] >= self.min_count] + len(MARKERS)
            chosen = Vocabulary.of(map(chosen.__getitem__, kept.tolist()))
        if self.closed:
            outside = ((chosen.ids(seen.words) == UNKNOWN) & (frequency > 0)).nonzero()[0]
            if len(outside):
                raise ForetypeError(
                    f"the vocabulary is closed, but the text has {seen[outside[0]]!r}, "
                    f"one of {len(outside):,} words outside it"
                )
        return chosen


EVERY_WORD = WordChoice()


class Corpus(NamedTuple):
    ids: Ints  # <s> ... </s> sentences
    vocabulary: Vocabulary
    casing: Casing | None


def read(text: Text, tokenize: str, choice: WordChoice = EVERY_WORD) -> Corpus:
    encoder = Encoder(tokenize)
    pages, total = [], 0
    for page in encoder.pages(text):
        pages.append(page)
        total += len(page)
        if total > MOST_TOKENS:
            raise ForetypeError(f"the text has more than the limit of {MOST_TOKENS:,} tokens")
    if not total:
        raise ForetypeError("the text has no words to train on")
    spellings, forms = encoder.spellings, encoder.forms
    del encoder
    vocabulary, word_of = _numbered(forms)
    if choice.kind != "open":
        frequency = np.zeros(len(vocabulary), np.int64)
        for page in pages:
            np.add.at(frequency, word_of.take(page), 1)
        vocabulary = choice.among(vocabulary, frequency, tokenize)
        word_of = vocabulary.ids(forms).astype(np.int32)
    casing = _casing(pages, spellings, vocabulary, word_of) if tokenize == "prose" else None
    ids = np.empty(total, np.int32)
    while pages:  # from the end, freeing each page as it is copied
        page = pages.pop()
        word_of.take(page, out=ids[total - len(page) : total], mode="clip")
        total -= len(page)
    return Corpus(ids, vocabulary, casing)


def _numbered(forms: list[str]) -> tuple[Vocabulary, Ints]:
    """`Vocabulary.of` forms that begin with the markers, and the id of each, with no dict."""
    words = np.array(forms, object)
    ordinary = (words != MARKERS[UNKNOWN]).nonzero()[0][len(MARKERS) - 1 :].tolist()
    order = np.array([*range(len(MARKERS)), *sorted(ordinary, key=forms.__getitem__)])
    words = words[order]
    is_new = run_starts(words)
    word_of = np.full(len(forms), UNKNOWN, np.int32)
    word_of[order] = np.cumsum(is_new) - 1
    return Vocabulary(words[is_new].tolist()), word_of


def _casing(
    pages: list[Ints], spellings: list[str], vocabulary: Vocabulary, word_of: Ints
) -> Casing:
    opens = np.array([form in OPENERS for form in spellings])
    uses = np.zeros(len(opens), np.int64)
    for page in pages:
        np.add.at(uses, page[1:][~opens.take(page[:-1])], 1)
    return Casing.observed(vocabulary, spellings, word_of, uses)
