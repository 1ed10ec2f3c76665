"""Sharing the files of a run among processes, when there is enough text to pay for them."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from lm.base.cores import cores
from lm.base.errors import ForetypeError
from tui.cli.check.checking import Batch, Checked, Method
from tui.cli.check.files import Target
from tui.cli.inputs import STDIN
from tui.cli.output import progress_bar
from tui.messages import explain

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_CAN_FORK = sys.platform == "linux"  # elsewhere a worker starts afresh, and loads the models
BYTES_A_WORKER = 20_000 if _CAN_FORK else 200_000
_MOST_WORKERS = 8
_BETWEEN_COLLECTIONS = 500_000  # objects; checking makes many, and few cycles


def check_all(
    targets: Sequence[Target], method: Method, fail: Callable[[str], None]
) -> list[Checked]:
    """The files that have issues, in the order given, however many processes took part."""
    if not targets:
        return []
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    sizes = {target.name: _size(target.name) for target in targets}
    total, done = sum(sizes.values()), 0
    count = min(cores(), len(targets), total // BYTES_A_WORKER, _MOST_WORKERS)
    batch = Batch(method)
    is_neural = batch.add_neural(targets)  # it has threads of its own
    failures: dict[str, str] = {}
    with progress_bar("checking") as show:

        def examined(target: Target, failure: str | None) -> None:
            nonlocal done
            if failure:
                failures[target.name] = failure
            done += sizes[target.name]
            if count > 1:
                show(done / total)

        if count > 1 and STDIN not in sizes and not is_neural:
            with _workers(count, method, batch) as pipes:
                results = _share(sorted(targets, key=lambda s: sizes[s.name]), pipes, examined)
        else:
            for target in targets:
                examined(target, batch.examine(target))
            results = batch.conclude(batch.tally)
    for name in filter(failures.__contains__, sizes):
        fail(failures[name])
    by_name = {checked.target.name: checked for checked in results}
    return [by_name[name] for name in sizes if name in by_name]


def _size(name: str) -> int:
    with suppress(OSError, ValueError):
        return os.stat(name).st_size  # noqa: PTH116
    return 0


def _share(
    waiting: list[Target], pipes: list[Connection], examined: Callable[[Target, str | None], None]
) -> list[Checked]:
    """Whoever is free takes the largest file left. Then the tallies are added up and sent round."""
    from multiprocessing.connection import wait

    busy: dict[Any, Target] = {}
    free = pipes[:]
    while waiting or busy:
        while waiting and free:
            busy[pipe := free.pop()] = waiting.pop()
            pipe.send(busy[pipe])
        free = wait(list(busy))  # type: ignore[assignment]
        for pipe in free:
            examined(busy.pop(pipe), _answer(pipe))
    tally: Counter[str] = Counter()
    for pipe in pipes:
        pipe.send(None)
        tally.update(_answer(pipe))
    for pipe in pipes:
        pipe.send(tally)
    return [checked for pipe in pipes for checked in _answer(pipe)]


def _answer(pipe: Connection) -> Any:
    try:
        answer = pipe.recv()
    except (EOFError, ConnectionError):
        raise ForetypeError("a process that was checking files ended too soon") from None
    if isinstance(answer, ForetypeError):
        raise answer
    return answer


@contextmanager
def _workers(count: int, method: Method, batch: Batch) -> Iterator[list[Connection]]:
    import multiprocessing

    context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
    pipes, processes = [], []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            inherited = (batch, pipes) if _CAN_FORK else (None, [])
            process = context.Process(target=_work, args=(theirs, method, *inherited))
            process.start()
            processes.append(process)
            theirs.close()
        yield pipes
    finally:
        for process in processes:
            process.kill()  # they write nothing, so there is nothing to tidy


def _work(pipe: Connection, method: Method, batch: Batch | None, others: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in others:
        other.close()  # or the end of the command would not be noticed here
    with suppress(EOFError, ConnectionError):
        try:
            batch = batch or Batch(method)
            while target := pipe.recv():
                pipe.send(batch.examine(target))
            pipe.send(batch.tally)
            pipe.send(batch.conclude(pipe.recv()))
        except (ForetypeError, OSError, MemoryError) as error:
            pipe.send(ForetypeError(explain(error)))
