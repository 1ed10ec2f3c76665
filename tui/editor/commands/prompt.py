"""The keys that mean something else when there is only one line."""

from tui.editor.commands.base import Commands, Exit


class PromptCommands(Commands):
    async def new_line(self) -> None:
        if self.desk.typed:
            await self.desk.engine.settled.wait()
            self.desk.learn()
        self.app.exit(Exit(0, f"{self.buffer.text.strip()}\n"))

    def quit(self) -> None:
        self.app.exit(Exit(1))

    def dismiss(self) -> None:
        self.quit()

    def copy(self) -> None:
        self.app.exit(Exit(130))

    def paste(self, text: str | None = None) -> None:
        self.buffer.paste(" ".join((self.app.clipboard if text is None else text).splitlines()))
