"""From counts to probabilities. Each estimator is a short function; `backoff` has their form."""

from collections.abc import Callable

from lm.estimators.backoff import Estimate
from lm.estimators.kneser_ney import kneser_ney

ESTIMATORS: dict[str, Callable[..., Estimate]] = {"kneser-ney": kneser_ney}
SMOOTHINGS = tuple(ESTIMATORS)
