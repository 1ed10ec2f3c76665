"""Writing to the end of a sentence: by sampling each word, or by beam search."""

from dataclasses import replace
from functools import cached_property
from math import log10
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
from lm.writing.generation.drawing import MOST_WORDS, Drawing, urge_to_stop
from lm.writing.generation.ending import STOPS, After, Ending

MOST_BOOST = 1000
MOST_CONTINUATIONS = 100
_NARROWEST_BEAM = 12
_ATTEMPTS = 20  # at a sentence that meets no dead end
_A_NUMBER = "2"
_ASIDES = 0.001  # how much less a brief ending opens a quote or a bracket


class Continuation(NamedTuple):
    text: str
    log10: float  # of its probability after the prompt


class _Path(NamedTuple):
    ending: Ending
    context: tuple[int, ...]
    log10: float = 0
    steps: int = 0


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
    drawing = Drawing(temperature, top_k, top_p, length)
    writer = Writer(model, length, order, banned, boost)
    return writer.sample(prompt, drawing, Random(seed)).ending.text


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
    writer, width = Writer(model, length, order, banned), max(2 * n, _NARROWEST_BEAM)
    beam = [writer.start(prompt)]
    finished: dict[str, float] = {}
    while beam:
        longer = [
            writer.step(path, word, float(choices[word]))
            for path, choices in zip(beam, map(writer.choices, beam), strict=True)
            for word in largest(choices, width).tolist()
        ]
        longer.sort(key=lambda path: -path.log10)
        for ending, _, score, _ in longer:
            if ending.finished:
                finished[ending.text] = max(score, finished.get(ending.text, score))
        finished = dict(sorted(finished.items(), key=lambda item: -item[1])[:n])
        # More words only lower a probability, so a path that is behind already can't catch up.
        to_beat = min(finished.values()) if len(finished) == n else -np.inf
        beam = [p for p in longer if not p.ending.finished and p.log10 > to_beat][:width]
    return [Continuation(*item) for item in finished.items()]


class Writer:
    """Which tokens may come next, and what each does to the text."""

    def __init__(
        self,
        model: LanguageModel,
        length: int,
        order: int | None,
        banned: Ints | None,
        boost: float = 1,
    ) -> None:
        if not 1 <= length <= MOST_WORDS or (order is not None and order < 1):
            raise ForetypeError(f"the length must be 1 to {MOST_WORDS}, and the order 1 or more")
        if not 1 <= boost <= MOST_BOOST:
            raise ForetypeError(f"the boost must be from 1 to {MOST_BOOST}")
        never = offensive_ids(model.vocabulary) if banned is None else banned
        self._spells = model.spells
        self._model = model
        if model.tokenize == "whitespace":
            self._model = Mixture([model], tokenize="prose")
            never = self._model.ids([model.vocabulary[word] for word in never])
        placeholders = self._model.vocabulary.ids([NUMBER, CODE])
        self._never = np.concatenate([never, placeholders, [UNKNOWN, START]]).astype(np.int64)
        self._number = self._model.vocabulary.id(NUMBER)
        self._length, self._boost = length, boost
        # Uncapped, there is room for the marks that a model without punctuation steps over.
        self._reach = 4 * model.order if order is None else order - 1

    @cached_property
    def _marks(self) -> dict[str, int]:
        marks = () if self._spells else MARKS
        return {mark: self._model.vocabulary.id(mark) for mark in marks}

    @cached_property
    def _stops(self) -> list[int]:
        return [END, *(word for mark, word in self._marks.items() if mark in STOPS)]

    @cached_property
    def _unheard_of(self) -> Ints:
        """Marks that a mixture has ids for, though none of its models knows them."""
        members = self._model.members if isinstance(self._model, Mixture) else []
        marks = self._marks.values() if members else []
        return np.array([i for i in marks if not any(m.has[i] for m in members)], np.int64)

    def start(self, prompt: str) -> _Path:
        ending, tokens = Ending.following(prompt)
        if self._spells:
            line = prompt[-self._reach - 1 :].rpartition("\n")[2]
            found = sentences(f"{line}x", self._model.tokenize)
            tokens = [token.form for each in found for token in each]
            del tokens[-1]
        return _Path(ending, (START, *self._model.vocabulary.ids(tokens).tolist()))

    def sample(self, prompt: str, drawing: Drawing, random: Random, brief: bool = False) -> _Path:
        """A finished path. One that can go no further is drawn again, and at last trails off."""
        start = path = self.start(prompt)
        attempts = 1
        while not path.ending.finished:
            choices = self.choices(path)
            if not choices.any():
                if attempts == _ATTEMPTS:
                    return path._replace(ending=path.ending.ended("..."))
                path, attempts = start, attempts + 1
                continue
            weights = self._hurried(choices, path, drawing) if brief else choices
            word = drawing.draw(weights, random)
            path = self.step(path, word, float(choices[word] / choices.sum()))
        if path.ending.words or self._spells:
            return path
        stop = path.ending.text  # all that the model allows, so write the next sentence too
        path = self.sample(prompt + stop, drawing, random, brief)
        return path._replace(ending=replace(path.ending, text=stop + path.ending.text))

    def _hurried(self, choices: Floats, path: _Path, drawing: Drawing) -> Floats:
        weights = choices.copy()
        if not path.ending.closers:
            weights[[self._marks['"'], self._marks["("]]] *= _ASIDES
        weights = drawing.likely(weights)  # first, or it would stop where no sentence can
        weights[self._stops] *= urge_to_stop(path.ending.words)
        return weights

    def choices(self, path: _Path) -> Floats:
        """P(word | context), but 0 for what can't come next.

        Only where the prompt itself leaves nothing does the first word come from less context.
        """
        allowed = path.ending.next_marks()
        ruled_out = [word for mark, word in self._marks.items() if mark not in allowed]
        ruled_out += [] if path.ending.may_end else [END]
        ruled_out += path.context[-1:] if self._model.language else []  # transcripts stutter
        # Rather than an n-gram that the model forbids: a number, or a stop before any word.
        resorts = [self._number, *(self._stops if path.ending.after is After.WORD else ())]
        last_resorts = [word for word in resorts if word != UNKNOWN]
        for reach in range(min(self._reach, len(path.context)), -1, -1):
            context = path.context[len(path.context) - reach :]
            choices = self._model.informed_distribution(context, self._boost).distribution
            spare = choices[last_resorts]
            choices[self._never] = choices[self._unheard_of] = choices[ruled_out] = 0
            if not choices.any():
                choices[last_resorts] = spare
            if path.steps or choices.any():
                return choices
        raise ForetypeError("the model has no words that it may write")

    def step(self, path: _Path, word: int, probability: float) -> _Path:
        ending = self._spell(path.ending, word) if self._spells else self._write(path.ending, word)
        context = (*path.context[-self._reach :], word)
        return _Path(ending, context, path.log10 + log10(probability), path.steps + 1)

    def _write(self, ending: Ending, word: int) -> Ending:
        if word == END:
            return ending.ended()
        token, casing = self._model.vocabulary[word], self._model.casing
        if casing and casing.capitalised[word] > 0.5:
            token = casing.capital_form(token)
        longer = ending.plus(_A_NUMBER if word == self._number else token)
        return longer if longer.finished or ending.words < self._length else ending.ended("...")

    def _spell(self, ending: Ending, character: int) -> Ending:
        """A model of characters writes its own spaces and marks, and each counts as a word."""
        text = "" if character == END else self._model.vocabulary[character].replace(SPACE, " ")
        return ending.spelt(text, finished=character == END or ending.words + 1 == self._length)
