"""The optional transformer. Its libraries, the `neural` extra, load only when one is opened."""

from lm.neural.cache import Cache
from lm.neural.openings import opening
from lm.neural.transformer import Transformer

__all__ = ["Cache", "Transformer", "opening"]
