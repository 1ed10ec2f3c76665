"""Which of a few wordings fits between the words on either side."""

from collections.abc import Sequence
from typing import NamedTuple

from lm.neural.cache import Cache, shared_start
from lm.neural.transformer import Transformer


class Slot(NamedTuple):
    before: str
    wordings: tuple[str, ...]
    after: str
    reach: int  # how many tokens of `after` have a say


def gains(transformer: Transformer, cache: Cache, slots: Sequence[Slot]) -> list[list[float]]:
    """For each slot, how much likelier each wording is than the first, as a natural log.

    All the slots go in one tree. Nothing is scored that all of a slot's wordings share.
    """
    branches, shared = [], []
    for slot in slots:
        lines, common = _lines(transformer, slot, cache.longest_branch)
        branches += lines
        shared += [common] * len(lines)
    cache.prune()
    logs = iter([float(each.sum()) for each in cache.scores([], branches, shared)])
    totals = [[next(logs) for _ in slot.wordings] for slot in slots]
    return [[total - each[0] for total in each] for each in totals]


def _lines(transformer: Transformer, slot: Slot, longest: int) -> tuple[list[list[int]], int]:
    """The tokens of each wording in its place, and how many of them all begin with."""
    lines = [transformer.encode(slot.before + each + slot.after) for each in slot.wordings]
    start = shared_start(*lines)
    spare = max(shared_start(*(line[start:][::-1] for line in lines)) - slot.reach, 0)
    skipped = max(start - longest // 2, 0)  # a few words can be a great many tokens
    return [line[skipped : len(line) - spare][:longest] for line in lines], start - skipped
