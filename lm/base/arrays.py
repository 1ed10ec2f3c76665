"""Array types, and the few general array operations that numpy lacks."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lm.base.cores import cores

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Array = NDArray[Any]

Job = TypeVar("Job")
Result = TypeVar("Result")

MIXER = np.uint64(0x9E3779B97F4A7C15)  # for hashing: 2**64 over the golden ratio, and odd
THREADS = min(cores(), 8)


def run_starts(ordered: Array) -> Bools:
    """Which elements differ from the one before."""
    starts = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Many `arange`s end to end: starts [5, 1] and lengths [2, 3] give [5, 6, 1, 2, 3]."""
    ends = np.cumsum(lengths)
    joined: Ints = np.repeat(starts - (ends - lengths), lengths)
    joined += np.arange(len(joined))
    return joined


def sort_with_order(keys: Ints) -> tuple[Ints, Ints]:
    """Non-negative `keys` sorted, and where each came from.

    `np.sort` is several times as fast as `argsort`, so the index rides in the low bits if it fits.
    """
    index_bits = len(keys).bit_length()
    if len(keys) < 500 or int(keys.max()).bit_length() + index_bits > 63:
        order = keys.argsort(kind="stable" if len(keys) < 500 else None)
        return keys[order], order
    packed = np.left_shift(keys, index_bits, dtype=np.int64)
    packed |= np.arange(len(keys))
    packed.sort()
    return packed >> index_bits, packed & ((1 << index_bits) - 1)


def largest(values: Floats, k: int) -> Ints:
    """The indexes of the `k` largest positive values, largest first."""
    floor = 0.0
    if len(values) > 1000:
        # In a peaked distribution a threshold finds the few contenders faster than a partition.
        floor = float(values.max()) / 100
    contenders = (values > floor).nonzero()[0]
    if len(contenders) < k and floor:
        contenders = (values > floor / 1000).nonzero()[0]
        if len(contenders) < k:
            contenders = (values > 0).nonzero()[0]
    if len(contenders) > 200 + k:
        contenders = np.sort(contenders[np.argpartition(-values[contenders], k)[:k]])
    return contenders[(-values[contenders]).argsort(kind="stable")[:k]]


def parts_of(length: int, most: int = 1 << 18) -> list[slice]:
    """One or more slices of even size that cover `length`."""
    count = length // most + 1
    return [slice(length * at // count, length * (at + 1) // count) for at in range(count)]


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """`map` on threads, which numpy lets run side by side. Only a few results wait at a time."""
    jobs = iter(jobs)
    first = list(islice(jobs, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    from concurrent.futures import Future, ThreadPoolExecutor  # slow to import, and seldom needed

    with ThreadPoolExecutor(THREADS) as pool:
        pending: deque[Future[Result]] = deque()
        for job in chain(first, jobs):
            pending.append(pool.submit(work, job))
            if len(pending) > 2 * THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
