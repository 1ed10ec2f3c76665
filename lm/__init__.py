"""The mathematics: tokens, counts, estimators, mixtures, prediction, spelling, generation.

Each name is imported when it is first used, so that a short command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lm.assistant import Assistant as Assistant
    from lm.errors import ForetypeError as ForetypeError
    from lm.errors import ModelFileError as ModelFileError
    from lm.estimators import SMOOTHINGS as SMOOTHINGS
    from lm.formats import MODEL_SUFFIX as MODEL_SUFFIX
    from lm.formats import load as load
    from lm.formats.counts import train_on_counts as train_on_counts
    from lm.language import Language as Language
    from lm.language_model import LanguageModel as LanguageModel
    from lm.mixture import Mixture as Mixture
    from lm.model import Model as Model
    from lm.ngrams.training import train as train
    from lm.prediction.predictor import Suggestion as Suggestion
    from lm.spelling.issues import Alternative as Alternative
    from lm.spelling.issues import Issue as Issue
    from lm.spelling.issues import apply_fixes as apply_fixes
    from lm.text.layout import code_blocks as code_blocks
    from lm.uses.classification import Verdict as Verdict
    from lm.uses.classification import classify as classify
    from lm.uses.comparison import Comparison as Comparison
    from lm.uses.comparison import compare as compare
    from lm.uses.evaluation import Evaluation as Evaluation
    from lm.uses.evaluation import Typing as Typing
    from lm.uses.evaluation import evaluate as evaluate
    from lm.uses.evaluation import simulate_typing as simulate_typing
    from lm.uses.evaluation import token_scores as token_scores
    from lm.uses.explanation import Explanation as Explanation
    from lm.uses.explanation import explain as explain
    from lm.uses.generation import Continuation as Continuation
    from lm.uses.generation import continuations as continuations
    from lm.uses.generation import generate as generate
    from lm.uses.ranking import Ranked as Ranked
    from lm.uses.ranking import expand as expand
    from lm.uses.ranking import rank as rank

_NAMES_IN = {
    "assistant": "Assistant",
    "errors": "ForetypeError ModelFileError",
    "estimators": "SMOOTHINGS",
    "formats": "MODEL_SUFFIX load",
    "formats.counts": "train_on_counts",
    "language": "Language",
    "language_model": "LanguageModel",
    "mixture": "Mixture",
    "model": "Model",
    "ngrams.training": "train",
    "prediction.predictor": "Suggestion",
    "spelling.issues": "Alternative Issue apply_fixes",
    "text.layout": "code_blocks",
    "uses.classification": "Verdict classify",
    "uses.comparison": "Comparison compare",
    "uses.evaluation": "Evaluation Typing evaluate simulate_typing token_scores",
    "uses.explanation": "Explanation explain",
    "uses.generation": "Continuation continuations generate",
    "uses.ranking": "Ranked expand rank",
}
_MODULE_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}
__all__ = sorted(_MODULE_OF)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'lm' has no attribute {name!r}")
        return getattr(import_module(f"lm.{_MODULE_OF[name]}"), name)
