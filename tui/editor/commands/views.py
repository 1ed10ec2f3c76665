"""Help, the palette, find, the inspector and the settings that have a dialog."""

from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.commands.base import Commands
from tui.editor.manuscript import motions
from tui.editor.widgets.inspector import Inspector
from tui.settings.actions import ACTIONS


class ViewCommands(Commands):
    _last_sought = ""

    async def help(self) -> None:
        await self.ask(dialogs.Help(self.desk.keymap))

    async def palette(self) -> None:
        keymap = self.desk.keymap
        items = {name: (action.title, keymap.label(name)) for name, action in ACTIONS.items()}
        if name := await self.ask(dialogs.Picker("Commands", items)):
            await self.perform(name)

    async def find(self) -> None:
        selected = self.buffer.selected_text
        query = selected if selected and selected.isprintable() else self._last_sought
        bar = dialogs.FindBar(self.screen.pane, self.screen.redraw, query)
        await self.ask(bar)
        self._last_sought, self.screen.pane.sought = bar.sought, None

    async def go_to_line(self) -> None:
        def check(written: str) -> None:
            if not motions.parse_place(written):
                raise ForetypeError("Type a line's number, such as 12, or 12:5 for its column 5.")

        buffer = self.buffer
        last = motions.line_number(buffer.text, len(buffer.text), buffer.newline)
        question = dialogs.TextQuestion("Go to line", "", f"The last is {last:,}.", check)
        if place := motions.parse_place(await self.ask(question) or ""):
            self.desk.go_to(*place)

    def inspector(self) -> None:
        inspector = self.screen.query_one(Inspector)
        inspector.display = not inspector.display
        self.screen.set_class(inspector.display, "-inspecting")

    async def theme(self) -> None:
        app, before = self.app, self.app.theme
        if app.no_color:
            self.screen.say("There are no themes while NO_COLOR is set.")
            return
        themes = sorted(app.available_themes.values(), key=lambda t: "foretype" not in t.name)
        items = {theme.name: (theme.name, "dark" if theme.dark else "light") for theme in themes}
        picker = dialogs.Picker("Theme", items, before, lambda name: setattr(app, "theme", name))
        app.theme = await self.ask(picker) or before
        if app.theme != before:
            self.keep_setting("theme", app.theme)

    async def generation_settings(self) -> None:
        settings = self.desk.settings
        values = await self.ask(dialogs.GenerationSettings(settings.generation))
        if values and values != settings.generation:
            settings.generation = values
            self.keep_setting("generation", values._asdict())
