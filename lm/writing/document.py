"""One text that is being written or checked."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from lm.text.chunks import LONGEST_WORD, fold
from lm.text.markup import Prose
from lm.writing.knowledge import Knowledge
from lm.writing.prediction.lead import Lead, Place, unfinished_word
from lm.writing.prediction.suggestion import Suggestion
from lm.writing.proof import Conventions, Proof
from lm.writing.spelling.issues import Alternative, Issue

if TYPE_CHECKING:
    from lm.writing.generation.search import Continuation
    from lm.writing.prediction.survey import Survey
    from lm.writing.predictor import Predictor

_NEXT_WORD = re.compile(r"[ \t]*([^\W\d_]+(?:['’][^\W\d_]+)*)")
_NAME_BEGUN = re.compile(r"(?<![\w/@\\])[^\W\d]\w+\Z")
_OPEN_CODE = "`~="  # what inline code begins with
_REACH = 500_000
_NAMES_SHARE = 0.25  # of the probability, when words are on offer too
# Set by trial: the chance that letters which begin no word are all of a misspelt one.
_WHOLE_PER_LETTER, _MOST_WHOLE = 0.08, 0.75


class Document:
    """`Assistant.document` makes one. Offsets are into `text`, markup and all.

    A document belongs to one thread. What is slow can be done on another: `surveyor`,
    `generator`, and the proof's `examination` and `inquiry` each give a function that changes
    nothing of the document's, and whose result is then handed back.
    """

    def __init__(
        self,
        knowledge: Callable[[], Knowledge],
        prose: Prose,
        conventions: Conventions | None = None,
        waits: bool = True,
    ) -> None:
        """Unless it `waits` for the neural member, `predictor.homework` has that member's work."""
        self._knowledge, self.prose, self._waits = knowledge, prose, waits
        self._conventions = conventions or Conventions()
        self._lead = Lead()
        self._proof: Proof | None = None
        self._predictor: Predictor | None = None
        self.survey: Survey | None = None
        """Without one, suggestions draw on all the prose before the cursor, and on no more."""

    @property
    def text(self) -> str:
        return self.prose.source

    @property
    def kind(self) -> str:
        return self.prose.kind

    def edit(self, start: int, end: int, inserted: str) -> None:
        """Put `inserted` in the place of `text[start:end]`."""
        if not 0 <= start <= end <= len(self.text):
            raise IndexError(f"{start}:{end} is not within a text of {len(self.text)} characters")
        text, new_end = self.text[:start] + inserted + self.text[end:], start + len(inserted)
        self.prose = self.prose.edited(text, start, end, new_end)
        self._lead.forget_from(self.prose.changed[0])
        if self._proof:
            self._proof.edit(self.prose, start, end, new_end)

    # Spelling

    @property
    def proof(self) -> Proof:
        """The issues as far as they are known, for a front end that checks a part at a time."""
        checker = self._knowledge().checker
        if self._proof is None:
            self._proof = Proof(self.prose, checker, self._conventions)
        elif self._proof.checker is not checker:
            self._proof.start_over(checker)
        return self._proof

    @property
    def conventions(self) -> Conventions:
        return self._conventions

    @conventions.setter
    def conventions(self, conventions: Conventions) -> None:
        self._conventions = conventions
        if self._proof:
            self._proof.hold_to(conventions)

    @property
    def tally(self) -> Counter[str]:
        """What the text has to tell the other files of its folder, as their `terms`."""
        return self._examined().tally

    @property
    def terms(self) -> Mapping[str, int] | None:
        return self._conventions.terms

    @terms.setter
    def terms(self, terms: Mapping[str, int] | None) -> None:
        self.conventions = self._conventions._replace(terms=terms)

    def check(self) -> list[Issue]:
        """Every issue, in order. Only what has changed since the last call is examined."""
        return self._examined().issues(0, len(self.text))

    def alternatives(self, offset: int) -> list[Alternative]:
        """What the word at `offset` could be, itself among them. Best first."""
        return self._examined().inquiry(offset)()

    def ignore(self, issue: Issue) -> None:
        """Report neither this issue nor its like again."""
        ignored = self._conventions.ignored | {self.proof.identity(issue)}
        self.conventions = self._conventions._replace(ignored=ignored)

    def _examined(self) -> Proof:
        proof = self.proof
        if examine := proof.examination(0, len(self.text), inf):
            proof.record(examine())
        return proof

    # Suggestions

    @property
    def predictor(self) -> "Predictor":
        knowledge, old = self._knowledge(), self._predictor
        if old is None or old.knowledge is not knowledge:
            from lm.writing.predictor import Predictor  # checking starts sooner so

            self._predictor = old = Predictor(knowledge, old, self._waits)
        old.whole = self.survey.memory if self.survey and self.survey.words is old.words else None
        return old

    @property
    def is_surveyed(self) -> bool:
        """A survey serves only the model and the learned text that it was made with."""
        return self.predictor.whole is not None

    def surveyor(self, offset: int, reach: int = _REACH) -> Callable[[], "Survey"]:
        """The work of making a `survey` of `reach` characters on each side, for any thread."""
        from lm.writing.prediction.survey import Survey

        return partial(Survey.of, self.prose, offset, reach, self.predictor.words)

    def rest(self) -> None:
        """Free the megabytes that suggesting keeps. They are worked out again when needed."""
        self._predictor = self.survey = None

    def place(self, offset: int, gap: str = "") -> Place:
        """`gap` is a space that is yet to be typed there."""
        text = self.text
        typed = "" if gap else unfinished_word(text, offset)
        head = self._lead.to(self.prose, offset - len(typed), windowed=self.survey is not None)
        following = _NEXT_WORD.match(text, offset, offset + LONGEST_WORD)
        return Place(
            None if head is None else head + gap,
            typed,
            self.kind,
            following[1] if following else "",
        )

    def suggest(self, offset: int, k: int = 5, gap: str = "") -> list[Suggestion]:
        """The next words at `offset`, or the completions of the word before it. Best first."""
        place = self.place(offset, gap)
        words, typed = self.predictor.suggest(place, k), fold(place.typed)
        if not any(fold(each.word).startswith(typed) for each in words):
            is_whole = min(len(typed) * _WHOLE_PER_LETTER, _MOST_WHOLE)
            words = _blended(words, self.predictor.fixes(place, k), is_whole)[:k]
        if names := [] if gap else self._names(offset)[: max(k // 2, k - len(words))]:
            words = [each for each in words if fold(each.word) != typed][: k - len(names)]
        return _blended(words, names, _NAMES_SHARE)

    def phrase(self, offset: int, gap: str = "") -> Suggestion | None:
        """Two or more words, if the model is confident of them all."""
        return self.predictor.phrase(self.place(offset, gap))

    def _names(self, offset: int) -> list[Suggestion]:
        """Identifiers and names from the document's code, diff or quoted mail."""
        text = self.text
        begun = _NAME_BEGUN.search(text[max(0, offset - LONGEST_WORD) : offset])
        if not (begun and self.survey and (found := self.survey.names.starting(begun[0]))):
            return []
        start = offset - len(begun[0])
        start -= text[start - 1 : start] in _OPEN_CODE and start > 0
        if self.prose.before(start) is None:
            return []
        total = sum(uses for _, uses in found)
        return [Suggestion(name, uses / total, len(begun[0])) for name, uses in found]

    # Generation

    def generate(self, offset: int, seed: int | None = None, **settings: Any) -> str:
        """What would finish the sentence at `offset`. `lm.generate` lists the settings."""
        return self.generator(offset, seed, **settings)()

    def generator(self, offset: int, seed: int | None = None, **settings: Any) -> Callable[[], str]:
        """The work of `generate`, for the thread that does the predictor's `homework`."""
        from lm.writing.generation.finishing import finish
        from lm.writing.generation.fluent import Footing

        prompt, predictor = self._prompt(offset), self.predictor
        model, banned = predictor.outlook(prompt)
        if foresight := predictor.foresight(self.kind):
            settings["footing"] = lambda: Footing(*foresight.footing(prompt))
        blocked = predictor.knowledge.lists.blocked
        return partial(finish, model, prompt, seed, banned=banned, blocked=blocked, **settings)

    def continuations(self, offset: int, n: int = 5, **settings: Any) -> list["Continuation"]:
        """The `n` most probable ways to finish the sentence."""
        from lm.writing.generation.search import continuations

        prompt = self._prompt(offset)
        _, banned = self.predictor.outlook(prompt)
        model = self._knowledge().expertise.mixture
        return continuations(model, prompt, n, banned=banned, **settings)

    def _prompt(self, offset: int) -> str:
        head, typed, *_ = self.place(offset)
        if head is None:  # it was asked for outside prose, so the line is all there is to go by
            return self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        return head + typed


def _blended(words: list[Suggestion], others: list[Suggestion], share: float) -> list[Suggestion]:
    """Best first, with that `share` for the others. A word in both is written as they have it."""
    if not (words and others):
        return words or others
    blend: dict[str, Suggestion] = {}
    for found, weight in ((words, 1 - share), (others, share)):
        for each in found:
            so_far = blend[form].probability if (form := fold(each.word)) in blend else 0
            blend[form] = each._replace(probability=so_far + each.probability * weight)
    return sorted(blend.values(), key=lambda each: -each.probability)
