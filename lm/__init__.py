"""The mathematics: tokens, counts, estimators, mixtures, prediction, spelling, generation.

Each name is imported when it is first used, so that a short command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lm.assistant import Assistant as Assistant
    from lm.classification import Verdict as Verdict
    from lm.classification import classify as classify
    from lm.comparison import Comparison as Comparison
    from lm.comparison import compare as compare
    from lm.errors import ForetypeError as ForetypeError
    from lm.errors import ModelFileError as ModelFileError
    from lm.estimators import SMOOTHINGS as SMOOTHINGS
    from lm.evaluation import Evaluation as Evaluation
    from lm.evaluation import Typing as Typing
    from lm.evaluation import evaluate as evaluate
    from lm.evaluation import simulate_typing as simulate_typing
    from lm.evaluation import token_scores as token_scores
    from lm.explanation import Explanation as Explanation
    from lm.explanation import explain as explain
    from lm.formats import MODEL_SUFFIX as MODEL_SUFFIX
    from lm.formats import load as load
    from lm.formats.counts import train_on_counts as train_on_counts
    from lm.generation import Continuation as Continuation
    from lm.generation import continuations as continuations
    from lm.generation import generate as generate
    from lm.language import Language as Language
    from lm.language_model import LanguageModel as LanguageModel
    from lm.mixture import Mixture as Mixture
    from lm.model import Model as Model
    from lm.prediction.predictor import Suggestion as Suggestion
    from lm.ranking import Ranked as Ranked
    from lm.ranking import expand as expand
    from lm.ranking import rank as rank
    from lm.spelling.issues import Alternative as Alternative
    from lm.spelling.issues import Issue as Issue
    from lm.spelling.issues import apply_fixes as apply_fixes
    from lm.text.layout import code_blocks as code_blocks
    from lm.training import train as train

_NAMES_IN = {
    "assistant": "Assistant",
    "classification": "Verdict classify",
    "comparison": "Comparison compare",
    "errors": "ForetypeError ModelFileError",
    "estimators": "SMOOTHINGS",
    "evaluation": "Evaluation Typing evaluate simulate_typing token_scores",
    "explanation": "Explanation explain",
    "formats": "MODEL_SUFFIX load",
    "formats.counts": "train_on_counts",
    "generation": "Continuation continuations generate",
    "language": "Language",
    "language_model": "LanguageModel",
    "mixture": "Mixture",
    "model": "Model",
    "prediction.predictor": "Suggestion",
    "ranking": "Ranked expand rank",
    "spelling.issues": "Alternative Issue apply_fixes",
    "text.layout": "code_blocks",
    "training": "train",
}
_MODULE_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}
__all__ = sorted(_MODULE_OF)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'lm' has no attribute {name!r}")
        return getattr(import_module(f"lm.{_MODULE_OF[name]}"), name)
