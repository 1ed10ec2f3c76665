"""Mixing corpora, and training a new one while the writer goes on."""

from __future__ import annotations

import asyncio
import re
from pathlib import Path
from typing import TYPE_CHECKING

from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.commands.base import Commands
from tui.messages import counted, explain
from tui.workspace.engine import with_share

if TYPE_CHECKING:
    from corpora.library.catalogue import Report
    from corpora.library.training import TrainingJob

_POLL = 0.1
_NEWCOMERS_SHARE = 0.3


class CorpusCommands(Commands):
    NEEDS_ENGINE = True
    _job: TrainingJob | None = None

    async def corpora(self) -> None:
        entries = await self.engine.run(self.engine.library.entries)
        mixer = dialogs.Mixer(self.desk, entries, lambda: self._job)
        wants_to_add = await self.ask(mixer) == "add"
        if mixer.is_changed:
            self._choose(mixer.mix)
        if wants_to_add:
            await self.add_corpus()

    async def add_corpus(self) -> None:
        from corpora.library.training import TrainingJob

        self.refuse_if_private()
        if self._job:
            raise ForetypeError(f"{self._job.name} is still being trained.")
        picker = dialogs.PathPicker("Add a corpus: a file, a folder or a URL", Path.cwd(), "source")
        if not (source := await self.ask(picker)):
            return
        stem = Path(source).name.lstrip(".").partition(".")[0]
        name = re.sub(r"\W+", "-", stem).strip("-").lower()[:50]
        note = "With the name of one of your corpora, the text is added to it."
        question = dialogs.TextQuestion(
            "Name the corpus", name, note, self.engine.library.check_name
        )
        if chosen := await self.ask(question):
            self._job = TrainingJob(chosen, [source])
            self._job.start()
            self.screen.run_worker(self._watch(self._job))

    def cancel_training(self) -> None:
        if self._job:
            self._job.cancel()
        else:
            self.screen.say("Nothing is being trained.")

    def _choose(self, mix: Mix) -> None:
        self.screen.load_engine(mix)
        if not self.engine.private:
            self.engine.library.choose(mix)

    async def _watch(self, job: TrainingJob) -> None:
        footer = self.screen.footer
        try:
            while not ((news := job.poll()).report or news.error):
                footer.progress = f"{job.name}: {news.stage}", news.fraction
                footer.redraw()
                await asyncio.sleep(_POLL)
        finally:
            job.cancel()
            self._job = footer.progress = None
        try:
            if news.report is None:
                raise ForetypeError(news.error)
            await self._take_up(job.name, news.report)
        except (ForetypeError, OSError) as error:
            # No dialog: it would swallow what is being typed.
            self.screen.say(f"{job.name} was not added: {explain(error)}", seconds=20)

    async def _take_up(self, name: str, report: Report) -> None:
        while self.screen.is_busy or not self.engine.settled.is_set():
            await asyncio.sleep(_POLL)
        self.engine.unload(name)
        mix = self.engine.mix
        mix = mix if name in mix else with_share(mix, name, _NEWCOMERS_SHARE)
        self._choose(mix)
        await self.engine.settled.wait()
        skipped = f", {counted(len(report.skipped), 'file')} skipped" if report.skipped else ""
        added = f"{counted(report.words, 'word')} added{skipped}"
        self.screen.say(f"{name}: {added}; {mix[name]:.0%} of the mix.", seconds=10)
