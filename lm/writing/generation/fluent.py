"""An ending from the transformer. A few are drawn side by side, for little more than one."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.english.offensive import is_offensive
from lm.text.chunks import fold
from lm.writing.generation.drawing import Drawing, urge_to_stop
from lm.writing.generation.ending import After, Ending, is_sentence_over

if TYPE_CHECKING:
    from lm.neural import Cache, Transformer

_ABREAST = 3
_PATIENCE = 10  # passes, after which the best finished ending is taken
_ECHO = 4  # tokens in a row that may not be copied: a small model loves to repeat itself
_ECHO_REACH = 500
_BORROWED = 0.05  # what a word's probability is cut to, if only the hidden opening has used it
_TELLING = re.compile(r" ?\w{5,}| [A-Z][a-z]+")  # long words and names give a text its subject
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


class Footing(NamedTuple):
    """A transformer, a document's cache, and the tokens of the prompt less any final space."""

    transformer: "Transformer"
    cache: "Cache"
    context: list[int]


class _Sorts(NamedTuple):
    """Tokens, by what they do. The rest, such as line ends, quotes and markup, are never drawn."""

    spaced: Ints
    joined: Ints
    within: Ints  # the rest of a contraction, or a hyphen
    commas: Ints
    stops: Ints


class _Draft(NamedTuple):
    tokens: tuple[int, ...] = ()
    text: str = ""
    log: float = 0


@lru_cache(maxsize=1)
def _sorts(transformer: "Transformer") -> _Sorts:
    pieces = transformer.pieces
    patterns = r" [^\W_]+", r"[^\W_]+", r"['’](?:s|t|m|d|re|ve|ll)|-", ",", r"[.?!]"
    fits = (re.compile(pattern).fullmatch for pattern in patterns)
    return _Sorts(*(np.flatnonzero([bool(fit(piece)) for piece in pieces]) for fit in fits))


class Fluency:
    """Writes endings for one prompt."""

    def __init__(
        self, footing: Footing, prompt: str, drawing: Drawing, blocked: Collection[str]
    ) -> None:
        self._footing, self._prompt = footing, prompt
        self._drawing, self._blocked = drawing, blocked
        self._sorts = _sorts(footing.transformer)
        # The writer never saw the cache's opening, so its subject must not turn up in their text.
        pieces, opening = footing.transformer.pieces, footing.cache.head
        borrowed = {*opening} - {*footing.context}
        self._borrowed = [token for token in borrowed if _TELLING.fullmatch(pieces[token])]
        self._read = [*opening, *footing.context[-_ECHO_REACH:]]
        self._start, tokens = Ending.following(prompt)
        bare = prompt.rstrip(" \t")
        opened = self._start.after is After.OPENER and bare == prompt
        self._is_joined = opened or not bare or bare.endswith("\n")
        self._may_pause = bool(tokens) and bare == prompt and self._start.after is After.WORD

    def endings(self, random: Random, stop: Callable[[], bool]) -> list[tuple[float, str]]:
        """Some endings, each after its mean log-probability for a token. None if it is stopped."""
        _, cache, context = self._footing
        if not cache.read(context, stop):
            return []
        paths, finished = [_Draft()] * _ABREAST, []
        for passes in range(1, cache.longest_branch):
            if stop():
                return []
            rows = cache.after(context, [path.tokens for path in paths])
            longer = [self._step(path, row, random) for path, row in zip(paths, rows, strict=True)]
            paths = []
            for path in filter(None, longer):
                if text := self._finished(path):
                    finished.append((path.log / len(path.tokens), text))
                else:
                    paths.append(path)
            if not paths or (finished and passes >= _PATIENCE):
                break
        return finished

    def _step(self, path: _Draft, row: Floats, random: Random) -> _Draft | None:
        choices = self._choices(path, np.exp(row))
        while choices.any():
            token = self._drawing.draw(self._drawing.likely(choices), random)
            text = path.text + self._footing.transformer.pieces[token]
            if not self._ends_badly(text):
                return _Draft((*path.tokens, token), text, path.log + float(row[token]))
            choices[token] = 0
        return None

    def _choices(self, path: _Draft, probabilities: Floats) -> Floats:
        sorts, last = self._sorts, path.text[-1:]
        if not last:
            allowed = [sorts.joined if self._is_joined else sorts.spaced]
            allowed += [sorts.commas] if self._may_pause else []
        elif last.isalnum():
            allowed = list(sorts)
        else:
            allowed = [sorts.joined if last == "-" else sorts.spaced]
        tokens, choices = np.concatenate(allowed), np.zeros_like(probabilities)
        choices[tokens] = probabilities[tokens]
        choices[self._borrowed] *= _BORROWED
        choices[self._echoes(path)] = 0
        choices[sorts.stops] *= urge_to_stop(len(path.text.split()))
        return choices

    def _echoes(self, path: _Draft) -> list[int]:
        """The tokens that would copy a run, once the ending has begun."""
        if len(path.tokens) < _ECHO - 1:
            return []
        line, run = [*self._read, *path.tokens], list(path.tokens[1 - _ECHO :])
        copies = (line[at] for at in range(len(run), len(line)) if line[at - len(run) : at] == run)
        return [token for token in copies if token not in self._sorts.stops]

    def _ends_badly(self, text: str) -> bool:
        """Whether its last word, or a part of that, may not be written."""
        words = [fold(word) for word in _WORD.findall(text)[-1:]]
        forms = [form for word in words for form in (word, *re.split("['-]", word))]
        return any(form in self._blocked or is_offensive(form) for form in forms)

    def _finished(self, path: _Draft) -> str | None:
        words = path.text.split()
        if len(words) > self._drawing.length:
            return self._written(path.text[: path.text.rindex(words[-1])].rstrip(), "...")
        if path.text[-1] in ".?!" and is_sentence_over(self._prompt.rstrip(" \t") + path.text):
            return self._written(path.text[:-1], path.text[-1])
        return None

    def _written(self, text: str, stop: str) -> str:
        return self._start.continued(text).ended(stop).text
