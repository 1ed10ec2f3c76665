"""Checking many files: each by itself first, and then in the light of the others' terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import lm
from corpora.library.mix import Mix
from corpora.profile import Profile
from corpora.storage.decoding import Decoded
from lm.base.errors import ForetypeError
from tui.cli.check.files import Target
from tui.cli.inputs import STDIN, read_input
from tui.cli.output import note
from tui.messages import explain
from tui.workspace.choices import join_neural, load_model, load_neural, wants_neural
from tui.workspace.origin import origin_of


class Method(NamedTuple):
    """How every file of a run is checked."""

    mix: Mix | None = None
    kind: str | None = None
    encoding: str | None = None
    neural: bool | None = None
    shares_terms: bool = False


class Checked(NamedTuple):
    target: Target
    file: Decoded
    issues: list[lm.Issue]


class Batch:
    """The files that one process checks. Only those with issues are kept."""

    def __init__(self, method: Method) -> None:
        self._method = method
        self._assistant = Profile(private=True).assistant(load_model(method.mix), learned=False)
        self._doubtful: list[tuple[Checked, lm.Document | None]] = []
        self.tally: Counter[str] = Counter()

    def add_neural(self, targets: Iterable[Target]) -> bool:
        """Load the neural member, if any of these files is to have it and it can be had."""
        settings = {target.project.neural for target in targets}
        is_wanted = any(wants_neural(self._method.neural, each) for each in settings)
        join_neural(self._assistant, transformer := load_neural(is_wanted, note))
        return transformer is not None

    def examine(self, target: Target) -> str | None:
        """Returns the reason, if the file can't be checked."""
        method, project = self._method, target.project
        kind, comment = origin_of(None if target.name == STDIN else target.name, method.kind)
        try:
            file = read_input(target.name, method.encoding)
        except (ForetypeError, OSError) as error:
            return explain(error)
        document = self._assistant.document(
            file.text,
            kind,
            comment=comment,
            dialect=project.dialect,
            words=project.words,
            neural=wants_neural(method.neural, project.neural),
        )
        if (issues := document.check()) or target.name == STDIN:  # --fix passes it on
            checked = Checked(target, file, issues)
            self._doubtful.append((checked, document if method.shares_terms else None))
        if method.shares_terms:
            self.tally.update(document.tally)
        return None

    def conclude(self, tally: Counter[str]) -> list[Checked]:
        """`tally` is that of the whole run."""
        results = []
        for checked, document in self._doubtful:
            if document:
                tally.subtract(document.tally)  # in place, as a copy for each would be quadratic
                document.terms = tally
                checked = checked._replace(issues=document.check())
                tally.update(document.tally)
            results.append(checked)
        return results
