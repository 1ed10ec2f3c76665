"""Which text there is and where it lives."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lm import Mixture


def default_model() -> "Mixture":
    """The bundled mix. It reads and writes no profile."""
    from corpora import bundle

    return bundle.default_model()
