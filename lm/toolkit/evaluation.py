"""How well a model does on a text: as probabilities, and as help for someone who types it."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lm.base.errors import ForetypeError
from lm.models.language_model import LanguageModel, chain, perplexity_of
from lm.text.chunks import WORD, fold
from lm.text.stream import Text, encode
from lm.text.tokens import Token, sentences
from lm.text.vocabulary import END, START, UNKNOWN

if TYPE_CHECKING:
    from lm.writing.assistant import Assistant

_TOKENS_AT_ONCE = 1 << 16
_CONTEXT = 4000  # characters before the cursor, as the editor passes


class Evaluation(NamedTuple):
    sentences: int
    tokens: int  # with each </s>
    unknown: int
    unknown_rate: float
    impossible: int  # tokens of probability 0, which make a perplexity infinite
    log10: float
    perplexity: float | None  # None if the model gives mere scores
    perplexity_without_unknown: float | None


class TokenScore(NamedTuple):
    token: str
    log10: float
    order: int  # of the longest n-gram that matched
    unknown: bool


class Typing(NamedTuple):
    words: int
    top: list[float]  # top[i]: the share of words among the first i + 1 before any letter is typed
    savings: float  # the share of keystrokes saved


def evaluate(model: LanguageModel, text: Text) -> Evaluation:
    ids = model.encode(text)
    logs, predicted = model.log_probabilities(ids), ids[ids != START]
    perplexity, known = perplexity_of(logs), predicted != UNKNOWN
    unknown = len(logs) - int(known.sum())
    return Evaluation(
        int((ids == END).sum()),
        len(logs),
        unknown,
        unknown / len(logs),
        int(np.isinf(logs).sum()),
        float(logs.sum()),
        perplexity if model.normalised else None,
        perplexity_of(logs[known]) if model.normalised else None,
    )


def token_scores(model: LanguageModel, text: Text) -> Iterator[TokenScore]:
    """Every token of the text in turn, and </s> after each sentence."""
    stream = encode(text, model.tokenize)
    ids = model.vocabulary.ids(stream.forms).take(stream.ids)
    starts = (ids == START).nonzero()[0]
    cuts = starts[np.diff(starts // _TOKENS_AT_ONCE, prepend=0) > 0]
    for words, spellings in zip(np.split(ids, cuts), np.split(stream.ids, cuts), strict=True):
        predicted = words != START
        yield from map(
            TokenScore,
            map(stream.spellings.__getitem__, spellings[predicted].tolist()),
            model.log_probabilities(words).tolist(),
            model.matched_orders(words, chain(words))[predicted].tolist(),
            (words[predicted] == UNKNOWN).tolist(),
        )


def simulate_typing(
    assistant: "Assistant", text: str, k: int = 5, most_words: int | None = None
) -> Typing:
    """Type the text, taking each word as soon as it is among `k` suggestions, in whatever case.

    Taking a word costs one key and gives the space after it. Each paragraph starts afresh, or each
    line if there are no blank ones.
    """
    first_ranks, saved, keys = [], 0, 0
    for page, word, since_last in islice(_words(text), most_words):
        keys += since_last
        rank = k
        for cursor in range(word.start, word.end):
            offered = assistant.suggest(page[max(0, cursor - _CONTEXT) : cursor], k)
            forms = [fold(suggestion.word) for suggestion in offered]
            if word.form in forms:
                rank = forms.index(word.form) if cursor == word.start else k
                saved += word.end - cursor - 1 + page.startswith(" ", word.end)
                break
        first_ranks.append(rank)
    if not first_ranks:
        raise ForetypeError("the text has no words to type")
    top = np.cumsum(np.bincount(first_ranks, minlength=k)[:k]) / len(first_ranks)
    return Typing(len(first_ranks), top.tolist(), saved / keys)


def _words(text: str) -> Iterator[tuple[str, Token, int]]:
    """Each word in its paragraph, with how many characters it and what follows it account for."""
    text = unicodedata.normalize("NFC", text.strip())
    for paragraph in re.split(r"\n\s*\n" if re.search(r"\n[ \t\r]*\n", text) else r"\n", text):
        page = " ".join(paragraph.split())
        words = (token for each in sentences(page) for token in each if token.kind == WORD)
        word, done = next(words, None), 0
        while word:
            following = next(words, None)
            end = following.start if following else len(page)
            yield page, word, end - done
            word, done = following, end
