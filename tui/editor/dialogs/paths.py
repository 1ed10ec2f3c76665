"""Choosing a file: by typing its path, by walking the folders, or both."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType

from tui.editor.dialogs.dialog import Dialog, Drawn, field
from tui.editor.widgets.rows import Line, Span, spread
from tui.messages import printable

Purpose = Literal["open", "save", "source"]
_FOLDER_AND_NAME = re.compile(rf"(.*[/{re.escape(os.sep)}]|)(.*)")
_NOT_A_PATH = re.compile(r"https?://|git:", re.IGNORECASE)


class _Item(NamedTuple):
    title: str
    note: str
    target: str
    is_folder: bool = False


class PathPicker(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [("tab", "complete")]

    def __init__(self, title: str, folder: Path, purpose: Purpose, name: str = "") -> None:
        hints = [("↑↓", "Move", "move(1)"), ("Tab", "Complete", "complete")]
        super().__init__(title, [*hints, ("Enter", "Choose", "choose"), ("Esc", "Back", "close")])
        self._folder = self._listed = folder
        self._purpose = purpose
        self._field = field(name, "Type a name or a path")
        self._items: list[_Item] = []

    def body(self) -> ComposeResult:
        yield self._field
        yield Drawn(self._heading)
        yield self.choices

    def row(self, index: int, width: int) -> Line:
        item = self._items[index]
        title = Span(item.title, "accent" if item.is_folder else "")
        return spread([title], [Span(item.note, "faint")], width)

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self._items = self._list(self._field.value)
        self.choices.count, self.choices.index = len(self._items), 0
        self.redraw()

    def action_choose(self) -> None:
        if self._items and self._items[self.choices.index].is_folder:
            self.action_complete()
        elif self._items:
            self.answer(self._items[self.choices.index].target)

    def action_complete(self) -> None:
        if not self._items or _NOT_A_PATH.match(self._field.value):
            return
        item = self._items[self.choices.index]
        path = Path(item.target)
        self._folder = path.resolve() if item.is_folder else path.parent
        self._field.value = "" if item.is_folder else printable(path.name)
        self._field.action_end()
        self.on_input_changed()

    def _heading(self, width: int) -> list[Line]:
        folder = str(self._listed)
        return [
            [Span(f" {folder}" if len(folder) < width else f" …{folder[3 - width :]}", "muted")]
        ]

    def _list(self, typed: str) -> list[_Item]:
        if self._purpose == "source" and _NOT_A_PATH.match(typed):
            return [_Item(typed, "read it", typed)]
        typed = os.path.expanduser(typed)  # noqa: PTH111 - a Path would lose a closing slash
        [(within, begun), *_] = _FOLDER_AND_NAME.findall(typed)
        folder = self._listed = self._folder / within
        entries = _entries(folder, begun)
        if not begun:
            whole = [_Item("This whole folder", "", str(folder))] * (self._purpose == "source")
            return whole + entries
        if entries and Path(entries[0].target) == folder / begun:
            return entries
        new = _Item(begun, "new file", str(folder / begun))
        return {"open": [*entries, new], "save": [new, *entries], "source": entries}[self._purpose]


def _entries(folder: Path, begun: str) -> list[_Item]:
    """What a folder holds that has `begun` in its name: itself first, then folders, then files."""
    names = {"..": True}
    with suppress(OSError), os.scandir(folder) as scan:
        for entry in scan:
            if begun.startswith(".") or not entry.name.startswith("."):
                with suppress(OSError):
                    names[entry.name] = entry.is_dir()
    found = [name for name in names if begun.lower() in name.lower()]
    found.sort(key=lambda name: (name != begun, not names[name], name.lower()))
    return [
        _Item(name + os.sep * names[name], "", str(folder / name), names[name]) for name in found
    ]
