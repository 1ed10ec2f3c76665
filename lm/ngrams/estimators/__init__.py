"""From counts to probabilities. Each estimator is a short function; `backoff` has their form."""

from collections.abc import Callable

from lm.ngrams.estimators import frequencies, interpolation, tuning
from lm.ngrams.estimators.backoff import Estimate
from lm.ngrams.estimators.katz import katz
from lm.ngrams.estimators.kneser_ney import kneser_ney

ESTIMATORS: dict[str, Callable[..., Estimate]] = {
    "mle": frequencies.maximum_likelihood,
    "add-one": frequencies.add_one,
    "add-k": frequencies.add_k,
    "interpolated": interpolation.interpolated,
    "jelinek-mercer": interpolation.jelinek_mercer,
    "katz": katz,
    "stupid-backoff": frequencies.stupid_backoff,
    "witten-bell": interpolation.witten_bell,
    "kneser-ney": kneser_ney,
}
SMOOTHINGS = tuple(ESTIMATORS)

TUNERS = {
    "add-k": tuning.tune_k,
    "interpolated": tuning.tune_interpolated,
    "jelinek-mercer": tuning.tune_jelinek_mercer,
}
