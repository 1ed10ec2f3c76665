"""A list to search and pick from: the command palette, themes, drafts and smoothing methods.

Textual's own palette searches in the background and runs its command later. Keys that come in one
burst, as over SSH, would then choose before there is a match, or overtake the command.
"""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.fuzzy import Matcher

from tui.editor.dialogs.dialog import Dialog, field
from tui.editor.widgets.rows import Line, Span, spread


class Picker(Dialog[str]):
    """`items` gives each possible answer its title and a note."""

    def __init__(
        self,
        title: str,
        items: dict[str, tuple[str, str]],
        current: str | None = None,
        preview: Callable[[str], None] | None = None,
    ) -> None:
        hints = [("↑↓", "Move", "move(1)"), ("Enter", "Choose", "choose"), ("Esc", "Back", "close")]
        super().__init__(title, hints, len(items))
        self._items, self._preview = items, preview
        self._found = list(items)
        self._field = field(placeholder="Type to search")
        self.choices.index = self._found.index(current) if current in items else 0

    def body(self) -> ComposeResult:
        yield self._field
        yield self.choices

    def row(self, index: int, width: int) -> Line:
        title, note = self._items[self._found[index]]
        return spread([Span(title)], [Span(note, "key")], width)

    def on_input_changed(self) -> None:
        query = self._field.value.strip().lower()
        scores = {name: _score(query, name, title) for name, (title, _) in self._items.items()}
        found = sorted(filter(scores.get, scores), key=scores.__getitem__, reverse=True)
        if found != self._found:
            self._found, self.choices.count, self.choices.index = found, len(found), 0
            self.redraw()

    def redraw(self) -> None:
        super().redraw()
        if self._preview and self._found:
            self._preview(self._found[self.choices.index])

    def action_choose(self) -> None:
        if self._found:
            self.answer(self._found[self.choices.index])


def _score(query: str, name: str, title: str) -> float:
    """A whole name or title comes first, then a part of one, then its letters in order."""
    if query in (name, title.lower()):
        return 3
    if query in f"{title} {name}".lower():
        return 2
    scattered = Matcher(query).match(title)
    return scattered / (1 + scattered)
