"""Models count words in lower case. This is what they remember of how each is written."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.text.chunks import APOSTROPHES, fold
from lm.text.vocabulary import Vocabulary

OPENERS = ("<s>", '"', ":")  # a capital after one of these says nothing about the word


@dataclass(frozen=True)
class Casing:
    capitalised: Floats  # for each word, the share of its mid-sentence uses that have a capital
    irregular: dict[str, str]  # where that capital form is more than the first letter: NASA, iPad

    @classmethod
    def observed(
        cls, vocabulary: Vocabulary, spellings: Sequence[str], words: Ints, uses: Floats | Ints
    ) -> "Casing":
        """From how often each spelling, of the word with the id in `words`, stood mid-sentence."""
        has_capital = np.array([spelling != spelling.lower() for spelling in spellings], dtype=bool)
        total = np.bincount(words, uses, len(vocabulary))
        capitals = np.bincount(words, uses * has_capital, len(vocabulary))
        rarest_first = np.argsort(uses, kind="stable")
        used = rarest_first[has_capital[rarest_first] & (uses[rarest_first] > 0)]
        usual = {vocabulary[words[at]]: spellings[at].replace("’", "'") for at in used.tolist()}
        irregular = {
            word: spelling
            for word, spelling in usual.items()
            if spelling != capitalise(word) and fold(spelling) == word
        }
        return cls((capitals / np.maximum(total, 1e-9)).astype(np.float16), irregular)

    @classmethod
    def blended(cls, size: int, parts: Sequence[tuple["Casing", Ints, Floats | Ints]]) -> "Casing":
        """Each part is a casing, the new id of each of its words, and how much each word weighs."""
        total = sum(np.bincount(words, weights, size) for _, words, weights in parts)
        capitals = sum(
            np.bincount(words, weights * casing.capitalised.astype(float), size)
            for casing, words, weights in parts
        )
        irregular = {word: form for part in parts for word, form in part[0].irregular.items()}
        return cls((capitals / np.maximum(total, 1e-30)).astype(np.float16), irregular)

    def capital_form(self, word: str) -> str:
        return self.irregular.get(word) or capitalise(word)


def capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]


def usual_apostrophe(text: str) -> str:
    return "’" if text.count("’") > text.count("'") else "'"


def cased_like(typed: str, word: str) -> str:
    """`word` with the capitals and the apostrophe of what was `typed` in its place."""
    if not typed.isascii():
        word = word.replace("'", next((mark for mark in typed if mark in APOSTROPHES), "'"))
    if typed.isupper() and sum(map(str.isalpha, typed)) > 1:
        return word.upper()
    return capitalise(word) if typed[:1].isupper() else word
