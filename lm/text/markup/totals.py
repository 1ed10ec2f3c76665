"""Running totals that are cheap to change again near where they last changed."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple


class Totals(NamedTuple):
    """The sum of the sizes before each index. Those from `gap` on are stored `owed` too low."""

    stored: list[int]
    gap: int = 0
    owed: int = 0

    @classmethod
    def of(cls, sizes: Iterable[int]) -> "Totals":
        return cls([0, *accumulate(sizes)])

    def at(self, index: int) -> int:
        return self.stored[index] + (self.owed if index >= self.gap else 0)

    def holding(self, value: int) -> int:
        """The index of the size in which `value` falls, or of the nearest."""
        sizes = len(self.stored) - 1
        if self.gap < sizes and value >= self.at(self.gap):
            return bisect_right(self.stored, value - self.owed, self.gap, sizes) - 1
        return max(bisect_right(self.stored, value, 0, min(self.gap, sizes)) - 1, 0)

    def spliced(self, first: int, last: int, sizes: Iterable[int]) -> "Totals":
        """With `sizes` in place of those from `first` up to `last`."""
        stored, gap, owed = self.stored.copy(), self.gap, self.owed
        new = list(accumulate(sizes, initial=self.at(first)))
        if owed:
            stored[gap:first] = [total + owed for total in stored[gap:first]]
            stored[last + 1 : gap] = [total - owed for total in stored[last + 1 : gap]]
        stored[first : last + 1] = new
        return Totals(stored, first + len(new), owed + new[-1] - self.at(last))
