"""The model's vocabulary, and after it the words that only the writer has used."""

from threading import Lock

from lm.base.arrays import Ints
from lm.text.chunks import is_word
from lm.text.vocabulary import UNKNOWN, Vocabulary, starting


class Words:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.known = len(vocabulary)  # ids from here up are the writer's
        self._novel: list[str] = []
        self._novel_id: dict[str, int] = {}
        self._sorted: list[str] = []
        self._adding = Lock()  # a survey may be made on another thread

    def copy(self) -> "Words":
        """The same ids, to which a document can add words that no other will see."""
        other = Words(self.vocabulary)
        other._novel, other._novel_id = self._novel.copy(), self._novel_id.copy()
        other._sorted = self._sorted
        return other

    def __len__(self) -> int:
        return self.known + len(self._novel)

    def __getitem__(self, word: int) -> str:
        return self.vocabulary.words[word] if word < self.known else self._novel[word - self.known]

    def id(self, form: str) -> int:
        """The word's id, which is new if the word is."""
        return self.vocabulary.id(form) or self._add(form)

    def find(self, form: str) -> int:
        """The word's id, or UNKNOWN."""
        return self._novel_id.get(form) or self.vocabulary.id(form)

    def ids(self, forms: list[str]) -> Ints:
        ids = self.vocabulary.ids(forms)
        for at in (ids == UNKNOWN).nonzero()[0].tolist():
            ids[at] = self._add(forms[at])
        return ids

    def _add(self, form: str) -> int:
        if not is_word(form):
            return UNKNOWN
        with self._adding:
            if form not in self._novel_id:
                self._novel_id[form] = len(self)
                self._novel.append(form)
            return self._novel_id[form]

    def novel_starting(self, prefix: str, below: int) -> list[int]:
        """The writer's words that begin so, of those whose ids are `below` some number."""
        forms = self._sorted
        if len(self._novel) != len(forms):
            forms = self._sorted = sorted(forms + self._novel[len(forms) :])
        found = map(self._novel_id.__getitem__, forms[starting(forms, prefix)])
        return [word for word in found if word < below]
