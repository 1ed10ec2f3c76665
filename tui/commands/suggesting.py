"""Taking suggestions, and generating text."""

from tui.commands.base import Commands


class SuggestionCommands(Commands):
    NEEDS_ENGINE = True

    def accept(self, index: str | None = None) -> None:
        suggester = self.workspace.suggester
        offer = suggester.offer
        place = offer.highlighted if index is None else int(index)
        if place < len(offer.words):
            suggester.accept(offer.words[place])
        elif index is None and (offer.dismissed or not self.workspace.settings.suggestions):
            suggester.type("\t")

    def accept_2(self) -> None:
        self.accept("1")

    def accept_3(self) -> None:
        self.accept("2")

    def accept_4(self) -> None:
        self.accept("3")

    def accept_5(self) -> None:
        self.accept("4")

    def accept_phrase(self) -> None:
        if phrase := self.workspace.suggester.offer.phrase:
            self.workspace.suggester.accept(phrase)

    def next_suggestion(self) -> None:
        offer = self.workspace.suggester.offer
        offer.highlighted = (offer.highlighted + 1) % max(len(offer.words), 1)

    def dismiss(self) -> None:
        self.buffer.move(self.buffer.cursor)
        self.workspace.suggester.dismiss()
        self.screen.say("")

    def generate(self) -> None:
        if self.workspace.suggester.generate():
            self.screen.say(f"{self.key('generate')} tries another. {self.key('undo')} undoes it.")
        else:
            self.screen.say("The model has nothing to add here.")
