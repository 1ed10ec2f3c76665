"""Rounding weights to 8 bits, so that whole products can be taken in integers.

A few of a transformer's numbers are far larger than the rest, and would leave the others only a
level or two. So inputs and weights are both turned by a Hadamard matrix, which keeps their
products and spreads each outlier over a block (Ashkboos et al., QuaRot, 2024).
"""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lm.neural.runtime import Floats

BLOCK = 64
LEVELS = 127  # on each side of zero
ZERO = 128  # where zero lies in an unsigned byte


def turning(columns: int) -> Floats:
    """An orthogonal matrix for the blocks of a row that is `columns` long."""
    size = int(np.gcd(columns, BLOCK))
    hadamard = reduce(np.kron, [np.array([[1, 1], [1, -1]])] * (size.bit_length() - 1))
    signs = np.random.default_rng(0).choice([-1, 1], (size, 1))  # or a row's mean would pile up
    return np.asarray(hadamard * signs / np.sqrt(size), np.float32)


def round_matrix(weights: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Turned levels, with a column for each row of `weights`, and each column's scale."""
    turn = turning(weights.shape[1])
    turned = (weights.reshape(-1, len(turn)) @ turn).reshape(weights.shape)
    # AVX2 adds the products of two neighbours in 16 bits, so their sum must fit a level too.
    scales = np.maximum(_scales(turned), _scales(turned[:, ::2] + turned[:, 1::2]))
    turned /= scales[:, None]
    return np.rint(turned, out=turned).astype(np.int8).T, scales


def round_table(table: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """Levels in rows padded to whole blocks, and each block's scale."""
    rows, columns = table.shape
    blocks = np.pad(table, [(0, 0), (0, -columns % BLOCK)]).reshape(rows, -1, BLOCK)
    scales = _scales(blocks)
    blocks /= scales[..., None]
    blocks += ZERO + 0.5
    return blocks.astype(np.uint8).reshape(rows, -1), scales


def _scales(values: NDArray[Any]) -> Floats:
    largest = np.maximum(values.max(-1), -values.min(-1))
    if not np.isfinite(largest).all():
        raise ValueError("some weights are not numbers")
    return np.asarray(np.maximum(largest / LEVELS, 1e-20), np.float32)
