"""What all of a writer's documents share, as it stands at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from lm.models.language_model import LanguageModel
from lm.models.mixture import Mixture
from lm.writing.prediction.corpora import Corpora
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.tokening import Tokening
from lm.writing.prediction.words import Words

if TYPE_CHECKING:
    from lm.neural import Transformer
    from lm.writing.spelling.checker import Checker

NEURAL_WEIGHT = 0.8  # by keystroke savings, which vary by 0.2 points from 0.75 to 0.88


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
        self._tokening: Tokening | None = None

    @cached_property
    def corpora(self) -> Corpora:
        return Corpora(self.mixture)

    @cached_property
    def checker(self) -> "Checker":
        from lm.writing.spelling.checker import Checker  # suggestions start sooner without it

        return Checker(self.mixture, confusions=self.confusions)

    def tokening(self, transformer: "Transformer") -> Tokening:
        if not (self._tokening and self._tokening.transformer is transformer):
            self._tokening = Tokening(transformer, self.corpora)
        return self._tokening

    def nothing_learned(self) -> Learned:
        return Learned(Words(self.mixture.vocabulary), Memory())


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Any thread may read it. To change anything, the assistant puts another in its place."""

    expertise: Expertise
    lists: Lists
    learned: Learned
    neural: "Transformer | None" = None
    neural_weight: float = NEURAL_WEIGHT
    # A checker remembers sentences, so it is kept for as long as the model and the lists are.
    _checkers: dict[object, "Checker"] = field(default_factory=dict)

    def but(self, **changes: Any) -> "Knowledge":
        are_outdated = "expertise" in changes or "lists" in changes
        return replace(self, **changes, _checkers={} if are_outdated else self._checkers)

    @cached_property
    def without_neural(self) -> "Knowledge":
        return self.but(neural=None) if self.neural else self

    @cached_property
    def neural_share(self) -> float:
        """It speaks for general English, so it counts as far as that is what was chosen."""
        return self.neural_weight * self.expertise.corpora.generality if self.neural else 0

    @property
    def checker(self) -> "Checker":
        """It has the transformer's second opinion, wherever that has a share in suggestions."""
        checkers, neural = self._checkers, self.neural if self.neural_share else None
        if None not in checkers:
            checkers[None] = self.expertise.checker.with_lists(
                self.lists.added.values(), self.lists.blocked
            )
        if neural and neural not in checkers:
            from lm.writing.spelling.second_opinion import seconded

            checkers[neural] = seconded(checkers[None], neural)
        return checkers[neural]

    def warm_up(self) -> None:
        """Do now the work that the first suggestion and the first check would wait for."""
        self.expertise.corpora.warm_up()
        self.checker.warm_up()
        if self.neural and self.neural_share:
            self.expertise.tokening(self.neural).warm_up()


def _as_prose(model: LanguageModel) -> Mixture:
    if isinstance(model, Mixture) and model.tokenize == "prose":
        return model
    return Mixture([model], tokenize="prose")
