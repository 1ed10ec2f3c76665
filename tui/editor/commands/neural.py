"""The neural model: offering it once, fetching it while the writer goes on, and its switch."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from corpora.storage.home import data_dir, make_private
from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.commands.base import Commands
from tui.messages import explain
from tui.workspace.engine import Engine

if TYPE_CHECKING:
    from corpora.library.jobs import Job

OFFERED = "neural-offered"  # an empty file in the data folder


class NeuralCommands(Commands):
    NEEDS_ENGINE = True
    _job: Job | None = None

    def begin(self) -> None:
        self.screen.run_worker(self._offer())

    async def neural(self) -> None:
        from corpora.library import neural

        self.screen.bar.invitation = None
        if job := self._job:
            options = [dialogs.Reply("wait", "Let it finish"), dialogs.Reply("stop", "Stop it")]
            text = "The neural model is still being fetched."
            if await self.ask(dialogs.Question("Neural model", text, options)) == "stop":
                job.cancel()
        elif neural.installed():
            on = not self.desk.is_neural
            await switch_neural(self.engine, on)
            self.screen.say(f"The neural model is {'on' if on else 'off'}.")
        elif not neural.is_available():
            raise ForetypeError(neural.NO_EXTRA)
        else:
            self.refuse_if_private()
            text = (
                "A small neural model makes suggestions and spelling better. It is a download of "
                f"{neural.DOWNLOAD_MB} MB from Hugging Face ({neural.DEFAULT}), and then takes "
                f"{neural.INSTALLED_MB} MB. It runs on this machine: your text goes nowhere."
            )
            options = [dialogs.Reply("get", "Get it, while I go on writing")]
            if await self.ask(dialogs.Question("Neural model", text, options, sudden=True)):
                self._job = neural.fetch_job()
                self.screen.run_worker(self._fetch(self._job))

    async def _offer(self) -> None:
        """It stands on the bar's rule for this one run, and so takes no key from the writer."""
        await self.engine.settled.wait()
        from corpora.library import neural

        is_refused = False in (self.engine.neural_flag, self.desk.workspace.project.neural)
        if self.engine.private or is_refused or neural.installed() or not neural.is_available():
            return
        with suppress(OSError):  # it has been made before, or can't be noted
            (make_private(data_dir()) / OFFERED).touch(exist_ok=False)
            invitation = f"Get the neural model ({neural.DOWNLOAD_MB} MB)"
            self.screen.bar.invitation = "neural", invitation
            if self.desk.settings.compact_bar:  # which has no rule
                self.screen.say(f"{self.key('neural')}: {invitation}.", seconds=20)
            self.screen.changed()

    async def _fetch(self, job: Job) -> None:
        try:
            await self.watch(job, "Neural model")
            await self.engine.use_neural(True)
            self.screen.say(f"The neural model is on. {self.key('corpora')} sets its weight.", 10)
        except (ForetypeError, OSError) as error:
            self.screen.say(f"The neural model was not installed: {explain(error)}", seconds=20)
        finally:
            self._job = None


async def switch_neural(engine: Engine, on: bool) -> None:
    """For this run and, unless it is private, for later ones."""
    from corpora.library import neural

    await engine.use_neural(on)
    if not engine.private and on != neural.is_on():
        await engine.run(neural.switch, on)
