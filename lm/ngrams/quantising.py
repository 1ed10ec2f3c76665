"""Making a model smaller by rounding its numbers to a few values each."""

from dataclasses import replace

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.base.errors import ForetypeError
from lm.ngrams.tables import Coded, Column, Ngrams

FEWEST_BITS, MOST_BITS = 2, 16
_EXACT = (0.0, 1.0)  # "impossible" and "no back-off weight" must survive rounding


def quantise(model: Ngrams, bits: int = 8, counts: bool = False) -> Ngrams:
    """Round probabilities and back-off weights to 2 ** `bits` values for each order.

    Unigrams stay exact. `counts` keeps the counts, which are exact too.
    """
    if not FEWEST_BITS <= bits <= MOST_BITS:
        raise ForetypeError(f"quantisation takes {FEWEST_BITS} to {MOST_BITS} bits, not {bits}")
    probabilities, backoffs = (
        [*columns[:1], *(_rounded(column[:], bits) for column in columns[1:])]
        for columns in (model.tables.probabilities, model.tables.backoffs)
    )
    tables = replace(model.tables, probabilities=probabilities, backoffs=backoffs)
    kept = [_compact(column[:]) for column in model.counts] if counts and model.has_counts else None
    return Ngrams(model.facts, tables, kept)


def _rounded(values: Floats, bits: int) -> Coded:
    """Each value becomes the mean of its bin, so that no probability mass is lost overall.

    A float's leading bits lay a fine grid over the logarithmic scale. Bins are runs of its cells,
    as dense as the cube root of the values' density, which gives the least squared error.
    """
    values = np.asarray(values, np.float32)
    cells = values.view(np.int32) >> (23 - bits)
    exact = [values == each for each in _EXACT]
    density = np.cbrt(
        np.bincount(cells[~np.logical_or(*exact)], minlength=cells.max(initial=0) + 1)
    )
    before = (np.cumsum(density) - density) / (density.sum() + 1e-9)
    code_of_cell = len(_EXACT) + before * (2**bits - len(_EXACT))
    codes = code_of_cell.astype(np.min_scalar_type(2**bits - 1)).take(cells)
    for code, holds in enumerate(exact):
        codes[holds] = code
    means = np.bincount(codes, values) / np.bincount(codes).clip(1)
    return Coded(codes, means.astype(np.float32))


def _compact(counts: Ints) -> Column:
    table = np.unique(counts)
    if not 0 < len(table) <= 1 << 16:
        return counts
    codes = table.searchsorted(counts).astype(np.min_scalar_type(len(table) - 1))
    return Coded(codes, table)
