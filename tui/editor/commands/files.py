"""Opening, saving and quitting, and bringing back a draft. No path here drops text unasked."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from corpora.storage.saving import ChangedOnDisk
from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.assist.roles import SUBJECT_LIMIT, commit_subject
from tui.editor.commands.base import Commands, Exit
from tui.editor.manuscript.drafts import Draft, DraftFile, abandoned_drafts
from tui.editor.manuscript.file import TextFile, Unencodable
from tui.messages import counted, explain

_DRAFT_EVERY = 1.0
_LONGEST_CHECK = 10.0


class FileCommands(Commands):
    _has_saved = False
    _draft_is_failing = False

    def begin(self) -> None:
        self.after_changes(self._keep_draft, _DRAFT_EVERY)
        self.screen.start(self._offer_draft())
        if self.desk.is_for_git:
            self.screen.say("Save and quit to commit. Quit without saving to abort.")

    async def save(self) -> bool:
        file = self.desk.file
        return await (self._write(file) if file.path else self.save_as())

    async def save_as(self) -> bool:
        file = await self._renamed(self.desk.file)
        return file is not None and await self._write(file)

    async def open(self) -> None:
        if name := await self.ask(dialogs.PathPicker("Open", self._folder(), "open")):
            file = TextFile.open(Path(name))
            if await self._may_leave():
                # Saving just now may have changed the very file that is being opened.
                await self._show(TextFile.open(Path(name)) if self._has_saved else file)
                await self._offer_draft()

    async def new(self) -> None:
        if await self._may_leave():
            await self._show(TextFile())

    async def drafts(self) -> None:
        titles = {str(s.location): dialogs.draft_title(s, draft) for s, draft in self._drafts()}
        if not titles:
            self.screen.say("There are no drafts.")
        elif chosen := await self.ask(dialogs.Picker("Drafts of unsaved text", titles)):
            for stored, draft in self._drafts():
                if str(stored.location) == chosen:
                    await self._ask_about(stored, draft, elsewhere=True)

    async def quit(self) -> None:
        desk = self.desk
        if self.screen.footer.progress:
            options = [dialogs.Reply("stay", "Go on writing"), dialogs.Reply("quit", "Quit")]
            question = dialogs.Question("Quit?", "Quitting cancels the work in progress.", options)
            if await self.ask(question) != "quit":
                return
        if desk.ends_in_a_pipe or await self._may_leave():
            await self._learn()
            if not desk.ends_in_a_pipe:  # else the draft stays until the pipe has the text
                desk.drafts.close()
            # git takes a failure to mean "abort", even if the file has a message in it.
            aborts = desk.is_for_git and (desk.is_modified or not self._has_saved)
            left = "" if aborts or desk.is_modified else await self._left_to_mend()
            output = self.buffer.text if desk.ends_in_a_pipe else None
            self.app.exit(Exit(int(aborts), output, left and f"the message has {left}"))

    async def _may_leave(self) -> bool:
        if not self.desk.is_modified:
            return True
        drop = "Don't save, and abort" if self.desk.is_for_git else "Don't save"
        options = [dialogs.Reply("save", "Save", "ctrl+s"), dialogs.Reply("drop", drop, "ctrl+d")]
        text = f"Save the changes to {self.desk.file.name}?"
        if left := await self._left_to_mend():
            text += f" It has {left}."
            options += [dialogs.Reply("review", "Review the spelling")] * ("spelling" in left)
        answer = await self.ask(dialogs.Question("Unsaved changes", text, options))
        if answer == "review":
            await self.perform("review")
        if answer == "drop":
            self.desk.typed.clear()  # what is thrown away is not learned
        return await self.save() if answer == "save" else answer == "drop"

    async def _left_to_mend(self) -> str:
        """What is wrong with a mail or a commit message, which can't be taken back later."""
        workspace, faults = self.desk.workspace, []
        if workspace.kind in ("commit", "mail") and self.desk.settings.spelling:
            with suppress(ForetypeError, TimeoutError):  # neither may stand in the way
                async with asyncio.timeout(_LONGEST_CHECK):
                    await self.engine.settled.wait()
                    await workspace.checked()
            workspace.finish_word()
            issues = workspace.issues(0, len(workspace.text))
            if count := sum(issue.kind != "unknown" for issue in issues):
                faults.append(counted(count, "misspelling"))
        start, end = commit_subject(workspace.prose) or (0, 0)
        if end - start > SUBJECT_LIMIT:
            faults.append(f"a subject of {end - start} characters")
        return " and ".join(faults)

    async def _write(self, file: TextFile | None) -> bool:
        overwrite = False
        while file:
            try:
                self.desk.saved_as(file.save(self.buffer.text, overwrite))
            except (ForetypeError, OSError) as error:
                answer = await self.ask(_way_out(file, error))
                if answer == "overwrite":
                    overwrite = True
                elif answer == "utf-8":
                    file = file.in_utf8()
                elif answer == "reload" and file.path:
                    self._reload(file.path)
                    return False
                elif answer != "retry":
                    file, overwrite = await self._renamed(file) if answer else None, False
                    if file is None:  # the question may have been typed past, unread
                        self.screen.say(f"Not saved: {explain(error)}.", seconds=15)
            else:
                self._has_saved = True
                self.screen.say(f"Saved {file.name}.", seconds=2)
                if left := await self._left_to_mend():
                    way = f" {self.key('review')} reviews the spelling." * ("spelling" in left)
                    self.screen.say(f"Saved, with {left}.{way}", seconds=10)
                await self._keep_draft()
                if self.engine.settled.is_set():
                    await self._learn()
                return True
        return False

    async def _renamed(self, file: TextFile) -> TextFile | None:
        picker = dialogs.PathPicker(
            "Save as", self._folder(), "save", file.name if file.path else ""
        )
        if not (name := await self.ask(picker)):
            return None
        own = self.desk.file
        is_own = own.path and os.path.realpath(own.path) == os.path.realpath(name)
        return own if is_own else file.at(Path(name))

    def _reload(self, path: Path) -> None:
        self.desk.file = TextFile.open(path, self.desk.encoding)
        self._replace_text(self.desk.file.decoded.text, self.buffer.cursor)
        self.screen.say(f"This is the text on disk. {self.key('undo')} brings yours back.", 10)

    def _replace_text(self, text: str, cursor: int) -> None:
        self.buffer.replace(0, len(self.buffer.text), text)
        self.buffer.move(cursor)

    async def _show(self, file: TextFile) -> None:
        await self._learn()
        self.desk.open(file)
        self._has_saved = False
        self.screen.load_engine()

    async def _learn(self) -> None:
        if self.desk.typed:
            await self.engine.settled.wait()
            try:
                await self.engine.run(self.desk.learn)
            except (ForetypeError, OSError) as error:
                self.screen.say(f"Nothing was learned: {explain(error)}", seconds=10)

    async def _keep_draft(self) -> None:
        try:
            await asyncio.to_thread(self.desk.drafts.update)
            self._draft_is_failing = False
        except OSError as error:
            if not self._draft_is_failing:
                self.screen.say(f"No draft can be kept ({error.strerror}). Save often.", 15)
            self._draft_is_failing = True

    async def _offer_draft(self) -> None:
        """Offer this file's own draft. On an empty page, only say that there are some."""
        path = self.desk.file.path
        if path:
            own = os.path.realpath(path)
            for stored, draft in self._drafts():
                if draft.path == own:
                    await self._ask_about(stored, draft)
                    return
        elif not self.buffer.text and (count := sum(1 for _ in self._drafts())):
            found = f"Unsaved text is waiting in {counted(count, 'draft')}."
            self.screen.say(f"{found} {self.key('drafts')} shows it.", seconds=15)

    def _drafts(self) -> Iterator[tuple[DraftFile, Draft]]:
        """A file's draft has no place in a pipe."""
        for stored in () if self.engine.private else abandoned_drafts():
            try:
                draft = stored.read()
            except (ForetypeError, OSError) as error:
                self.screen.say(explain(error), seconds=10)
                continue
            if not (draft.path and self.desk.ends_in_a_pipe and not self.desk.file.path):
                yield stored, draft

    async def _ask_about(self, stored: DraftFile, draft: Draft, elsewhere: bool = False) -> None:
        answer = await self.ask(dialogs.draft_question(stored, draft, unbidden=not elsewhere))
        if answer == "restore":
            if elsewhere:
                if not await self._may_leave():
                    return
                await self._show(self._home_of(draft))
            self._replace_text(draft.text, draft.cursor)
            self.desk.drafts.update()
        if answer:
            stored.remove()
        else:
            self.screen.say(f"The draft is kept. {self.key('drafts')} shows it again.", 10)

    def _home_of(self, draft: Draft) -> TextFile:
        """Its own file or, if that can't be opened, a new page."""
        try:
            return TextFile.open(Path(draft.path)) if draft.path else TextFile()
        except (ForetypeError, OSError) as error:
            self.screen.say(explain(error), seconds=10)
            return TextFile()

    def _folder(self) -> Path:
        path = self.desk.file.path
        return path.absolute().parent if path and path.parent.is_dir() else Path.cwd()


def _way_out(file: TextFile, error: ForetypeError | OSError) -> "dialogs.Question":
    options = [dialogs.Reply("rename", "Save under another name")]
    problem = str(error)
    if isinstance(error, ChangedOnDisk):
        options.append(dialogs.Reply("overwrite", "Write over it"))
        if file.data is not None:
            options.append(dialogs.Reply("reload", "Load it from disk (undo brings mine back)"))
    elif isinstance(error, Unencodable):
        options = [dialogs.Reply("utf-8", "Save it as UTF-8")]
    else:
        options.append(dialogs.Reply("retry", "Try again"))
        if isinstance(error, OSError):
            problem = f"{file.name} could not be written: {error.strerror or error}"
    return dialogs.Question("Not saved", f"{problem}. Your text is intact.", options, sudden=True)
