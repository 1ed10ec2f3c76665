"""What is offered at the cursor, and what typing, accepting and generating do to the text."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field

import lm
from tui.editor.manuscript.buffer import Buffer
from tui.editor.manuscript.motions import line_start
from tui.settings import Settings
from tui.workspace.engine import Engine

_CONTEXT_STEP = 2000
_SENTENCE_START = re.compile(r"[.!?\r\n]\s+")
_CLOSING = frozenset(".,;:!?…)]}'’”")
_OPENING = frozenset("([{\"'“‘«¿¡-–—/*_")
_EMPHASIS = re.compile(r"(?<!\S)[*_]+\w[^*_]*\Z")
_PAIRED = frozenset('"*_')
_TRIES_FOR_A_NEW_TEXT = 8


@dataclass
class Offer:
    words: list[lm.Suggestion] = field(default_factory=list)
    phrase: lm.Suggestion | None = None
    highlighted: int = 0
    dismissed: bool = False

    @property
    def word(self) -> lm.Suggestion | None:
        return self.words[self.highlighted] if self.words else None


class Suggester:
    def __init__(self, buffer: Buffer, engine: Engine, settings: Settings) -> None:
        self._buffer, self._engine, self._settings = buffer, engine, settings
        self.keys_saved = 0
        self._offer = Offer()
        # Each of these holds only for as long as the buffer is in the state noted.
        self._offered_at: object = None
        self._spaced_at: object = None
        self._space_was_there = False
        self._generated_at: object = None
        self._generated = ""
        self._generations = 0

    @property
    def context(self) -> str:
        """The text before the cursor. Its start seldom moves, so the engine reads only the end."""
        text, cursor = self._buffer.text, self._buffer.cursor
        start = max(cursor // _CONTEXT_STEP - 1, 0) * _CONTEXT_STEP
        gap = _SENTENCE_START.search(text, start, start + _CONTEXT_STEP // 2) if start else None
        return text[gap.end() if gap else start : cursor]

    @property
    def offer(self) -> Offer:
        """Made once for each state of the text, so what is accepted is what was drawn."""
        now = self._buffer.state, self._engine.revision
        if now != self._offered_at:
            self._offer, self._offered_at = self._make_offer(), now
        return self._offer

    def dismiss(self) -> None:
        self._offer = Offer(dismissed=True)
        self._offered_at = self._buffer.state, self._engine.revision

    def ghost(self) -> tuple[str, str]:
        """What the highlighted word would add, and what the phrase would add to that."""
        word, phrase = self.offer.word, self.offer.phrase
        if word is None or self._gap(word) or not self._settings.ghost_text:
            return "", ""
        begun = self._buffer.text[self._buffer.cursor - word.replaces : self._buffer.cursor]
        if word.word.lower().startswith(begun.lower()):
            rest = word.word[len(begun) :]
        else:
            rest = f" → {word.word}"
        goes_on = phrase is not None and phrase.word.startswith(f"{word.word} ")
        return rest, phrase.word[len(word.word) :] if phrase and goes_on else ""

    def type(self, characters: str) -> None:
        """Type over the selection. Punctuation takes back the space after an accepted word."""
        buffer = self._buffer
        start, end = buffer.selection
        if self._spaced_at == buffer.state:
            self._spaced_at = None
            if characters == " ":
                return
            if self._closes(characters):
                start -= 1
                if self._space_was_there and not characters.isspace():
                    end -= 1
                elif self.keys_saved:
                    self.keys_saved -= 1
        buffer.replace(start, end, characters, typed=True, keystroke=True)

    def accept(self, suggestion: lm.Suggestion) -> None:
        buffer = self._buffer
        start, end = buffer.cursor - suggestion.replaces, buffer.cursor
        text = self._gap(suggestion) + suggestion.word
        following = buffer.text[end : end + 1]
        spaced = self._settings.auto_space and following not in _CLOSING
        self._space_was_there = spaced and following == " "
        change = buffer.replace(start, end + self._space_was_there, text + " " * spaced, typed=True)
        self.keys_saved += max(0, change.growth - 1)
        self._spaced_at = buffer.state if spaced else None

    def generate(self) -> bool:
        """Finish the sentence, or swap the ending just made for another. False if there is none."""
        buffer, assistant, options = self._buffer, self._engine.require(), self._settings.generation
        if self._generated_at == buffer.state:
            buffer.undo()
        else:
            self._generated, self._generations = "", 0
        for _ in range(_TRIES_FOR_A_NEW_TEXT):
            text = assistant.generate(
                self.context,
                seed=options.seed + self._generations if options.seed else random.getrandbits(32),
                temperature=options.temperature,
                top_k=options.top_k,
                top_p=options.top_p,
                length=options.length,
                order=options.order or None,
            )
            self._generations += 1
            if text and text != self._generated:
                break
        if text:
            runs_into_a_word = buffer.text[buffer.cursor : buffer.cursor + 1].isalnum()
            buffer.replace(buffer.cursor, buffer.cursor, text + " " * runs_into_a_word)
            self._generated, self._generated_at = text, buffer.state
        return bool(text)

    def _make_offer(self) -> Offer:
        buffer, assistant, context = self._buffer, self._engine.assistant, self.context
        following = buffer.text[buffer.cursor : buffer.cursor + 1]
        inside_a_word = following.isalnum() and bool(context[-1:].strip())
        if assistant is None or inside_a_word or buffer.anchor != buffer.cursor:
            return Offer()
        count = self._settings.suggestions
        words = assistant.suggest(context, count) if count else []
        if words and self._gap(words[0]):
            context += " "  # which may begin a sentence, and so change the case
            words = assistant.suggest(context, count)
        return Offer(words, assistant.phrase(context) if words else None)

    def _gap(self, suggestion: lm.Suggestion) -> str:
        """The space that a new word needs straight after punctuation."""
        last = self._buffer.text[max(0, self._buffer.cursor - 1) : self._buffer.cursor].strip()
        opens = last in _OPENING and not (last == '"' and not self._is_open(last))
        return " " if last and not opens and not suggestion.replaces else ""

    def _closes(self, characters: str) -> bool:
        if characters in _PAIRED:
            return self._is_open(characters)
        return characters in _CLOSING or characters == self._buffer.newline

    def _is_open(self, mark: str) -> bool:
        text, cursor = self._buffer.text, self._buffer.cursor
        line = text[line_start(text, cursor) : cursor]
        return line.count(mark) % 2 == 1 if mark == '"' else bool(_EMPHASIS.search(line[-200:]))
