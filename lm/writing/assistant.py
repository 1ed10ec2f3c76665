"""Everything that a writer asks of a model: suggestions, spelling, and text."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lm.base.arrays import Ints
from lm.models.language_model import LanguageModel
from lm.models.mixture import Mixture
from lm.text.chunks import fold
from lm.writing.learning import Sieve, without_words
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.predictor import Predictor, Suggestion
from lm.writing.spelling.issues import Alternative, Issue, apply_fixes

if TYPE_CHECKING:
    from lm.writing.generation.search import Continuation
    from lm.writing.spelling.checker import Checker

# Left to itself, a smoothed model backs off so often that it rambles.
_READABLE: dict[str, Any] = {"temperature": 0.8, "boost": 10}
_NO_WORDS = tuple("bcdefghjklmnpqrstuvwxyz")  # letters that are no words of English


class Assistant:
    """Reads and writes no files. `words` are the user's own; `blocked` ones are never offered."""

    def __init__(
        self,
        model: LanguageModel,
        *,
        words: Iterable[str] = (),
        blocked: Iterable[str] = (),
        confusions: Iterable[Iterable[str]] = (),
    ) -> None:
        self._added = {fold(word): word for word in words}
        self._blocked = set(map(fold, blocked))
        self._confusions = [list(each) for each in confusions]
        self._sieve = Sieve()
        self._runs: list[str] = []
        self._document: str | None = None
        self.model = model

    @property
    def model(self) -> LanguageModel:
        return self._model

    @model.setter
    def model(self, model: LanguageModel) -> None:
        """What was learned, and the document, carry over."""
        mixture = _as_prose(model)
        before = self.__dict__.get("_predictor")
        predictor = Predictor(mixture, self._is_slip, before)
        if not before or predictor.words is not before.words:
            words, document = predictor.words, self._document
            predictor.set_memories(
                Memory().with_text(self._runs, words) if self._runs else Memory(),
                None if document is None else Memory().with_text(document, words),
            )
        self._model, self._mixture, self._predictor = model, mixture, predictor
        self._lists_changed()

    @cached_property
    def _checker(self) -> "Checker":
        from lm.writing.spelling.checker import Checker  # suggestions start sooner without it

        return Checker(self._mixture, self._added, self._blocked, self._confusions)

    def _is_slip(self, form: str, is_name: bool) -> bool:
        return self._checker.has_close_fix(form, is_name=is_name)

    def warm_up(self) -> None:
        """Do now the work that the first suggestion and the first check would wait for."""
        self._checker.dictionary.warm_up()

    def suggest(self, text: str, k: int = 5) -> list[Suggestion]:
        """The next words after `text`, or its last word's completions. Best first."""
        return self._predictor.suggest(text, k)

    def phrase(self, text: str) -> Suggestion | None:
        """Two or more words, if the model is confident of them all."""
        return self._predictor.phrase(text)

    def check(self, text: str) -> list[Issue]:
        return self._checker.check(text, self._uses)

    def alternatives(self, text: str, offset: int) -> list[Alternative]:
        """What the word at `offset` could be, itself among them. Best first."""
        return self._checker.alternatives(text, offset, self._uses)

    def correct(self, text: str) -> str:
        return apply_fixes(text, self.check(text))

    def generate(self, prompt: str = "", seed: int | None = None, **settings: Any) -> str:
        """A continuation to the end of the sentence. `lm.generate` lists the settings."""
        from lm.writing.generation.search import generate

        banned = self._banned(prompt)
        model = self._mixture.reweighted(self._predictor.weights)
        return generate(model, prompt, seed, banned=banned, **_READABLE | settings)

    def continuations(self, prompt: str, n: int = 5, **settings: Any) -> list["Continuation"]:
        """The `n` most probable ways to finish the sentence."""
        from lm.writing.generation.search import continuations

        return continuations(self._mixture, prompt, n, banned=self._banned(prompt), **settings)

    def follow(self, document: str) -> None:
        """Take in the whole document, so that other calls need be given only the part at hand."""
        predictor, self._document = self._predictor, document
        memory = Memory().with_text(document, predictor.words)
        predictor.set_memories(predictor.learned, memory)

    def learn(self, text: str) -> None:
        """Learn the clean prose of a text, in memory."""
        self.remember(self.learnable(text, least_uses=1))

    def learnable(self, text: str, least_uses: int = 2) -> list[str]:
        """The runs of a text that are safe to store and `remember` later."""
        return self._sieve.learnable(text, self._checker, least_uses)

    def remember(self, runs: Iterable[str]) -> None:
        predictor, new = self._predictor, list(runs)
        if new:
            self._runs += new
            predictor.set_memories(
                predictor.learned.with_text(new, predictor.words), predictor.document
            )

    def add_words(self, words: Iterable[str]) -> None:
        new = {fold(word): word for word in words}
        self._added |= new
        self._blocked -= new.keys()
        self._lists_changed()

    def block(self, words: Iterable[str]) -> None:
        self._blocked.update(map(fold, words))
        self._lists_changed()

    def forget(self, words: Iterable[str]) -> None:
        """Unlearn some words, and take them off the added and blocked lists."""
        forms, predictor = set(map(fold, words)), self._predictor
        self._added = {form: word for form, word in self._added.items() if form not in forms}
        self._blocked -= forms
        self._runs = without_words(self._runs, forms)
        predictor.set_memories(Memory().with_text(self._runs, predictor.words), predictor.document)
        self._lists_changed()

    def _lists_changed(self) -> None:
        self._predictor.set_lists(self._added.values(), self._blocked)
        checker = self.__dict__.pop("_checker", None)
        if checker and checker.dictionary.model is self._mixture:
            checker.set_lists(self._added, self._blocked)
            self._checker = checker

    def _uses(self, form: str) -> int:
        return self._predictor.uses(form)

    def _banned(self, prompt: str) -> Ints:
        self._predictor.suggest(f"{prompt} ", 1)  # so that it knows which words the writer has used
        banned = self._predictor.banned()
        vocabulary = self._mixture.vocabulary
        letters = vocabulary.ids(_NO_WORDS if self._mixture.language else ())
        return np.append(banned[banned < len(vocabulary)], letters)


def _as_prose(model: LanguageModel) -> Mixture:
    if isinstance(model, Mixture) and model.tokenize == "prose":
        return model
    return Mixture([model], tokenize="prose")
