"""One open document, and when each piece of work on it is done."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import lm
from lm.base.errors import ForetypeError
from lm.text.markup import Prose, read
from tui.messages import explain
from tui.settings.project import Project, absolute, project_of
from tui.workspace.choices import wants_neural
from tui.workspace.engine import Engine
from tui.workspace.offers import Offer, Offering
from tui.workspace.origin import origin_of
from tui.workspace.pacing import Pacer

if TYPE_CHECKING:
    from lm.writing.knowledge import Knowledge

SLICE = 2000  # characters examined in one job, so that a key's own work never queues for long
_REVIEWED = 100  # passages judged again between two turns of the event loop
_SHORT = 50_000  # characters; a longer document is parsed and surveyed in the background
# Seconds after a key. The first lets the key reach the screen before any checking starts.
_AFTER_A_WORD = 0.02
_AFTER_PART_OF_A_WORD = 0.5
_BEFORE_TEXT_OUT_OF_VIEW = 0.3
_BEFORE_A_SURVEY = 1.5


class Workspace:
    """It belongs to the event loop's thread. `run` does the slow work, on the engine's.

    The prose is there from the start. Issues and offers are empty until a model is loaded.
    """

    def __init__(
        self,
        engine: Engine,
        text: str,
        path: str | Path | None = None,
        kind: str | None = None,
        *,
        checks: bool = True,
        patience: float = 1,
    ) -> None:
        """`checks` is for checking unasked. `patience` scales the pause between a key and that."""
        self.engine, self.path, self.checks, self.patience = engine, path, checks, patience
        kind, self.comment = origin_of(path, kind)
        self._prose = read(text, kind, comment=self.comment)
        self.on_change: Callable[[], object] = lambda: None
        """Called when issues or the offer have changed, other than by `edit` or a move."""
        self.on_problem: Callable[[str], object] = lambda line: None
        self.project = Project(absolute(path or "x").parent)
        self.is_settled = False
        """Whether all of the text is checked."""
        self.phrases, self.wants_neural = True, False
        self._loading: asyncio.Task[None] | None = None
        self._is_excluded, self._is_parsed = False, len(text) < _SHORT
        self._document: lm.Document | None = None
        self._cursor, self._in_view = 0, (0, SLICE)
        self._revision = 0
        self._typed_to: tuple[int, int | None] = (-1, None)
        self._surveyed: object = None
        self._endings: tuple[str, tuple[str, ...]] = ("", ())
        self._offered_at: object = None
        self._offering: Offering | None = None
        self._last_problem = ""
        self._pacer, self._turn = Pacer(), asyncio.Lock()
        engine.watchers.append(self._wake)

    def close(self) -> None:
        """Let go of it. The task that awaits `run` is its owner's to cancel."""
        self._drop_offer()
        if self._wake in self.engine.watchers:
            self.engine.watchers.remove(self._wake)
        self._pacer.stop()

    # The text

    @property
    def prose(self) -> Prose:
        return self._document.prose if self._document else self._prose

    @property
    def text(self) -> str:
        return self.prose.source

    @property
    def kind(self) -> str:
        return self.prose.kind

    @property
    def document(self) -> lm.Document | None:
        """None until a model is loaded and, if the text is long, `run` has parsed it."""
        if self._document is None and self.engine.assistant and self._is_parsed:
            self._document = lm.Document(self._knowledge, self._prose, waits=False)
            self._prose = read("")
            self._hold_to_project()
        return self._document

    def _knowledge(self) -> Knowledge:
        knowledge = self.engine.require().knowledge
        return knowledge if self.wants_neural else knowledge.without_neural

    def edit(self, start: int, end: int, inserted: str, typed: bool = False) -> None:
        """It puts the cursor after the new text. If `typed`, the word there is left unflagged."""
        self._drop_offer()
        if self._document:
            self._document.edit(start, end, inserted)
        else:
            text = self.text[:start] + inserted + self.text[end:]
            self._prose = self._prose.edited(text, start, end, start + len(inserted))
        self._revision += 1
        self._cursor = start + len(inserted)
        self._typed_to = self._revision, self._cursor if typed else None
        self.is_settled = False
        self._stir()

    @property
    def cursor(self) -> int:
        return self._cursor

    @cursor.setter
    def cursor(self, offset: int) -> None:
        if offset != self._cursor:
            self._drop_offer()
            self._cursor = offset
            self._stir()

    def typed_to(self, offset: int) -> None:
        """Put the cursor there, as one that has just typed, after edits that tidied the line."""
        self._typed_to, self.cursor = (self._revision, offset), offset

    def finish_word(self) -> None:
        """Take the word at the cursor as finished, for a front end that doesn't hear of moves."""
        self._typed_to = (-1, None)
        self._wake()

    @property
    def in_view(self) -> tuple[int, int]:
        """The span that is checked first, after the cursor's own passage."""
        return self._in_view

    @in_view.setter
    def in_view(self, span: tuple[int, int]) -> None:
        if span != self._in_view:
            self._in_view = span
            self._stir()

    @property
    def is_mid_word(self) -> bool:
        """Whether the last thing done was to type, or rub out, part of a word."""
        if self._typed_to != (self._revision, self._cursor) or not self._cursor:
            return False
        last = self.text[self._cursor - 1]
        return last.isalnum() or last in "'’"

    # Spelling

    @property
    def count(self) -> int:
        if not self.document or self._is_excluded:
            return 0
        return self.document.proof.count - len(self._unfinished())

    def issues(self, start: int, end: int) -> list[lm.Issue]:
        """Those known so far that touch a span, less a word that is still being typed."""
        if not self.document or self._is_excluded:
            return []
        unfinished = self._unfinished()
        return [each for each in self.document.proof.issues(start, end) if each not in unfinished]

    def nearest_issues(self, most: int) -> list[lm.Issue]:
        """At most so many, in order. The cost follows their number, and not the text's size."""
        if not self.document or self._is_excluded:
            return []
        unfinished = self._unfinished()
        return [i for i in self.document.proof.nearest(self._cursor, most) if i not in unfinished]

    async def checked(self, start: int = 0, end: int | None = None) -> list[lm.Issue]:
        """The issues of a span once it is up to date, with a word that is still being typed."""
        while await self._examine(start, len(self.text) if end is None else end):
            pass
        if not self.document or self._is_excluded:
            return []
        return self.document.proof.issues(start, len(self.text) if end is None else end)

    async def seek(self, offset: int, backwards: bool = False) -> lm.Issue | None:
        """The nearest issue from `offset`, round the end, checking the text on the way."""
        size = len(self.text)
        legs = [(0, offset), (offset, size)] if backwards else [(offset + 1, size), (0, offset + 1)]
        for first, last in legs:
            for start in range(first, last, SLICE)[:: -1 if backwards else 1]:
                end = min(start + SLICE, last)
                found = [i for i in await self.checked(start, end) if start <= i.start < end]
                if found:
                    return found[-1 if backwards else 0]
        return None

    async def alternatives(self, offset: int) -> list[lm.Alternative]:
        """What the word at `offset` could be, itself among them. Empty if the text has moved on."""
        revision = self._revision
        found = await self.engine.run(self._loaded().proof.inquiry(offset))
        return found if revision == self._revision else []

    def ignore(self, issue: lm.Issue) -> None:
        self._loaded().ignore(issue)
        self._wake()

    def add_word(self, word: str, to_project: bool = False) -> None:
        """Every open document hears of it."""
        if to_project:
            self.project.add_word(word)
            self._read_project()
            self.engine.changed()
        else:
            self.engine.add_word(word)

    async def refresh(self) -> None:
        """Take in any change to the project's file, the word lists, the mix or the settings."""
        if self._read_project():
            self._wake()
        try:
            await self.engine.refresh()
        except (ForetypeError, OSError) as error:
            self._complain(error)

    def _unfinished(self) -> list[lm.Issue]:
        if not (self._document and self.is_mid_word):
            return []
        return self._document.proof.issues(self._cursor - 1, self._cursor - 1)

    def _loaded(self) -> lm.Document:
        self.engine.require()
        self._is_parsed = True
        assert self.document
        return self.document

    def _read_project(self) -> bool:
        """Whether it has changed."""
        try:
            project = project_of(self.path)
        except (ForetypeError, OSError) as error:
            self._complain(error)
            return False
        if project == self.project:
            return False
        self.project, self._is_excluded = project, bool(self.path and project.excludes(self.path))
        self._hold_to_project()
        return True

    def _hold_to_project(self) -> None:
        if self._document:
            dialect, words = self.project.dialect, self.project.words
            self._document.conventions = self._document.conventions._replace(
                dialect=dialect, words=words
            )

    def _complain(self, error: Exception) -> None:
        if (line := explain(error)) != self._last_problem:
            self._last_problem = line
            self.on_problem(line)

    # Suggestions

    def offer(self, k: int = 5) -> Offer:
        """Made once for each text and cursor, so what is taken is what was drawn."""
        now = self._revision, self._cursor, self.engine.revision, self._is_parsed, k, self.phrases
        if now != self._offered_at:
            self._drop_offer()
            self._offered_at, self._offering = now, self._begin_offer(k)
        return self._offering.offer if self._offering else Offer()

    async def settled_offer(self, k: int = 5, with_phrase: bool = False) -> Offer:
        """`offer`, once it is not pending; or once the neural member has tried for a phrase."""
        await self._parse()
        offer, offering = self.offer(k), self._offering
        if offering:
            await (offering.finished if with_phrase else offering.settled).wait()
        return offering.offer if offering else offer

    def _begin_offer(self, k: int) -> Offering | None:
        document, text, cursor = self.document, self.text, self._cursor
        inside_a_word = text[cursor : cursor + 1].isalnum() and text[cursor - 1 : cursor].strip()
        if document is None or inside_a_word or not k:
            return None
        self.engine.turn_to(self._rest)
        if not document.is_surveyed:
            is_short = len(text) < _SHORT
            document.survey = document.surveyor(cursor, _SHORT * is_short)()
            self._surveyed = self._revision if is_short else None
            self._pacer.due.set()
        return Offering(self.engine, document, cursor, k, self.phrases, lambda: self.on_change())

    def _rest(self) -> None:
        self._drop_offer()
        self._loaded().rest()

    def _drop_offer(self) -> None:
        if self._offering:
            self._offering.drop()
        self._offered_at = self._offering = None

    async def generate(self, seed: int | None = None, **settings: Any) -> str:
        """What would finish the sentence at the cursor. Empty if the text has moved on.

        If it is asked again after the same words, it gives another ending.
        """
        self._drop_offer()
        now, lead = (self._revision, self._cursor), self.text[: self._cursor][-SLICE:]
        shown = self._endings[1] if self._endings[0] == lead else ()

        def is_stale() -> bool:
            return now != (self._revision, self._cursor)

        work = self._loaded().generator(self._cursor, seed, shown=shown, stop=is_stale, **settings)
        ending = await self.engine.foresee(work)
        self._endings = lead, (*shown, ending)
        return "" if is_stale() else ending

    # The work between keys

    async def run(self) -> None:
        """Until it is cancelled. With nothing to do it uses no processor time."""
        self._wake()
        while await self._pacer.due.wait():
            self._pacer.due.clear()
            try:
                await self._work()
            except (ForetypeError, OSError) as error:  # such as a model that proves to be damaged
                self._complain(error)

    def _wake(self) -> None:
        self._read_project()
        self.wants_neural = wants_neural(self.engine.neural_flag, self.project.neural)
        self.is_settled = False
        self._pacer.due.set()

    def _stir(self) -> None:
        lull = _AFTER_PART_OF_A_WORD if self.is_mid_word else _AFTER_A_WORD
        self._pacer.hear_key(lull * self.patience)

    async def _work(self) -> None:
        """Until the next key: first the text at hand, and after a lull the rest."""
        await self._parse()
        document, pacer, keys = self.document, self._pacer, self._pacer.keys
        if document is None:
            return
        if self.wants_neural and not self._loading:
            self._loading = asyncio.create_task(self._load_neural())
        if document.survey and self._surveyed is None:
            await self._survey(document)
        if self.checks and not self._is_excluded and not await self._check(document, keys):
            return
        if keys == pacer.keys and not self.is_settled:
            self.is_settled = True
            self.on_change()
        is_outdated = document.survey and self._surveyed != self._revision
        if is_outdated and keys == pacer.keys and not pacer.postpones(_BEFORE_A_SURVEY):
            await self._survey(document)

    async def _check(self, document: lm.Document, keys: int) -> bool:
        """False if it gave way to a key, or waits for a longer lull."""
        pacer = self._pacer
        for span in ((self._cursor, self._cursor), self._in_view):
            while keys == pacer.keys and await self._examine(*span):
                self.on_change()
        is_any_left = document.proof.examination(0, len(self.text), 1)
        if keys != pacer.keys or (is_any_left and pacer.postpones(_BEFORE_TEXT_OUT_OF_VIEW)):
            return False
        while keys == pacer.keys and await self._examine(0, len(self.text)):
            self.on_change()
        while keys == pacer.keys and document.proof.review(_REVIEWED):
            await asyncio.sleep(0)
        return keys == pacer.keys

    async def _examine(self, start: int, end: int) -> bool:
        """Examine one slice of a span. False if there was none left."""
        async with self._turn:
            await self._parse()
            proof = self.document.proof if self.document else None
            examine = proof and proof.examination(start, end, SLICE)
            if proof and examine:
                proof.record(await self.engine.run(examine))
            return bool(examine)

    async def _load_neural(self) -> None:
        try:
            await self.engine.load_neural()
        except (ForetypeError, OSError) as error:
            self._complain(error)

    async def _parse(self) -> None:
        if not self._is_parsed:
            await self.engine.run(len, self._prose.passages)
            self._is_parsed = True
            self.on_change()

    async def _survey(self, document: lm.Document) -> None:
        self._surveyed = self._revision
        document.survey = await self.engine.run(document.surveyor(self._cursor))
