"""What lasts about the writer: their words, blocked words, confusion sets and learned text."""

from __future__ import annotations

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import lm
from corpora.profile import wordlists
from corpora.profile.journal import Journal
from corpora.profile.wordlists import WordList
from corpora.storage.home import config_dir, data_dir
from corpora.storage.saving import ChangedOnDisk, save
from lm.base.errors import ForetypeError
from lm.base.files import PRIVATE
from lm.text.chunks import fold

MAX_WORD = 100
_PLACEHOLDER = r"<\w+>"  # stands in a run for a number, or a word that was not kept
_SECTIONS = ("[words]", "[blocked]", "[confusions]", "[learned]")


class Profile:
    """Always read from disk, so that editors see each other's changes.

    A private profile reads and never writes. `notices` collects what the user should be told;
    each is also a warning.
    """

    def __init__(self, private: bool = False) -> None:
        self.private = private
        self.notices: list[str] = []
        folder = config_dir()
        self._words = WordList(folder / "words.txt", "My words, one a line.")
        self._blocked = WordList(folder / "blocked.txt", "Words never to suggest, one a line.")
        self._confusions = WordList(folder / "confusions.txt", "Words I mix up, one set a line.")
        self._journal = Journal(data_dir() / "learned.sqlite", self._notify)

    @property
    def learning(self) -> bool | None:
        """Whether the user wants their typing learned; None if they were never asked."""
        return self._journal.learning()

    def set_learning(self, on: bool) -> None:
        if not self.private:
            self._journal.set_learning(on)

    def record(self, runs: Iterable[str]) -> None:
        """Store runs from `Assistant.learnable`, if learning is on."""
        if not self.private and (runs := list(runs)) and self.learning:
            self._journal.append(runs)

    def count_uses(self, uses: Mapping[str, int]) -> dict[str, int]:
        """Add to the stored uses of strange words, if learning is on, and give their totals."""
        return self._journal.count_uses(uses) if uses and not self.private and self.learning else {}

    def runs(self) -> list[str]:
        return self._journal.runs()

    def words(self) -> list[str]:
        return self._words.read()

    def blocked(self) -> list[str]:
        return self._blocked.read()

    def confusions(self) -> list[list[str]]:
        return [words for line in self._confusions.read() if len(words := _split_set(line)) > 1]

    def learned_words(self) -> Counter[str]:
        """How often each word was learned, under its commonest spelling."""
        text = re.sub(_PLACEHOLDER, " ", "\n".join(self.runs()))
        forms = Counter(re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)*", text))
        usual: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for form, count in forms.most_common():
            counts[usual.setdefault(fold(form), form)] += count
        return counts

    def add(self, words: Iterable[str]) -> None:
        """Put words among "my words": they are suggested, and never flagged."""
        self._move(_valid(words), to=self._words, off=[self._blocked])

    def block(self, words: Iterable[str]) -> None:
        """Never suggest or generate these words."""
        self._move(_valid(words), to=self._blocked, off=[self._words])

    def add_confusions(self, sets: Iterable[Iterable[str]]) -> None:
        """Have the checker weigh the words of each set against each other."""
        self._move([" ".join(_valid_set(words)) for words in sets], to=self._confusions, off=[])

    def forget(self, words: Iterable[str]) -> None:
        """Take words off both lists, and cut them out of the learned text."""
        words = _valid(words)
        if self.private or not words:
            return
        self._move(words, to=None, off=[self._words, self._blocked])
        forms = set(map(fold, words))
        self._journal.forget(forms, _cutter(forms))

    def forget_learned(self) -> None:
        """Erase all learned text. The lists stay."""
        if not self.private:
            self._journal.forget_all()

    def export(self) -> str:
        """Everything, as text that `import_` reads."""
        lines = [wordlists.HEADER]
        parts = self.words(), self.blocked(), self._confusions.read(), self.runs()
        for heading, part in zip(_SECTIONS, parts, strict=True):
            lines += ["", heading, *part]
        return "\n".join(lines) + "\n"

    def export_to(self, path: str | Path, force: bool = False) -> None:
        """Write `export` to a file. Without `force`, only an earlier export is written over."""
        path = Path(path)
        if not force and path.is_file() and not _is_export(path):
            raise ChangedOnDisk(f"{path} exists, and is not an export of your words")
        data = self.export().encode()
        if not path.exists():
            path.touch(PRIVATE)
        save(path, data)

    def import_(self, text: str, name: str = "the list") -> None:
        """Merge in an export, or a plain list of words. Doing it twice changes nothing more."""
        parts: dict[str, list[str]] = {heading: [] for heading in _SECTIONS}
        part = parts["[words]"]
        if not (lines := wordlists.entries(text, name)):
            raise ForetypeError(f"{name}: no words")
        for line in lines:
            if line.lower() in parts:
                part = parts[line.lower()]
            else:
                part.append(line)
        try:  # all is checked before anything is written
            words, blocked = _valid(parts["[words]"]), _valid(parts["[blocked]"])
            sets = [_valid_set(_split_set(line)) for line in parts["[confusions]"]]
        except ForetypeError as error:
            raise ForetypeError(f"{name}: {error}") from None
        self.add(words)
        self.block(blocked)
        self.add_confusions(sets)
        new_runs = Counter(parts["[learned]"]) - Counter(self.runs())
        if new_runs and not self.private:
            self._journal.append(new_runs.elements())

    def assistant(self, model: lm.LanguageModel, learned: bool = True) -> lm.Assistant:
        """An assistant that knows this writer. Without `learned`, it knows only their lists."""
        assistant = lm.Assistant(
            model,
            words=self.words(),
            blocked=self.blocked(),
            confusions=self.confusions(),
            count_uses=self.count_uses,
        )
        if learned and (runs := self.runs()):
            assistant.remember(runs)
        return assistant

    def _move(self, entries: list[str], to: WordList | None, off: list[WordList]) -> None:
        if self.private or not entries:
            return
        folded = set(map(fold, entries))

        def change(_: object) -> None:
            if to:
                to.add(entries)
            for other in off:
                other.remove(lambda entry: fold(entry) in folded)

        self._journal.locked(change)  # its lock guards the lists too

    def _notify(self, notice: str) -> None:
        self.notices.append(notice)
        warnings.warn(notice, stacklevel=1)


def _is_export(path: Path) -> bool:
    """An empty file will do too, such as one from `mktemp`."""
    with path.open("rb") as file:
        start = file.read(100).split()
    return not start or start[:6] == f"{wordlists.HEADER} {_SECTIONS[0]}".encode().split()


def _cutter(forms: set[str]) -> Callable[[str], list[str]]:
    """A function from a run to its pieces that have none of the words."""
    from lm.writing.learning import without_words

    # The tokeniser splits some words, as at a hyphen. A piece that has one goes whole.
    still_there = re.compile(rf"(?<![\w'<])({'|'.join(map(re.escape, forms))})(?!'?\w)").search

    def pieces(run: str) -> list[str]:
        if not any(map(fold(run).__contains__, forms)):
            return [run]
        return [piece for piece in without_words([run], forms) if not still_there(fold(piece))]

    return pieces


def _split_set(line: str) -> list[str]:
    return line.replace(",", " ").split()


def _valid(words: Iterable[str]) -> list[str]:
    words = [unicodedata.normalize("NFC", word.strip()) for word in words]
    for word in words:
        if len(word) > MAX_WORD:
            raise ForetypeError(f"'{word[:20]}…' is longer than {MAX_WORD} characters")
        if not re.fullmatch(r"['’]?\w\S*", word) or not word.isprintable():
            raise ForetypeError(f"'{word}' is not a single word")
    return words


def _valid_set(words: Iterable[str]) -> list[str]:
    words = list(dict.fromkeys(_valid(words)))
    if len(words) < 2:
        raise ForetypeError(f"a confusion set needs two words or more, not '{' '.join(words)}'")
    return words
