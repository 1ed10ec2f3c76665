"""The models that come with Foretype. `recipe/` builds them; docs/corpora.md credits them."""

from functools import cache
from pathlib import Path
from typing import TypeVar

from lm.english.language_file import English
from lm.models.language_model import LanguageModel
from lm.models.loading import load
from lm.models.mixture import Mixture
from lm.models.model import Model
from lm.ngrams.formats import MODEL_SUFFIX

FOLDER = Path(__file__).with_name("bundled")
ENGLISH = "english.ftl"
BUNDLED = {
    "everyday": "Everyday English, as spoken and written",
    "prose": "Chat, mail, blogs, news and fiction",
    "technical": "Software manuals and commit messages",
    "shakespeare": "Eight of Shakespeare's plays",
    "austen": "Three of Jane Austen's novels",
    "speeches": "US presidents' inaugurals and State of the Union addresses",
}
DEFAULT_MIX = {"everyday": 0.6, "prose": 0.25, "technical": 0.15}

AnyModel = TypeVar("AnyModel", bound=LanguageModel)


def bundled_path(name: str) -> Path:
    return FOLDER / f"{name}{MODEL_SUFFIX}"


@cache
def english() -> English:
    return English(FOLDER / ENGLISH)


def load_bundled(name: str) -> Model:
    model = load(bundled_path(name))
    assert isinstance(model, Model)
    model.language = english()
    return model


def default_model() -> Mixture:
    return Mixture([load_bundled(name) for name in DEFAULT_MIX], list(DEFAULT_MIX.values()))


def with_language(model: AnyModel) -> AnyModel:
    """Give a model the English dictionary and word classes if its words are English."""
    if not model.spells and english().describes(model.vocabulary, model.distribution(())):
        model.language = english()
    return model
