"""Adding a corpus in another process, so that the user can go on typing."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from corpora.library.catalogue import Library, Report
from corpora.library.jobs import Job, serve


class TrainingJob(Job):
    """`Library.add`, watched from outside. `options` are its keyword arguments."""

    def __init__(self, name: str, sources: Iterable[str | Path], **options: Any) -> None:
        self.name = name
        # The child has no standard input to spare, so "-" is the file of that name.
        paths = ["./-" if source == "-" else str(source) for source in sources]
        request = {"name": name, "sources": paths, **options}
        super().__init__(__name__, "training", request, lambda fields: Report(*fields))


if __name__ == "__main__":
    serve(Library().add)
