"""Everything that the recipe reads, and which part of it is held out for calibration."""

from functools import cached_property

from corpora.recipe import lexicon, texts
from corpora.recipe.packages import Packages
from corpora.recipe.sphinx import read_sphinx
from lm.text.vocabulary import Vocabulary

PROSE = ("masc", "framenet", "wordnet", "product_reviews", "film_reviews", "speeches", "stories")
TECHNICAL = ("manuals", "commit_messages")
EDITED = ("masc", "framenet", "wordnet", "speeches", "stories", "manuals")
_MODERN = 2e-7  # a word this common on the web is worth predicting, though no source uses it
_ONE_HELD_OUT_IN = {"masc": 5, "framenet": 10, "manuals": 15}


class Sources:
    def __init__(self, packages: Packages) -> None:
        nltk = packages.nltk()
        self._texts: dict[str, list[str]] = {
            name: getattr(texts, name)(nltk) for name in (*PROSE, "austen", "shakespeare")
        }
        self._texts["manuals"] = texts.manuals(packages)
        self._texts["commit_messages"] = texts.commit_messages(packages)
        sphinx = packages.sphinx() / "pocketsphinx/model/en-us"
        self.sphinx = read_sphinx(sphinx / "en-us.lm.bin")
        self.pronunciations = sphinx / "cmudict-en-us.dict"
        self.misspellings = lexicon.read_misspellings(packages.pypi("codespell", "2.4.3"))
        self.on_the_web = lexicon.read_wordfreq(packages.pypi("wordfreq", "3.1.1"))
        listed = {typed for typed, _ in self.misspellings}
        self.scowl = lexicon.read_scowl(packages.debian("scowl"), listed)
        self.misspelt = listed | lexicon.without_apostrophes(self.scowl)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        documents = self.documents(*PROSE, *TECHNICAL)
        elsewhere = [
            *self.sphinx.words,
            *(w for w, share in self.beyond.items() if share > _MODERN),
        ]
        return lexicon.choose_vocabulary(documents, elsewhere, self.scowl, self.misspelt)

    @cached_property
    def beyond(self) -> dict[str, float]:
        """The words that the dictionary or the web vouches for, with their frequencies."""
        return lexicon.attested_words(self.scowl, self.on_the_web, self.misspelt)

    def documents(self, *names: str, held_out: bool | None = None) -> list[str]:
        """All of some texts, or only the part that is, or isn't, held out."""
        return [
            document
            for name in names
            for number, document in enumerate(self._texts[name])
            if held_out in (None, name in _ONE_HELD_OUT_IN and number % _ONE_HELD_OUT_IN[name] == 1)
        ]
