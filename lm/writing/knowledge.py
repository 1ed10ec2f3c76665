"""What all of a writer's documents share, as it stands at one moment."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from lm.models.language_model import LanguageModel
from lm.models.mixture import Mixture
from lm.writing.prediction.corpora import Corpora
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.words import Words

if TYPE_CHECKING:
    from lm.writing.spelling.checker import Checker


class Lists(NamedTuple):
    added: Mapping[str, str]  # each folded form, and the word as the writer gave it
    blocked: frozenset[str]


class Learned(NamedTuple):
    """Learned text, counted."""

    words: Words
    memory: Memory

    def plus(self, runs: list[str]) -> "Learned":
        if not runs:
            return self
        words = self.words.copy()
        return Learned(words, self.memory.with_text(runs, words))


class Expertise:
    """What is worked out from a model alone. Each part waits until it is first needed."""

    def __init__(self, model: LanguageModel, confusions: Iterable[Iterable[str]]) -> None:
        self.model, self.confusions = model, [list(each) for each in confusions]
        self.mixture = _as_prose(model)

    @cached_property
    def corpora(self) -> Corpora:
        return Corpora(self.mixture)

    @cached_property
    def checker(self) -> "Checker":
        from lm.writing.spelling.checker import Checker  # suggestions start sooner without it

        return Checker(self.mixture, confusions=self.confusions)

    def nothing_learned(self) -> Learned:
        return Learned(Words(self.mixture.vocabulary), Memory())


class Knowledge:
    """Never changed once made, so any thread may read it. The assistant swaps in the next."""

    def __init__(self, expertise: Expertise, lists: Lists, learned: Learned) -> None:
        self.expertise, self.lists, self.learned = expertise, lists, learned

    @cached_property
    def checker(self) -> "Checker":
        return self.expertise.checker.with_lists(*self.lists)

    def with_lists(self, lists: Lists) -> "Knowledge":
        return Knowledge(self.expertise, lists, self.learned)

    def with_learned(self, learned: Learned) -> "Knowledge":
        other = copy(self)  # with the checker, and all that it remembers
        other.learned = learned
        return other

    def warm_up(self) -> None:
        """Do now the work that the first suggestion and the first check would wait for."""
        self.expertise.corpora.warm_up()
        self.checker.warm_up()


def _as_prose(model: LanguageModel) -> Mixture:
    if isinstance(model, Mixture) and model.tokenize == "prose":
        return model
    return Mixture([model], tokenize="prose")
