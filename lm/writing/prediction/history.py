"""The prose before the cursor, read so that typing on costs the same however long it is."""

import re
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Ints
from lm.text.casing import OPENERS, usual_apostrophe
from lm.text.chunks import CODE, LONGEST_WORD, WORD, fold
from lm.text.stream import page_end
from lm.text.tokens import Sentence, sentences
from lm.text.vocabulary import END, START
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.words import Words

_NEAR = 3000  # characters that are always kept as tokens; twice as many and the rest are counted
_LONGEST_SENTENCE = 60  # tokens that are read again for each new word
_GREETING = re.compile(r"(?:^|\n)[^\n]{1,30},\r?\n\Z")


class Seen(NamedTuple):
    word: int
    written: str  # "" for anything but a word
    opens: bool  # it begins a sentence or a quotation


class History:
    """Three parts: the distant text, as counts; finished sentences; and the one being written."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self.distant, self._distant_text = Memory(), ""
        self._unsettle()
        self.sentence: list[Seen] = []
        self._spellings_now: dict[int, list[str]] = {}
        self.recent: Ints = np.zeros(0, np.int64)  # the ids of all but the distant text
        self.apostrophe = "'"
        self.opens = True  # whether the next word begins a sentence or a quotation

    def _unsettle(self) -> None:
        self._settled_text = self._distant_text
        self.settled: list[Seen] = []
        self._settled_ids: Ints = np.zeros(0, np.int64)
        self._spellings: dict[int, list[str]] = {}

    def read(self, head: str) -> bool:
        """Take in all that comes before a word. False if prose can't begin there."""
        if not head.startswith(self._settled_text):
            if not head.startswith(self._distant_text):
                self.distant, self._distant_text = Memory(), ""
            self._unsettle()
        done = len(self._distant_text)
        if len(head) - done > 2 * _NEAR:
            end = done + page_end(head[done:-_NEAR])
            self.distant = self.distant.with_text(head[done:end], self._words)
            self._distant_text = head[:end]
            self._unsettle()
        self.apostrophe = usual_apostrophe(head[-_NEAR:])
        return self._read_on(head)

    def _read_on(self, head: str) -> bool:
        # A stand-in for the coming word shows what sentence it is in, and whether it is prose.
        done = len(self._settled_text)
        tail = head[done:]
        if head[-1:] == "." or (head[-1:] == "\n" and _GREETING.search(head[-40:])):
            tail += " " if head[-1] == "." else "\n"
        text = tail + ("x" if tail[-9:].rstrip().endswith(("..", "…", "-")) else "X")
        *finished, last = list(sentences(text)) or [[]]
        if not last or last[-1][:3] != (len(tail), len(text), WORD):
            return False
        if len(last) > _LONGEST_SENTENCE:
            finished.append(last[: -_LONGEST_SENTENCE // 3])
            last = last[-_LONGEST_SENTENCE // 3 :]
        if finished:
            self._settle([seen for each in finished for seen in self._seen(text, each, ends=True)])
            self._settled_text = head[: done + finished[-1][-1].end]
        self.sentence = self._seen(text, last[:-1], ends=False)
        self._spellings_now = {}
        self._note_spellings(self.sentence, self._spellings_now)
        self.opens = len(last) == 1 or self._opens_after(text, last[-2].form, last[-2].end)
        self.recent = np.concatenate([self._settled_ids, [seen.word for seen in self.sentence]])
        return True

    @staticmethod
    def _opens_after(text: str, form: str, end: int) -> bool:
        """Whether the next word begins reported speech, as in: she said, "..."."""
        return form == '"' and text[end - 3 : end - 1] in (", ", ": ")

    def _seen(self, text: str, sentence: Sentence, ends: bool) -> list[Seen]:
        seen, opens = [Seen(START, "", False)], True
        for start, end, kind, form in sentence:
            written = text[start:end]
            if kind == CODE and written.isalpha() and len(written) <= LONGEST_WORD:
                kind, form = WORD, fold(written)  # a camelCase name is worth completing here
            seen.append(Seen(self._words.id(form), written if kind == WORD else "", opens))
            opens = form in OPENERS
        return [*seen, Seen(END, "", False)] if ends else seen

    def _settle(self, tokens: list[Seen]) -> None:
        self.settled += tokens
        self._settled_ids = np.append(self._settled_ids, [seen.word for seen in tokens])
        self._note_spellings(tokens, self._spellings)

    def _note_spellings(self, tokens: list[Seen], spellings: dict[int, list[str]]) -> None:
        for word, written, opens in tokens:
            if written and (not opens or word >= self._words.known):
                spellings.setdefault(word, []).append(written)

    def spellings(self, word: int) -> list[str]:
        """How a word was written lately, where that shows its case."""
        return self._spellings.get(word, [])[-5:] + self._spellings_now.get(word, [])
