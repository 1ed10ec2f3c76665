"""What the bar and the ghost text show, and which of it is highlighted."""

from __future__ import annotations

import lm
from tui.editor.assist.typist import Typist
from tui.editor.manuscript.buffer import Buffer
from tui.settings import Settings
from tui.workspace.offers import Offer
from tui.workspace.open_document import Workspace


class Suggester:
    def __init__(
        self, buffer: Buffer, workspace: Workspace, typist: Typist, settings: Settings
    ) -> None:
        self._buffer, self._workspace, self._typist = buffer, workspace, typist
        self._settings = settings
        self._offer, self._highlighted, self._revision = Offer(), 0, 0
        # Each of these holds only for as long as the buffer is in the state noted.
        self._offered_at = self._dismissed_at = -1
        self._writing_at = -1 if buffer.text else buffer.state
        self._rest_of_phrase: tuple[int, lm.Suggestion | None] = -1, None

    @property
    def is_writing(self) -> bool:
        """Whether the cursor is where the writer has just written, and not just passing through."""
        return self._buffer.state in (self._writing_at, self._buffer.edited_at)

    def note_writing(self) -> None:
        self._writing_at = self._buffer.state

    @property
    def is_dismissed(self) -> bool:
        return self._dismissed_at == self._buffer.state

    def dismiss(self) -> None:
        self._buffer.move(self._buffer.cursor)
        self._dismissed_at = self._buffer.state

    @property
    def offer(self) -> Offer:
        """It changes only with the buffer or a `renew`, so what is taken is what was drawn."""
        if self._offered_at != self._buffer.state:
            self._offer, self._offered_at, self._highlighted = self._make(), self._buffer.state, 0
        return self._offer

    def renew(self) -> None:
        """Take in what the workspace knows now, unless the writer has begun to choose."""
        if not self._highlighted:
            self._offered_at = -1

    async def settle(self) -> None:
        """For a key that has come before there was anything to draw, or just after a new mix."""
        if not self.offer.words or self._revision != self._workspace.engine.revision:
            self._workspace.cursor = self._buffer.cursor
            await self._workspace.settled_offer(self._settings.suggestions)
            self.renew()

    @property
    def highlighted(self) -> int:
        return self._highlighted if self.offer.words else 0

    def highlight_next(self) -> None:
        self._highlighted = (self.highlighted + 1) % max(len(self.offer.words), 1)
        self.note_writing()

    @property
    def word(self) -> lm.Suggestion | None:
        return self.offer.words[self.highlighted] if self.offer.words else None

    def take(self, chosen: lm.Suggestion) -> None:
        """If it is the first word of the phrase, the rest stays on offer."""
        whole = self.offer.run_on(chosen)
        self._typist.accept(chosen)
        if rest := whole.word[len(chosen.word) + 1 :]:
            odds = min(whole.probability / chosen.probability, 1) if chosen.probability else 0
            self._rest_of_phrase = self._buffer.state, lm.Suggestion(rest, odds, 0)

    @property
    def tab_accepts(self) -> bool:
        if self._typist.mender.visited or self.highlighted:
            return True
        return self._typist.is_one_line or not (
            self._typist.indenter.wants_tab or self.is_dismissed
        )

    @property
    def ghost(self) -> lm.Suggestion | None:
        """The highlighted word, or the phrase that it begins.

        Right takes it, so there is none when the cursor is only being moved through the text.
        """
        buffer = self._buffer
        ends_a_line = buffer.text[buffer.cursor : buffer.cursor + 1] in "\r\n"
        if not (self._settings.ghost_text and self.is_writing and ends_a_line):
            return None
        word = self.word
        if word is None or self._typist.gap_before(word) or self._typist.mender.visited:
            return None
        ghost = self.offer.run_on(word)
        return None if ghost.word == self._begun(ghost) else ghost

    def ghost_text(self) -> tuple[str, str]:
        """What the highlighted word would add, and what the phrase would add to that."""
        word, ghost = self.word, self.ghost
        if not (word and ghost):
            return "", ""
        begun = self._begun(word)
        completes = word.word.lower().startswith(begun.lower())
        rest = word.word[len(begun) :] if completes else f" → {word.word}"
        return rest, ghost.word[len(word.word) :]

    def _begun(self, word: lm.Suggestion) -> str:
        return self._buffer.text[self._buffer.cursor - word.replaces : self._buffer.cursor]

    def _make(self) -> Offer:
        buffer, count = self._buffer, self._settings.suggestions
        self._revision = self._workspace.engine.revision
        if issue := self._typist.mender.visited:
            fixes = issue.alternatives[: max(count, 1)]
            return Offer(tuple(lm.Suggestion(fix.text, fix.probability, 0) for fix in fixes))
        if self.is_dismissed or buffer.anchor != buffer.cursor:
            return Offer()
        self._workspace.cursor = buffer.cursor
        offer = self._workspace.offer(count)
        state, rest = self._rest_of_phrase
        if rest and state == buffer.state and offer.words and self._settings.auto_space:
            return _led_by(rest, offer)
        edit = self._typist.expansion(buffer.cursor) if self.is_writing and count else None
        if edit and self._workspace.engine.assistant:  # else numpy is not yet imported
            meaning = lm.Suggestion(edit.text, 1.0, edit.end - edit.start)
            return Offer((meaning, *offer.words[: count - 1]))
        return offer


def _led_by(phrase: lm.Suggestion, offer: Offer) -> Offer:
    first, _, more = phrase.word.partition(" ")
    unlisted = lm.Suggestion(first, phrase.probability, 0)
    leader = next((each for each in offer.words if each.word == first), unlisted)
    words = (leader, *(each for each in offer.words if each is not leader))
    return offer._replace(words=words[: len(offer.words)], phrase=phrase if more else None)
