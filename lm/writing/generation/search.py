"""Writing to the end of a sentence: by sampling each word, or by beam search."""

from functools import cached_property
from math import isfinite, log10
from random import Random
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints, largest
from lm.base.errors import ForetypeError
from lm.english.offensive import offensive_ids
from lm.models.language_model import LanguageModel
from lm.models.mixture import Mixture
from lm.text.chunks import CODE, MARKS, NUMBER
from lm.text.tokens import SPACE, sentences
from lm.text.vocabulary import END, START, UNKNOWN
from lm.writing.generation.ending import Draft

MOST_WORDS = 1000
MOST_BOOST = 1000
MOST_CONTINUATIONS = 100
_NARROWEST_BEAM = 12


class Continuation(NamedTuple):
    text: str
    log10: float  # of its probability after the prompt


class _Path(NamedTuple):
    draft: Draft
    context: tuple[int, ...]
    log10: float = 0


def generate(
    model: LanguageModel,
    prompt: str = "",
    seed: int | None = None,
    *,
    temperature: float = 1.0,
    top_k: int = 0,
    top_p: float = 1.0,
    boost: float = 1.0,
    length: int = 40,
    order: int | None = None,
    banned: Ints | None = None,
) -> str:
    """What to append to `prompt`: words drawn from P(word | context) until the sentence ends.

    A low `temperature` favours likely words, and 0 takes the likeliest. `top_k` and `top_p` draw
    from only the best k words, or the fewest that hold the share p. After `length` words it trails
    off. `order` caps the n-grams used. `banned` ids never appear; by default, the offensive words.
    `boost` favours long matches with the corpus, by that factor for each word of context.
    """
    if not (isfinite(temperature) and temperature >= 0 and top_k >= 0 and 0 < top_p <= 1):
        raise ForetypeError(
            "temperature and top-k must be 0 or more, and top-p above 0 and up to 1"
        )
    if not 1 <= boost <= MOST_BOOST:
        raise ForetypeError(f"the boost must be from 1 to {MOST_BOOST}")
    writer, random = _Writer(model, length, order, banned), Random(seed)
    path = writer.start(prompt)
    while not path.draft.finished:
        word = _sample(writer.choices(path, boost), random, temperature, top_k, top_p)
        path = writer.step(path, word)
    return path.draft.text


def _sample(choices: Floats, random: Random, temperature: float, top_k: int, top_p: float) -> int:
    if temperature == 0:
        return int(choices.argmax())
    words = largest(choices, top_k) if top_k else choices.nonzero()[0]
    if top_p < 1 and not top_k:
        words = words[np.argsort(-choices[words])]
    weights = choices[words].astype(float)
    if temperature != 1:
        weights = (weights / weights.max()) ** (1 / temperature)
    so_far = np.cumsum(weights)
    nucleus = so_far[: np.searchsorted(so_far, top_p * so_far[-1]) + 1]
    return int(words[np.searchsorted(nucleus, random.random() * nucleus[-1], side="right")])


def continuations(
    model: LanguageModel,
    prompt: str = "",
    n: int = 5,
    *,
    length: int = 40,
    order: int | None = None,
    banned: Ints | None = None,
) -> list[Continuation]:
    """The `n` most probable ways to finish the sentence that a beam search finds, best first."""
    if not 1 <= n <= MOST_CONTINUATIONS:
        raise ForetypeError(f"ask for 1 to {MOST_CONTINUATIONS} continuations, not {n}")
    writer, width = _Writer(model, length, order, banned), max(2 * n, _NARROWEST_BEAM)
    beam = [writer.start(prompt)]
    finished: dict[str, float] = {}
    while beam:
        longer = [
            writer.step(path, word, float(choices[word]))
            for path, choices in zip(beam, map(writer.choices, beam), strict=True)
            for word in largest(choices, width).tolist()
        ]
        longer.sort(key=lambda path: -path.log10)
        for draft, _, score in longer:
            if draft.finished:
                finished[draft.text] = max(score, finished.get(draft.text, score))
        finished = dict(sorted(finished.items(), key=lambda item: -item[1])[:n])
        # More words only lower a probability, so a path that is behind already can't catch up.
        to_beat = min(finished.values()) if len(finished) == n else -np.inf
        beam = [p for p in longer if not p.draft.finished and p.log10 > to_beat][:width]
    return [Continuation(*item) for item in finished.items()]


class _Writer:
    """Which tokens may come next, and what each does to the text."""

    def __init__(
        self, model: LanguageModel, length: int, order: int | None, banned: Ints | None
    ) -> None:
        if not 1 <= length <= MOST_WORDS or (order is not None and order < 1):
            raise ForetypeError(f"the length must be 1 to {MOST_WORDS}, and the order 1 or more")
        never = offensive_ids(model.vocabulary) if banned is None else banned
        self._spells = model.tokenize == "characters"
        self._model = model
        if model.tokenize == "whitespace":
            self._model = Mixture([model], tokenize="prose")
            never = self._model.ids([model.vocabulary[word] for word in never])
        placeholders = self._model.vocabulary.ids([NUMBER, CODE])
        self._never = np.concatenate([never, placeholders, [UNKNOWN, START]]).astype(np.int64)
        self._length = length
        # Uncapped, there is room for the marks that a model without punctuation steps over.
        self._reach = 4 * model.order if order is None else order - 1

    @cached_property
    def _marks(self) -> dict[str, int]:
        marks = () if self._spells else MARKS
        return {mark: self._model.vocabulary.id(mark) for mark in marks}

    @cached_property
    def _unheard_of(self) -> Ints:
        """Marks that a mixture has ids for, though none of its models knows them."""
        members = self._model.members if isinstance(self._model, Mixture) else []
        marks = self._marks.values() if members else []
        return np.array([i for i in marks if not any(m.has[i] for m in members)], np.int64)

    def start(self, prompt: str) -> _Path:
        draft, tokens = Draft.following(prompt)
        if self._spells:
            line = prompt[-self._reach - 1 :].rpartition("\n")[2]
            tokens = [token.form for each in sentences(f"{line}x", "characters") for token in each]
            del tokens[-1]
        return _Path(draft, (START, *self._model.vocabulary.ids(tokens).tolist()))

    def choices(self, path: _Path, boost: float = 1) -> Floats:
        """P(word | context), but 0 for what can't come next. If that is all, use less context."""
        allowed = path.draft.next_marks()
        ruled_out = [word for mark, word in self._marks.items() if mark not in allowed]
        ruled_out += [] if path.draft.may_end else [END]
        ruled_out += path.context[-1:] if self._model.language else []  # transcripts stutter
        for reach in range(min(self._reach, len(path.context)), -1, -1):
            context = path.context[len(path.context) - reach :]
            choices = self._model.informed_distribution(context, boost).distribution
            choices[self._never] = choices[self._unheard_of] = choices[ruled_out] = 0
            if choices.any():
                return choices
        raise ForetypeError("the model has no words that it may write")

    def step(self, path: _Path, word: int, probability: float = 1) -> _Path:
        draft = self._spell(path.draft, word) if self._spells else self._write(path.draft, word)
        return _Path(draft, (*path.context[-self._reach :], word), path.log10 + log10(probability))

    def _write(self, draft: Draft, word: int) -> Draft:
        if word == END:
            return draft.ended()
        token, casing = self._model.vocabulary[word], self._model.casing
        if casing and casing.capitalised[word] > 0.5:
            token = casing.capital_form(token)
        longer = draft.plus(token)
        return longer if longer.finished or draft.words < self._length else draft.ended("...")

    def _spell(self, draft: Draft, character: int) -> Draft:
        """A model of characters writes its own spaces and marks, and each counts as a word."""
        text = "" if character == END else self._model.vocabulary[character].replace(SPACE, " ")
        return draft.spelt(text, finished=character == END or draft.words + 1 == self._length)
