"""Everything that a writer asks of a model: suggestions, spelling, and text."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from lm.base.errors import ForetypeError
from lm.models.language_model import LanguageModel
from lm.text.chunks import fold
from lm.text.markup import Prose, read
from lm.writing.document import Document
from lm.writing.knowledge import NEURAL_WEIGHT, Expertise, Knowledge, Lists
from lm.writing.prediction.lead import TextSoFar
from lm.writing.prediction.suggestion import Suggestion
from lm.writing.proof import Conventions
from lm.writing.spelling.issues import Alternative, Issue, apply_fixes

if TYPE_CHECKING:
    from lm.neural import Transformer
    from lm.writing.generation.search import Continuation
    from lm.writing.learning.sieve import CountUses, Sieve
    from lm.writing.predictor import Predictor


class Assistant:
    """What all of a writer's documents share. It reads and writes no files.

    `words` are the user's own; `blocked` ones are never offered. A `kind` is one of
    `lm.text.markup.KINDS`, and without one the text is looked at for a guess. With a `neural`
    member, every call waits for it.

    Any thread may check, and may make a `document` of its own. `suggest`, `phrase` and the methods
    that change what it knows are for one thread at a time.
    """

    def __init__(
        self,
        model: LanguageModel,
        *,
        words: Iterable[str] = (),
        blocked: Iterable[str] = (),
        confusions: Iterable[Iterable[str]] = (),
        neural: "Transformer | None" = None,
        neural_weight: float = NEURAL_WEIGHT,
        count_uses: "CountUses | None" = None,
    ) -> None:
        if not 0 <= neural_weight < 1:
            raise ForetypeError("the neural member's weight must be at least 0, and below 1")
        expertise = Expertise(model, confusions)
        lists = Lists({fold(word): word for word in words}, frozenset(map(fold, blocked)))
        self.knowledge = Knowledge(
            expertise, lists, expertise.nothing_learned(), neural, neural_weight
        )
        self._count_uses = count_uses
        self._runs: list[str] = []
        self._so_far = TextSoFar()
        self._predictor: Predictor | None = None

    @property
    def model(self) -> LanguageModel:
        return self.knowledge.expertise.model

    @model.setter
    def model(self, model: LanguageModel) -> None:
        """The lists and what was learned carry over."""
        self.knowledge = self.knowledge_of(model)

    def knowledge_of(self, model: LanguageModel) -> Knowledge:
        """What `knowledge` would be with another model. It can be warmed up, and then put in."""
        now = self.knowledge
        expertise = Expertise(model, now.expertise.confusions)
        same_ids = expertise.mixture.vocabulary is now.learned.words.vocabulary
        learned = now.learned if same_ids else expertise.nothing_learned().plus(self._runs)
        return now.but(expertise=expertise, learned=learned)

    def document(
        self,
        text: str | Prose = "",
        kind: str | None = None,
        *,
        comment: str = "#",
        dialect: str | None = None,
        words: Iterable[str] = (),
        neural: bool = True,
    ) -> Document:
        """A text to edit and ask about. `comment` is git's; `words` are right in this text."""
        prose = read(text, kind, comment=comment) if isinstance(text, str) else text
        return Document(
            lambda: self.knowledge if neural else self.knowledge.without_neural,
            prose,
            Conventions(dialect, tuple(words)),
        )

    def suggest(self, text: str, k: int = 5, kind: str | None = None) -> list[Suggestion]:
        """The next words after `text`, or its last word's completions. Best first."""
        return self._ready().suggest(self._so_far.place(text, kind), k)

    def phrase(self, text: str, kind: str | None = None) -> Suggestion | None:
        """Two or more words, if the model is confident of them all."""
        return self._ready().phrase(self._so_far.place(text, kind))

    def _ready(self) -> "Predictor":
        if self._predictor is None or self._predictor.knowledge is not self.knowledge:
            self._predictor = self.document().predictor
        return self._predictor

    def check(self, text: str, kind: str | None = None) -> list[Issue]:
        return self.document(text, kind).check()

    def alternatives(self, text: str, offset: int, kind: str | None = None) -> list[Alternative]:
        """What the word at `offset` could be, itself among them. Best first."""
        return self.document(text, kind).alternatives(offset)

    def correct(self, text: str, kind: str | None = None) -> str:
        return apply_fixes(text, self.check(text, kind))

    def generate(self, prompt: str = "", seed: int | None = None, **settings: Any) -> str:
        """A continuation to the end of the sentence. `lm.generate` lists the settings."""
        return self.document(prompt).generate(len(prompt), seed, **settings)

    def continuations(self, prompt: str, n: int = 5, **settings: Any) -> list["Continuation"]:
        """The `n` most probable ways to finish the sentence."""
        return self.document(prompt).continuations(len(prompt), n, **settings)

    @cached_property
    def _sieve(self) -> "Sieve":
        from lm.writing.learning import Sieve

        return Sieve(self._count_uses)

    def learn(self, text: str, kind: str | None = None) -> None:
        """Learn the clean prose of a text, in memory."""
        self.remember(self.learnable(text, least_uses=1, kind=kind))

    def learnable(
        self,
        text: str | Prose,
        least_uses: int = 2,
        *,
        kind: str | None = None,
        spans: Sequence[tuple[int, int]] | None = None,
    ) -> list[str]:
        """The runs of a text, or of some `spans` of it, that are safe to store and `remember`."""
        checker = self.knowledge.without_neural.checker
        return self._sieve.learnable(text, checker, least_uses, kind, spans)

    def remember(self, runs: Iterable[str]) -> None:
        now, new = self.knowledge, list(runs)
        self._runs += new
        self.knowledge = now.but(learned=now.learned.plus(new))

    def add_words(self, words: Iterable[str]) -> None:
        (added, blocked), new = self.knowledge.lists, {fold(word): word for word in words}
        self.knowledge = self.knowledge.but(lists=Lists({**added, **new}, blocked - new.keys()))

    def block(self, words: Iterable[str]) -> None:
        added, blocked = self.knowledge.lists
        self.knowledge = self.knowledge.but(lists=Lists(added, blocked.union(map(fold, words))))

    def forget(self, words: Iterable[str]) -> None:
        """Unlearn some words, and take them off the added and blocked lists."""
        from lm.writing.learning import without_words

        now, forms = self.knowledge, set(map(fold, words))
        added = {form: word for form, word in now.lists.added.items() if form not in forms}
        self._runs = without_words(self._runs, forms)
        learned = now.expertise.nothing_learned().plus(self._runs)
        self.knowledge = now.but(lists=Lists(added, now.lists.blocked - forms), learned=learned)
