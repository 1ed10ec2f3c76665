"""Taking suggestions, and generating text."""

import random

from tui.editor.commands.base import Commands


class SuggestionCommands(Commands):
    NEEDS_ENGINE = True
    _generated_at: object = None
    _generations = 0

    async def get_ready(self) -> None:
        await super().get_ready()
        await self.desk.suggester.settle()

    def accept(self, index: str | None = None) -> None:
        suggester, typist = self.desk.suggester, self.desk.typist
        words = suggester.offer.words
        place = suggester.highlighted if index is None else int(index)
        if index is None and not (suggester.tab_accepts and self._suggests):
            if typist.indenter.wants_tab and not suggester.is_dismissed:
                typist.indenter.indent()
            else:
                typist.type("\t")
        elif place < len(words) and (issue := typist.mender.visited):
            typist.mender.fix(issue.alternatives[place])
        elif place < len(words):
            suggester.take(words[place])

    def accept_2(self) -> None:
        self.accept("1")

    def accept_3(self) -> None:
        self.accept("2")

    def accept_4(self) -> None:
        self.accept("3")

    def accept_5(self) -> None:
        self.accept("4")

    def accept_phrase(self) -> None:
        if phrase := self.desk.suggester.offer.phrase:
            self.desk.typist.accept(phrase)

    def next_suggestion(self) -> None:
        suggester = self.desk.suggester
        if suggester.tab_accepts or not self.desk.typist.indenter.outdent():
            suggester.highlight_next()

    def dismiss(self) -> None:
        self.desk.suggester.dismiss()
        self.screen.say("")

    async def generate(self) -> None:
        """Finish the sentence, or swap the ending just made for another."""
        if self.engine.assistant is None:
            self.screen.say(f"No corpus is loaded. {self.key('corpora')} chooses one.")
            return
        buffer = self.buffer
        if self._generated_at == (buffer, buffer.state):
            buffer.undo()
        else:
            self._generations = 0
        buffer.move(buffer.cursor)
        self.desk.workspace.cursor = buffer.cursor
        if text := await self._ending():
            self.desk.typist.insert(text)
            self._generated_at = buffer, buffer.state
            self.screen.say(f"{self.key('generate')} tries another. {self.key('undo')} undoes it.")
        else:
            self.screen.say("The model has nothing to add here.")

    @property
    def _suggests(self) -> bool:
        return bool(self.desk.settings.suggestions or self.desk.typist.mender.visited)

    async def _ending(self) -> str:
        options = self.desk.settings.generation
        seed = options.seed + self._generations if options.seed else random.getrandbits(32)
        self._generations += 1
        return await self.desk.workspace.generate(
            seed,
            temperature=options.temperature,
            top_k=options.top_k,
            top_p=options.top_p,
            length=options.length,
            order=options.order or None,
        )
