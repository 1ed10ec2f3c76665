"""The writer's words: those added, those blocked and those learned."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from corpora.profile import Profile
from lm.base.errors import ForetypeError
from tui.editor.dialogs.dialog import Dialog, Drawn, field
from tui.editor.widgets.rows import Line, Span, fitted, spread
from tui.messages import explain


class WordLists(Dialog[str]):
    """Answers "export" or "import" to have that done."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("f2", "block"),
        ("f3,shift+delete", "forget"),
        ("f4", "answer('export')"),
        ("f5", "answer('import')"),
    ]

    def __init__(self, profile: Profile, learned: Counter[str]) -> None:
        hints = [
            ("Enter", "Add", "choose"),
            ("F2", "Block", "block"),
            ("F3", "Forget", "forget"),
            ("F4", "Export", "answer('export')"),
            ("F5", "Import", "answer('import')"),
            ("Esc", "Back", "close"),
        ]
        super().__init__("My words", hints)
        self.is_changed = False
        self._profile = profile
        self._field = field(placeholder="Type a word to find, add or block")
        self._shown: list[str] = []
        self._learned = learned
        self._read()

    def body(self) -> ComposeResult:
        yield self._field
        yield self.choices
        yield Drawn(lambda width: [fitted([Span(" "), self._news], width)])

    def row(self, index: int, width: int) -> Line:
        word = self._shown[index]
        return spread([Span(word)], [self._notes.get(word, Span("new", "faint"))], width)

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        typed = self._field.value.strip()
        found = [word for word in self._notes if typed.lower() in word.lower() and word != typed]
        self._shown = [typed, *found] if typed else found
        self.choices.count, self.choices.index = len(self._shown), 0
        self.redraw()

    def action_click(self, index: int) -> None:
        self.action_move(index - self.choices.index)

    def action_choose(self) -> None:
        self.call_next(self._apply, self._profile.add, "is suggested, and never flagged")

    def action_block(self) -> None:
        self.call_next(self._apply, self._profile.block, "is never suggested")

    def action_forget(self) -> None:
        self.call_next(self._apply, self._forget, "is forgotten")

    def action_answer(self, answer: str) -> None:
        self.answer(answer)

    def _forget(self, words: Iterable[str]) -> None:
        self._profile.forget(words)
        self._learned = self._profile.learned_words()

    async def _apply(self, change: Callable[[Iterable[str]], None], outcome: str) -> None:
        if not self._shown or self._profile.private:
            return
        word, index = self._shown[self.choices.index], self.choices.index
        try:
            await asyncio.to_thread(change, [word])
            self._read()
        except (ForetypeError, OSError) as error:
            self._news = Span(explain(error), "notice")
            self.redraw()
            return
        self.is_changed = True
        self._news = Span(f"“{word}” {outcome}.", "notice")
        self._field.clear()
        self.on_input_changed()
        self.action_move(index, wraps=False)

    def _read(self) -> None:
        profile = self._profile
        self._notes = {word: Span("mine", "key") for word in profile.words()}
        self._notes |= {word: Span("blocked", "flagged-misspelt") for word in profile.blocked()}
        for word, count in self._learned.most_common():
            self._notes.setdefault(word, Span(f"learned ×{count:,}", "faint"))
        state = f"Learning is {'on' if profile.learning else 'off'}."
        self._news = Span(
            "With --private, these can't change." if profile.private else state, "muted"
        )
