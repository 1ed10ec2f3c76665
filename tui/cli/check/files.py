"""Which files are checked: those that are named, and the prose of the folders that are."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from corpora.storage.folders import walk
from lm.text.markup import kind_of
from tui.cli.inputs import STDIN
from tui.cli.output import note_skipped
from tui.settings.project import Project, absolute, project_in, project_of, repository_of

if TYPE_CHECKING:
    from tui.settings.patterns import Patterns

# Their names give no kind, as they may be in any markup, but they are prose.
_NOTES = frozenset({"readme", "changelog", "changes", "news", "contributing"})


class Target(NamedTuple):
    name: str  # as the user would write it, or STDIN
    project: Project


def is_folder(name: str) -> bool:
    return name != STDIN and os.path.isdir(name)  # noqa: PTH112 (this one never raises)


def targets(names: Iterable[str], known_kinds: bool, fail: Callable[[str], None]) -> list[Target]:
    """Each file once. A mistake in a project's settings raises, before anything is changed."""
    found: dict[str, Target] = {}
    skipped: list[str] = []
    for name in names:
        project = project_of(None if name == STDIN else name)
        if name == STDIN:
            found[name] = Target(name, project)
        elif project.excludes(name):
            skipped.append(f"{name}: excluded by {project.file}")
        elif is_folder(name):
            if not (inside := _Folder(Path(name)).targets(fail, skipped.append)):
                skipped.append(f"{name}: no files with prose")
            for target in inside:
                found.setdefault(os.path.realpath(target.name), target)
        elif not known_kinds or _has_prose(name):
            found.setdefault(os.path.realpath(name), Target(name, project))
    note_skipped(skipped)
    return list(found.values())


def _has_prose(name: str) -> bool:
    """A file of no known kind might be code, where a fix must never land."""
    return kind_of(name) not in (None, "data") or Path(name).name.lower() in _NOTES


class _Folder:
    """A folder that was named, less what git ignores and what its projects exclude."""

    def __init__(self, named: Path) -> None:
        self._named, self._real = named, absolute(named)
        self._project_in, self._rules_in = cache(project_in), cache(self._read_rules)
        self._top = repository_of(self._real) or self._real
        way_down = [each for each in (self._real, *self._real.parents) if self._top in each.parents]
        if any(self._is_ignored(each, True) for each in way_down):
            self._top = self._real  # it was asked for by name, all the same
            self._rules_in.cache_clear()

    def targets(self, fail: Callable[[str], None], skip: Callable[[str], None]) -> list[Target]:
        files = walk(self._named, fail, skip, self._leaves)
        return [Target(str(file), self._project_in(self._within(file).parent)) for file in files]

    def _within(self, path: Path) -> Path:
        return self._real / path.relative_to(self._named)

    def _leaves(self, path: Path, is_folder: bool) -> bool:
        if not is_folder and not _has_prose(path.name):
            return True
        path = self._within(path)
        return self._is_ignored(path, is_folder) or self._project_in(path.parent).excludes(path)

    def _is_ignored(self, path: Path, is_folder: bool) -> bool:
        for folder, rules in self._rules_in(path.parent):
            if (verdict := rules.verdict(path.relative_to(folder), is_folder)) is not None:
                return verdict
        return False

    def _read_rules(self, folder: Path) -> list[tuple[Path, Patterns]]:
        """The nearest come first, and overrule the rest. A nested repository starts afresh."""
        files = (folder / ".gitignore", folder / ".git/info/exclude")
        own = [(folder, _rules(file)) for file in files if os.path.isfile(file)]  # noqa: PTH113
        is_top = folder == self._top or os.path.lexists(folder / ".git")
        return own if is_top else own + self._rules_in(folder.parent)


def _rules(file: Path) -> Patterns:
    from tui.settings.patterns import Patterns  # slow to import

    return Patterns(file.read_text("utf-8-sig", "surrogateescape").split("\n"))
