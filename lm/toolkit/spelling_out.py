"""The probability of a text as it is written, and not just of its tokens.

<unk>, <code> and <num> each stand for countless strings. If one string were given all of that
probability, nonsense would be likelier than most words. So each gets only its own share:

    P(string | h) = P(<unk> | h) * P(string | <unk>)

A word that the dictionary knows has its share by its frequency. Any other string has it by its
spelling and, in English, is rarer than every word. A coinage has a share of its stem instead.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from math import log, log10
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.english.affixes import stems
from lm.models.language_model import LanguageModel
from lm.models.mixture import Mixture
from lm.text.chunks import CODE, NUMBER, PUNCTUATION, fold
from lm.text.tokens import Sentence, sentences
from lm.text.vocabulary import END, START, UNKNOWN
from lm.writing.spelling.dictionary import RARE, Dictionary
from lm.writing.spelling.evidence import Standing
from lm.writing.spelling.novelty import is_on_purpose, novelty

_DIGIT = log10(1 / 10 / 2)  # one of ten, and an even chance that the number stops there
_STRANGE_CHARACTER = log10(1 / 1000)
_COINAGE = 0.01  # a word that is so much rarer than its stem is taken for a play on it
_CHUNK = re.compile(r"\S+")


class Spelled(NamedTuple):
    """Some texts, ready to be scored by any model that has one vocabulary."""

    ids: Ints  # <s> ... </s> sentences, at least one for each text
    tokens: Ints  # in each text, with each </s>
    words: Ints  # in each text
    shares: Floats  # log10 of what each text's strings get of their tokens' probability

    def log10(self, model: LanguageModel) -> Floats:
        logs = model.log_probabilities(self.ids)
        totals: Floats = np.add.reduceat(logs, np.cumsum(self.tokens) - self.tokens) + self.shares
        return totals


def spell_out(model: LanguageModel, texts: Sequence[str]) -> Spelled:
    ids: list[int] = []
    tokens, words, shares = [], [], np.zeros(len(texts))
    id_of, stand_in = model.vocabulary.index.get, cache(partial(_stand_in, model))
    for at, text in enumerate(texts):
        found = [*sentences(text, model.tokenize)] or [[]]
        for sentence in found:
            ids.append(START)
            for start, end, kind, form in sentence:
                word = id_of(form, UNKNOWN)
                if word == UNKNOWN or kind in (CODE, NUMBER):
                    word, share = stand_in(word, kind, fold(text[start:end]))
                    shares[at] += share
                ids.append(word)
            ids.append(END)
        shares[at] += _STRANGE_CHARACTER * sum(map(len, _without_tokens(text, found)))
        tokens.append(sum(len(sentence) + 1 for sentence in found))
        words.append(sum(token.kind != PUNCTUATION for each in found for token in each))
    return Spelled(np.array(ids), np.array(tokens), np.array(words), shares)


def _without_tokens(text: str, found: list[Sentence]) -> Iterator[str]:
    """Emoji, stray symbols and the like, which would otherwise cost nothing at all."""
    tokens = [token for sentence in found for token in sentence]
    ends, starts = [0, *(t.end for t in tokens)], [*(t.start for t in tokens), len(text)]
    for end, start in zip(ends, starts, strict=True):
        if start - end > 1 or not tokens:
            yield from (c for c in _CHUNK.findall(text, end, start) if c not in ("<s>", "</s>"))


def _stand_in(model: LanguageModel, word: int, kind: str, written: str) -> tuple[int, float]:
    """The token that a string is scored as, and log10 of its share of that token."""
    if model.spells or kind == PUNCTUATION:
        return word, _STRANGE_CHARACTER * len(written)
    if kind == NUMBER:
        return word, _DIGIT * len(written)
    dictionary, whole = _dictionary(model)
    frequency = _log_frequency(written, dictionary)
    if model.language and word == UNKNOWN:
        stem = max(
            (s for s in stems(written) if s in model), key=dictionary.frequency_of, default=""
        )
        if stem and frequency < log(_COINAGE * dictionary.frequency_of(stem) + 1e-300):
            word, whole = model.vocabulary.id(stem), dictionary.frequency_of(stem)
    return word, min(frequency - log(whole), 0) / log(10)


def _log_frequency(written: str, dictionary: Dictionary) -> float:
    if entry := dictionary.entry(written):
        return log(entry.frequency)
    vouched, standing = novelty(written, dictionary)
    is_vouched = standing == Standing.PLAUSIBLE and not is_on_purpose(written)
    found = vouched if is_vouched else dictionary.novel_log_frequency(written)
    return min(found, log(RARE / 2)) if dictionary.language else found


@lru_cache(maxsize=2)
def _dictionary(model: LanguageModel) -> tuple[Dictionary, float]:
    """And how much of running text is words that the model lacks."""
    is_ready = isinstance(model, Mixture) and model.tokenize == "prose"
    mixture = (
        model if isinstance(model, Mixture) and is_ready else Mixture([model], tokenize="prose")
    )
    dictionary = Dictionary(mixture)
    lacking = float(dictionary.frequency[len(mixture.vocabulary) :].sum())
    return dictionary, dictionary.novelty + lacking
