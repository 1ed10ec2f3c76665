"""What a transformer has worked out about one document, so that no token is read twice.

Each token read has a slot, which holds its keys, its values and its last state. The first slots
are the trunk: the context, in order. The rest are a tree of branches off its end, in which a
token sees only the trunk and its own ancestors. So one pass scores many continuations.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from lm.neural.runtime import Floats, Runtime
from lm.neural.stored import Dimensions

Ids = Sequence[int]

_STEP = 16  # tokens read between two chances to stop
_PASS = 96  # tokens read at once otherwise, which bounds the runtime's scratch memory
_ROWS = 16  # likewise for distributions
_HIDDEN = -1e30


class Cache:
    """Every method takes the whole context, and reads only what differs from the last one."""

    def __init__(self, runtime: Runtime, size: Dimensions, head: Ids, window: int) -> None:
        self._runtime = runtime
        self.head = list(head)
        self._window = window - len(head)
        self.longest_branch = size.positions - window
        shape = (size.layers, 2, 1, size.key_heads, size.positions, size.head_size)
        self._memory = np.zeros(shape, np.float32)
        self._states = np.zeros((size.positions, size.width), np.float32)
        self._binding = runtime.bind(self._memory)
        self._skipped = 0  # tokens of the context that the window has left behind
        self._tokens: list[int] = []  # by slot
        self._trunk = 0
        self._fed = 0  # later slots are planned, but not worked out yet
        self._children: dict[tuple[int, int], int] = {}  # (parent's slot, token) -> slot
        self._paths: dict[int, list[int]] = {}  # a branch's slots, by its last

    def read(self, context: Ids, cancelled: Callable[[], bool] | None = None) -> bool:
        """Take in `context`. False if `cancelled()` stopped that; the work done is kept."""
        self._move_to(context)
        while cancelled and self._fed < self._trunk:
            if cancelled():
                return False
            self._feed(min(self._fed + _STEP, self._trunk))
        self._feed(self._trunk)
        return True

    def probabilities(self, context: Ids) -> Floats:
        """The probability of each token after `context`."""
        row: Floats = np.exp(self.after(context, [()])[0])
        return row

    def after(self, context: Ids, branches: Sequence[Ids]) -> Floats:
        """For each branch, a row: the natural log-probability of each token that may follow it.

        Branches are remembered while the context stays, so a longer one costs only its new
        tokens, and a context that grows along one of them costs nothing.
        """
        self._move_to(context)
        states = [
            self._states[[path[-1] for path in self._grow(group)]]
            for group in self._groups(branches)
        ]
        return self._runtime.log_probabilities(np.concatenate([self._states[:0], *states]))

    def scores(
        self, context: Ids, branches: Sequence[Ids], skipped: Sequence[int] | None = None
    ) -> list[NDArray[np.float64]]:
        """For each branch, the natural log-probability of each token but the first `skipped`."""
        self._move_to(context)
        starts, scores = iter(skipped or [0] * len(branches)), []
        for group in self._groups(branches):
            slots, tokens, ends = [], list[int](), []
            for branch, path in zip(group, self._grow([each[:-1] for each in group]), strict=True):
                start = next(starts)
                slots += path[start : len(branch)]
                tokens += branch[start:]
                ends.append(len(tokens))
            scores += np.split(self._look_up(slots, tokens), ends[:-1])
        return scores

    def prune(self) -> None:
        """Forget the branches, each of which slows later passes a little."""
        del self._tokens[self._trunk :]
        self._fed = min(self._fed, self._trunk)
        self._children.clear()
        self._paths.clear()

    def _look_up(self, slots: list[int], tokens: list[int]) -> NDArray[np.float64]:
        """The log-probability of each token after its slot."""
        distinct, rows = np.unique(np.array(slots, int), return_inverse=True)
        columns, found = np.array(tokens, int), np.empty(len(tokens))
        for first in range(0, len(distinct), _ROWS):
            table = self._runtime.log_probabilities(self._states[distinct[first : first + _ROWS]])
            here = (first <= rows) & (rows < first + _ROWS)
            found[here] = table[rows[here] - first, columns[here]]
        return found

    def _visible(self, context: Ids) -> list[int]:
        """The end of `context`. A slide costs a fresh reading, so it goes half a window."""
        if not self._window // 4 <= len(context) - self._skipped <= self._window:
            fits = len(context) <= self._window
            self._skipped = 0 if fits else len(context) - self._window // 2
        return [*self.head, *context[self._skipped :]]

    def _move_to(self, context: Ids) -> None:
        """Make `context` the trunk, keeping all that is known about its start."""
        wanted, trunk = self._visible(context), self._tokens[: self._trunk]
        if wanted == trunk:
            return
        kept = shared_start(wanted, trunk)
        if kept == self._trunk:
            kept += self._graft(wanted[kept:])
        self._tokens, self._trunk, self._fed = wanted, len(wanted), min(self._fed, kept)
        self.prune()

    def _graft(self, tokens: Ids) -> int:
        """Move the branch that `tokens` follow to the end of the trunk, and give its length."""
        slot = self._trunk - 1
        for token in tokens:
            if (slot, token) not in self._children:
                break
            slot = self._children[slot, token]
        path = self._paths.get(slot, [])
        places = slice(self._trunk, self._trunk + len(path))
        self._memory[..., places, :] = self._memory[..., path, :]
        self._states[places] = self._states[path]
        return len(path)

    def _groups(self, branches: Sequence[Ids]) -> list[Sequence[Ids]]:
        """The branches, in runs that each fit beside the trunk."""
        if max(map(len, branches), default=0) > self.longest_branch:
            raise ValueError(f"a branch may have {self.longest_branch} tokens at most")
        if self._trunk + sum(map(len, branches)) <= len(self._states):
            return [branches] if branches else []
        half = len(branches) // 2
        return self._groups(branches[:half]) + self._groups(branches[half:])

    def _grow(self, branches: Sequence[Ids]) -> list[list[int]]:
        """Work out the branches. Gives the slots of each, after the last of the trunk."""
        paths = [[self._trunk - 1, *self._plan(branch)] for branch in branches]
        if len(self._tokens) > len(self._states):
            self.prune()
            return self._grow(branches)
        self._feed(len(self._tokens))
        return paths

    def _plan(self, branch: Ids) -> list[int]:
        slot = self._trunk - 1
        for token in branch:
            parent, slot = slot, self._children.setdefault((slot, token), len(self._tokens))
            if slot == len(self._tokens):
                self._tokens.append(token)
                self._paths[slot] = [*self._paths.get(parent, []), slot]
        return self._paths.get(slot, [])

    def _feed(self, end: int) -> None:
        """Work out the slots up to `end`."""
        while self._fed < end:
            # The runtime takes the first pass for a plain line, whatever its positions say.
            stop = min(self._fed + _PASS, end if self._fed else self._trunk, end)
            slots = range(self._fed, stop)
            mask = np.zeros((len(slots), stop), np.float32)  # the runtime hides later slots itself
            mask[:, self._trunk :] = _HIDDEN
            positions = list(slots)
            for row, slot in enumerate(slots):
                if path := self._paths.get(slot):
                    mask[row, path] = 0
                    positions[row] = self._trunk - 1 + len(path)
            tokens, states = self._tokens[self._fed : stop], self._states[self._fed : stop]
            self._runtime.feed(self._binding, tokens, positions, mask, states)
            self._fed = stop


def shared_start(*lines: Ids) -> int:
    """How many tokens they all begin with."""
    first, last = min(map(list, lines)), max(map(list, lines))  # no two differ sooner
    return next((at for at, token in enumerate(first) if token != last[at]), len(first))
