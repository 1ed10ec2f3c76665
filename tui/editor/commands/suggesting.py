"""Taking suggestions, and generating text."""

from tui.editor.commands.base import Commands


class SuggestionCommands(Commands):
    NEEDS_ENGINE = True

    def accept(self, index: str | None = None) -> None:
        suggester = self.desk.suggester
        offer = suggester.offer
        place = offer.highlighted if index is None else int(index)
        if place < len(offer.words):
            suggester.accept(offer.words[place])
        elif index is None and (offer.dismissed or not self.desk.settings.suggestions):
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
        if phrase := self.desk.suggester.offer.phrase:
            self.desk.suggester.accept(phrase)

    def next_suggestion(self) -> None:
        offer = self.desk.suggester.offer
        offer.highlighted = (offer.highlighted + 1) % max(len(offer.words), 1)

    def dismiss(self) -> None:
        self.buffer.move(self.buffer.cursor)
        self.desk.suggester.dismiss()
        self.screen.say("")

    def generate(self) -> None:
        if self.desk.suggester.generate():
            self.screen.say(f"{self.key('generate')} tries another. {self.key('undo')} undoes it.")
        else:
            self.screen.say("The model has nothing to add here.")
