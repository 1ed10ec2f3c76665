"""The mathematics: tokens, counts, estimators, mixtures, prediction, spelling, generation.

Each name is imported when it is first used, so that a short command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lm.base.errors import ForetypeError as ForetypeError
    from lm.base.errors import ModelFileError as ModelFileError
    from lm.english.language_file import English as English
    from lm.models.language_model import LanguageModel as LanguageModel
    from lm.models.loading import load as load
    from lm.models.mixture import Mixture as Mixture
    from lm.models.model import Model as Model
    from lm.models.training import train as train
    from lm.models.training import train_on_counts as train_on_counts
    from lm.ngrams.estimators import SMOOTHINGS as SMOOTHINGS
    from lm.ngrams.formats import MODEL_SUFFIX as MODEL_SUFFIX
    from lm.toolkit.classification import Verdict as Verdict
    from lm.toolkit.classification import classify as classify
    from lm.toolkit.comparison import Comparison as Comparison
    from lm.toolkit.comparison import compare as compare
    from lm.toolkit.compression import bits_per_character as bits_per_character
    from lm.toolkit.evaluation import Evaluation as Evaluation
    from lm.toolkit.evaluation import Typing as Typing
    from lm.toolkit.evaluation import evaluate as evaluate
    from lm.toolkit.evaluation import simulate_typing as simulate_typing
    from lm.toolkit.evaluation import token_scores as token_scores
    from lm.toolkit.explanation import Explanation as Explanation
    from lm.toolkit.explanation import explain as explain
    from lm.toolkit.explanation import next_tokens as next_tokens
    from lm.toolkit.ranking import Ranked as Ranked
    from lm.toolkit.ranking import expand as expand
    from lm.toolkit.ranking import rank as rank
    from lm.toolkit.tabulation import census as census
    from lm.toolkit.tabulation import tabulate as tabulate
    from lm.writing.assistant import Assistant as Assistant
    from lm.writing.document import Document as Document
    from lm.writing.generation.search import Continuation as Continuation
    from lm.writing.generation.search import continuations as continuations
    from lm.writing.generation.search import generate as generate
    from lm.writing.prediction.suggestion import Suggestion as Suggestion
    from lm.writing.spelling.issues import Alternative as Alternative
    from lm.writing.spelling.issues import Issue as Issue
    from lm.writing.spelling.issues import apply_fixes as apply_fixes

_NAMES_IN = {
    "writing.assistant": "Assistant",
    "writing.document": "Document",
    "base.errors": "ForetypeError ModelFileError",
    "ngrams.estimators": "SMOOTHINGS",
    "ngrams.formats": "MODEL_SUFFIX",
    "models.loading": "load",
    "english.language_file": "English",
    "models.language_model": "LanguageModel",
    "models.mixture": "Mixture",
    "models.model": "Model",
    "models.training": "train train_on_counts",
    "writing.prediction.suggestion": "Suggestion",
    "writing.spelling.issues": "Alternative Issue apply_fixes",
    "toolkit.classification": "Verdict classify",
    "toolkit.comparison": "Comparison compare",
    "toolkit.evaluation": "Evaluation Typing evaluate simulate_typing token_scores",
    "toolkit.explanation": "Explanation explain next_tokens",
    "toolkit.compression": "bits_per_character",
    "toolkit.tabulation": "census tabulate",
    "writing.generation.search": "Continuation continuations generate",
    "toolkit.ranking": "Ranked expand rank",
}
_MODULE_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}
__all__ = sorted(_MODULE_OF)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'lm' has no attribute {name!r}")
        return getattr(import_module(f"lm.{_MODULE_OF[name]}"), name)
