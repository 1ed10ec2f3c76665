"""The writer's own words, and whether their typing is learned."""

from contextlib import suppress
from pathlib import Path

from corpora.storage.decoding import decode
from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.commands.base import Commands

_TYPED_BEFORE_THE_OFFER = 100


class WordCommands(Commands):
    NEEDS_ENGINE = True
    _has_offered = False

    def begin(self) -> None:
        self.after_changes(self._offer_learning, seconds=1)

    def learning(self) -> None:
        self.refuse_if_private()
        on = not self.engine.profile.learning
        self.engine.profile.set_learning(on)
        self.desk.typed.clear()  # what was typed before the switch is not learned
        on_notice = f"Learning from what you type. {self.key('words')} shows the words."
        self.screen.say(on_notice if on else "Learning is off. What was learned is kept.")

    async def words(self) -> None:
        await self.engine.run(self.desk.learn, True)
        learned = await self.engine.run(self.engine.profile.learned_words)
        dialog = dialogs.WordLists(self.engine.profile, learned)
        try:
            answer = await self.ask(dialog)
            if answer == "export":
                await self._export()
            elif answer == "import":
                await self._import()
        finally:
            if dialog.is_changed:
                self.screen.load_engine()

    async def forget_suggestion(self) -> None:
        def forget(word: str) -> None:
            self.desk.learn(midway=True)
            self.engine.profile.forget([word])
            self.engine.require().forget([word])

        if suggestion := self.desk.suggester.word:
            await self.engine.run(forget, suggestion.word)
            self.engine.changed()
            self.screen.say(f"Forgot what was learned of “{suggestion.word}”.")

    def block_suggestion(self) -> None:
        if suggestion := self.desk.suggester.word:
            self.engine.profile.block([suggestion.word])
            self.engine.require().block([suggestion.word])
            self.engine.changed()
            self.screen.say(f"“{suggestion.word}” is blocked. {self.key('words')} can undo that.")

    async def _export(self) -> None:
        self.refuse_if_private()
        picker = dialogs.PathPicker("Export my words", Path.cwd(), "save", "foretype-words.txt")
        if not (name := await self.ask(picker)):
            return
        path = Path(name)
        options = [dialogs.Reply("keep", "Leave it"), dialogs.Reply("overwrite", "Write over it")]
        question = dialogs.Question("Export my words", f"{path.name} already exists.", options)
        if not path.exists() or await self.ask(question) == "overwrite":
            self.engine.profile.export_to(path, force=True)
            self.screen.say(f"Exported to {path.name}.")

    async def _import(self) -> None:
        self.refuse_if_private()
        if name := await self.ask(dialogs.PathPicker("Import words", Path.cwd(), "open")):
            text = decode(Path(name).read_bytes(), name=name).text
            await self.engine.run(self.engine.profile.import_, text, name)
            self.screen.load_engine()
            self.screen.say(f"Imported {Path(name).name}.")

    async def _offer_learning(self) -> None:
        is_early = len(self.desk.typed) < _TYPED_BEFORE_THE_OFFER
        if self._has_offered or is_early or not self.screen.is_active:
            return
        self._has_offered = True
        with suppress(ForetypeError, OSError):  # an offer that can't be noted is not made
            if not self.engine.private and self.engine.profile.learning is None:
                self.engine.profile.set_learning(False)
                key = self.key("learning")
                self.screen.say(
                    f"Shall Foretype learn from what you type? {key} turns that on.", 20
                )
