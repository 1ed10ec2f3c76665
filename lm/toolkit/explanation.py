"""Where a sentence's probability comes from: word by word, corpus by corpus, order by order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.models.language_model import LanguageModel, chain, perplexity_of
from lm.models.mixture import Mixture
from lm.models.model import Model
from lm.ngrams.trie import MISSING
from lm.text.chunks import PUNCTUATION
from lm.text.tokens import Sentence, sentences
from lm.text.vocabulary import END, MARKERS, START

_WINDOW = 2000  # characters on each side of the cursor
_NEXT_WORDS = 10
_NEVER_INTERPOLATE = ("katz", "stupid-backoff")


class Step(NamedTuple):
    text: str
    start: int
    end: int
    log10: float  # of P(this token | those before it)
    order: int  # of the longest n-gram that matched


class Sighting(NamedTuple):
    """What training saw of one n-gram, h w."""

    ngram: list[str]
    times: int  # c(h w)
    of: int  # c(h); at order 1, all the tokens


class Contribution(NamedTuple):
    name: str
    weight: float
    probability: float  # before weighting
    by_order: list[float]  # the part of `probability` that each order gives, from unigrams up
    counts: list[Sighting]  # from unigrams up, as far as the context goes; none if none are kept


class Explanation(NamedTuple):
    steps: list[Step]  # the last is </s>
    log10: float
    perplexity: float | None  # None if the model gives mere scores
    focus: int  # the index of the step at the cursor
    contributions: list[Contribution]  # to the focus, one for each corpus
    next_words: list[tuple[str, float]]  # after the cursor; past a full stop, a new sentence's


def explain(model: LanguageModel, text: str, offset: int) -> Explanation | None:
    """The sentence at `offset`, or None if there is none."""
    tokens = _sentence_at(text, offset, model.tokenize)
    if not tokens:
        return None
    forms = [MARKERS[START], *(token.form for token in tokens), MARKERS[END]]
    words = model.vocabulary.ids(forms)
    logs, orders = model.log_probabilities(words), model.matched_orders(words, chain(words))[1:]
    spans = [(text[t.start : t.end], t.start, t.end) for t in tokens]
    spans.append((MARKERS[END], tokens[-1].end, tokens[-1].end))
    steps = [Step(*s, p, n) for s, p, n in zip(spans, logs.tolist(), orders.tolist(), strict=True)]
    begun = sum(t.start < offset or (t.start == offset and t.kind != PUNCTUATION) for t in tokens)
    focus, passed = max(begun - 1, 0), sum(token.end <= offset for token in tokens)
    if passed == len(tokens):  # the sentence may be over, which not every corpus can tell
        following = next_tokens(model, text[:offset], _NEXT_WORDS)
    else:
        following = model.next_words(forms[: passed + 1], _NEXT_WORDS)
    return Explanation(
        steps,
        float(logs.sum()),
        perplexity_of(logs) if model.normalised else None,
        focus,
        _contributions(model, words[: focus + 2]),
        following,
    )


def next_tokens(model: LanguageModel, text: str, k: int = 5) -> list[tuple[str, float]]:
    """The likeliest tokens after `text`, each with the model's own P(token | context)."""
    with_another = text[-_WINDOW:] + ("X" if model.spells else " X")
    *_, last = sentences(with_another, model.tokenize)
    return model.next_words([MARKERS[START], *(token.form for token in last[:-1])], k)


def _sentence_at(text: str, offset: int, tokenize: str) -> Sentence:
    """The last sentence that begins by `offset`, unless a blank line lies between them."""
    first = max(0, offset - _WINDOW)
    found: Sentence = []
    for sentence in sentences(text[first : offset + _WINDOW], tokenize):
        if first + sentence[0].start > offset and found:
            break
        found = [t._replace(start=first + t.start, end=first + t.end) for t in sentence]
    gap = text[found[-1].end : offset] + text[offset : found[0].start] if found else ""
    return [] if gap.count("\n") > 1 else found


def _contributions(model: LanguageModel, words: Ints) -> list[Contribution]:
    """To the probability of the last of `words`."""
    if isinstance(model, Model):
        parts = _by_order(model, words.tolist())
        return [
            Contribution(
                model.name, 1.0, float(parts.sum()), parts.tolist(), _sightings(model, words)
            )
        ]
    assert isinstance(model, Mixture)
    found = []
    for member, weight in zip(model.members, model.weights, strict=True):
        own = np.array([*member.own_context(words[:-1].tolist()), *member.own_ids(words[-1:])])
        inner = _contributions(member.model, own)
        # The mixture's word may stand for several of the member's, or for a share of its <unk>.
        probability = float(member.last_word_probabilities(words[np.newaxis])[0])
        scale = probability / (sum(part.weight * part.probability for part in inner) or 1)
        found += [
            Contribution(name, weight * share, scale * total, [scale * p for p in by_order], counts)
            for name, share, total, by_order, counts in inner
        ]
    return found


def _sightings(model: Model, words: Ints) -> list[Sighting]:
    forms = [model.vocabulary[word] for word in words[-model.order :].tolist()]
    ngrams = [forms[-n:] for n in range(1, len(forms) + 1)] if model.has_counts else []
    return [Sighting(ngram, model.count(ngram), model.count(ngram[:-1])) for ngram in ngrams]


def _by_order(model: Model, words: Sequence[int]) -> Floats:
    """Order n gives P(w | h) - backoff(h) P(w | h'), or, with no interpolation, all of it."""
    tables, parts = model.tables, np.zeros(model.order)
    parts[0] = tables.probabilities[0][words[-1]]
    for n in range(2, min(len(words), model.order) + 1):
        context = tables.trie.find(words[-n:-1])
        if context == MISSING:
            parts *= model.unseen[n - 2]
            continue
        parts *= tables.backoffs[n - 2][context]
        ngram = tables.trie.keys[n - 1].find_one(context, words[-1])
        if ngram != MISSING:
            probability = tables.probabilities[n - 1][ngram]
            if model.smoothing in _NEVER_INTERPOLATE or parts.sum() > probability * 1.0001:
                parts[:] = 0
            parts[n - 1] = max(probability - parts.sum(), 0)
    return parts
