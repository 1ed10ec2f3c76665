"""Mixing corpora, and training a new one while the writer goes on."""

from __future__ import annotations

import asyncio
import re
from pathlib import Path
from typing import TYPE_CHECKING

from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.commands.base import POLL, Commands
from tui.editor.commands.neural import switch_neural
from tui.messages import counted, explain
from tui.workspace.engine import with_share

if TYPE_CHECKING:
    from corpora.library.catalogue import Report
    from corpora.library.training import TrainingJob

_NEWCOMERS_SHARE = 0.3


class CorpusCommands(Commands):
    NEEDS_ENGINE = True
    _job: TrainingJob | None = None

    async def corpora(self) -> None:
        entries = await self.engine.run(self.engine.library.entries)
        mixer = dialogs.Mixer(self.desk, entries, lambda: self._job)
        if not (answer := await self.ask(mixer)):
            await self.engine.run(mixer.undo_smoothing)
            return
        if mixer.is_changed:
            self._choose(mixer.mix)
        if mixer.neural_weight != mixer.first_neural_weight:
            await self._weigh_neural(mixer.neural_weight)
        if answer != "done":
            await self.perform(answer)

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

    async def _weigh_neural(self, weight: float) -> None:
        await self.engine.settled.wait()
        await switch_neural(self.engine, bool(weight))
        if weight:
            self.engine.neural_weight = weight
            self.keep_setting("neural_weight", weight)

    async def _watch(self, job: TrainingJob) -> None:
        try:
            await self._take_up(job.name, await self.watch(job, job.name))
        except (ForetypeError, OSError) as error:
            # No dialog: it would swallow what is being typed.
            self.screen.say(f"{job.name} was not added: {explain(error)}", seconds=20)
        finally:
            self._job = None

    async def _take_up(self, name: str, report: Report) -> None:
        while self.screen.is_busy or not self.engine.settled.is_set():
            await asyncio.sleep(POLL)
        self.engine.unload(name)
        mix = self.engine.mix
        mix = mix if name in mix else with_share(mix, name, _NEWCOMERS_SHARE)
        self._choose(mix)
        await self.engine.settled.wait()
        skipped = f", {counted(len(report.skipped), 'file')} skipped" if report.skipped else ""
        added = f"{counted(report.words, 'word')} added{skipped}"
        news = f"{name}: {added}; {mix[name]:.0%} of the mix."
        if report.secret_lines:
            news += f" Left out {counted(report.secret_lines, 'line')} that may hold a secret."
        self.screen.say(news, seconds=10)
