"""From a transformer's tokens to words.

Each word begins with one token in lower case, and with another when it has a capital. A token's
probability is shared among the words that it begins, as the n-grams would share it. So one step
of the transformer speaks of every word. Following the likeliest tokens a step further was worth
under 0.1 points of keystroke savings, at three times the cost.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.text.casing import capitalise
from lm.writing.prediction.corpora import Corpora

if TYPE_CHECKING:
    from lm.neural import Transformer

_AT_ONCE = 4000  # words; the tokenizer's own memory grows with its input
_GOES_ON = re.compile(r"['’]?[^\W\d_]")
_MOSTLY = 0.5  # the share of its uses from which a word's capital form is NASA, and not Nasa
_EITHER_CASE = 0.05  # any word may come in the case that the corpora never give it


class Tokening:
    """One serves every document. A `lead` is what stands before a word: a space, or nothing."""

    def __init__(self, transformer: "Transformer", corpora: Corpora) -> None:
        self.transformer, self._corpora, pieces = transformer, corpora, transformer.pieces
        self.continues = np.array([bool(_GOES_ON.match(piece)) for piece in pieces])
        """Which tokens go on with a word."""
        self._of_vocabulary: dict[str, Ints] = {}

    def warm_up(self) -> None:
        for lead in (" ", ""):
            self.of_vocabulary(lead)

    def of_vocabulary(self, lead: str) -> Ints:
        if lead not in self._of_vocabulary:
            self._of_vocabulary[lead] = self.of(self._corpora.model.vocabulary.words, lead)
        return self._of_vocabulary[lead]

    def of(self, forms: Sequence[str], lead: str) -> Ints:
        """The first token of each word: a row for lower case, and one for a capital."""
        written = [*forms, *map(self._capital_form, forms)]
        parts = (written[at : at + _AT_ONCE] for at in range(0, len(written), _AT_ONCE))
        tokens = [self._first_tokens(part, lead) for part in parts]
        return np.concatenate([np.zeros(0, np.intp), *tokens]).reshape(2, -1)

    def shared(
        self, tokens: Floats, first: Ints, scores: Floats, opens: bool
    ) -> tuple[Floats, Floats]:
        """P(word) in lower case and with a capital, from P(token) and the n-grams' `scores`."""
        claims = np.tile(scores, (2, 1))
        if not opens:
            capitalised = self._corpora.capitalised
            claims[0, : len(capitalised)] *= 1 + _EITHER_CASE - capitalised
            claims[1, : len(capitalised)] *= capitalised + _EITHER_CASE
        total = np.bincount(first.ravel(), claims.ravel(), len(tokens))
        claims *= (tokens / (total + 1e-30)).astype(np.float32).take(first)
        return claims[0], claims[1]

    def _capital_form(self, form: str) -> str:
        corpora = self._corpora
        irregular = corpora.casing.irregular.get(form)
        if irregular and corpora.capitalised[corpora.model.vocabulary.id(form)] > _MOSTLY:
            return irregular
        return capitalise(form)

    def _first_tokens(self, words: list[str], lead: str) -> Ints:
        """The words are encoded as one text, a word to a line, which is far quicker than singly."""
        encode = self.transformer.encode
        words = [word if word[:1].isalpha() else "x" for word in words]
        ids = np.array(encode("".join(f"\n{lead}{word}" for word in words)), np.intp)
        starts = (ids == encode("a\nb")[-2]).nonzero()[0] + 1
        if len(starts) != len(words):  # this tokenizer joins a line end to its neighbours
            return np.array([encode(lead + word)[0] for word in words], np.intp)
        first: Ints = ids[starts]
        return first
