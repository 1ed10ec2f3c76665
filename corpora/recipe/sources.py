"""Everything that the recipe reads, and which part of it is held out for calibration."""

import pickle
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from corpora.recipe import chat, lexicon, software, texts
from corpora.recipe.packages import Packages
from corpora.recipe.sphinx import Listing, read_sphinx
from lm.base.files import atomic_write
from lm.text.vocabulary import Vocabulary

PUBLISHED = ("masc", "framenet", "wordnet", "speeches", "stories")
PROSE = (*PUBLISHED, "chat")
TECHNICAL = ("manuals", "commit_messages")
EDITED = (*PUBLISHED, "manuals")
_MODERN = 2e-7  # a word this common on the web is worth predicting, though no source uses it
_ONE_HELD_OUT_IN = {"masc": 5, "framenet": 10, "manuals": 15, "chat": 20}

Result = TypeVar("Result")


class Sources:
    """Each part is read at first use. The slow ones are kept in the folder `stages`."""

    def __init__(self, work: Path) -> None:
        self.packages = Packages(work)
        self.stages = work / "stages"
        self.stages.mkdir(exist_ok=True)

    def kept(self, name: str, make: Callable[[], Result]) -> Result:
        path = self.stages / f"{name}.pickle"
        if not path.exists():
            with atomic_write(path) as file:
                pickle.dump(make(), file)
        result: Result = pickle.loads(path.read_bytes())
        return result

    @cached_property
    def sphinx(self) -> Listing:
        return read_sphinx(self.pronunciations.with_name("en-us.lm.bin"))

    @property
    def pronunciations(self) -> Path:
        return self.packages.sphinx() / "pocketsphinx/model/en-us/cmudict-en-us.dict"

    @property
    def codespell(self) -> Path:
        return self.packages.pypi("codespell", "2.4.3")

    @cached_property
    def misspellings(self) -> list[tuple[str, str]]:
        return lexicon.read_misspellings(self.codespell)

    @cached_property
    def on_the_web(self) -> dict[str, float]:
        return lexicon.read_wordfreq(self.packages.pypi("wordfreq", "3.1.1"))

    @cached_property
    def scowl(self) -> lexicon.Scowl:
        listed = {typed for typed, _ in self.misspellings}
        return lexicon.read_scowl(self.packages.debian("scowl"), listed)

    @cached_property
    def misspelt(self) -> set[str]:
        return {typed for typed, _ in self.misspellings} | lexicon.without_apostrophes(self.scowl)

    @cached_property
    def terms(self) -> set[str]:
        """All that the term lists have, even those too like a slip to count as words."""
        return lexicon.read_terms(self.packages.term_lists(), self.packages.nltk() / "wordnet31")

    @cached_property
    def beyond(self) -> dict[str, float]:
        """The words that a list or the web vouches for, with their frequencies."""
        return self.kept(
            "attested",
            lambda: lexicon.attested_words(self.scowl, self.on_the_web, self.terms, self.misspelt),
        )

    @cached_property
    def vocabulary(self) -> Vocabulary:
        def choose() -> list[str]:
            documents = self.documents(*PUBLISHED, *TECHNICAL)
            modern = [word for word, share in self.beyond.items() if share > _MODERN]
            elsewhere = [*self.sphinx.words, *modern]
            return lexicon.choose_vocabulary(documents, elsewhere, self.scowl, self.misspelt).words

        return Vocabulary(self.kept("vocabulary", choose))

    def documents(self, *names: str, held_out: bool | None = None) -> list[str]:
        """All of some texts, or only the part that is, or isn't, held out."""
        return [
            document
            for name in names
            for number, document in enumerate(self._text(name))
            if held_out in (None, name in _ONE_HELD_OUT_IN and number % _ONE_HELD_OUT_IN[name] == 1)
        ]

    def _text(self, name: str) -> list[str]:
        def read() -> list[str]:
            if name == "chat":
                package = self.packages.chat()
                return chat.conversations(package, self.scowl, self.on_the_web, self.misspelt)
            if name in TECHNICAL:
                return list(getattr(software, name)(self.packages))
            return list(getattr(texts, name)(self.packages.nltk()))

        return self.kept(name, read)
