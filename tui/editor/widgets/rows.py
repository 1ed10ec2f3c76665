"""A widget drawn as rows of spans. Only rows that differ are repainted, and none is laid out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.messages import printable

_INKS = """
    muted faint strong accent key rule brand chosen meter track notice
    cursor selection match ghost comment quote code heading emphasis link header trailer diff
    added removed long too-long misspelt confused unknown flagged-misspelt
    flagged-confused flagged-unknown surprise-0 surprise-1 surprise-2 surprise-3
"""


class Span(NamedTuple):
    text: str
    ink: str = ""
    """Names of styles in the stylesheet, parted by spaces."""
    action: str = ""
    """What a click on it does."""


Line = list[Span]


class Rows(Widget):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"ink--{ink}" for ink in _INKS.split()}

    @dataclass
    class Pressed(Message):
        action: str

    def __init__(self, id: str | None = None) -> None:
        self._inks: dict[str, Style] = {}
        self._rendered: dict[tuple[Size, Region], list[Strip]] = {}
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._composed_for = Size()

    @property
    def is_stale(self) -> bool:
        return not self._rendered

    def compose_lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height and self.display):
            return
        self._composed_for = self.size
        self.show(self.compose_lines(width, height))

    def show(self, lines: list[Line]) -> None:
        width, height = self._composed_for
        old, self.lines = self.lines, lines
        if changed := [y for y in range(height) if old[y : y + 1] != lines[y : y + 1]]:
            self._rendered.clear()
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # A new size is painted before the Resize event arrives.
        if self._composed_for != (size := self.size):
            self.redraw()
        # Every widget is asked for all its rows whenever one row of the screen has changed.
        if (size, crop) not in self._rendered:
            self._rendered = {(size, crop): super().render_lines(crop)}
        return self._rendered[size, crop]

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else []
        strip = Strip([Segment(printable(span.text), self._style(span.ink)) for span in line])
        return strip.adjust_cell_length(self.size.width, self._style(""))

    def notify_style_update(self) -> None:
        self._inks.clear()
        self._rendered.clear()
        super().notify_style_update()

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.lines):
            return
        x = offset.x
        for span in self.lines[offset.y]:
            x -= cells(span.text)
            if x < 0:
                if span.action:
                    self.post_message(self.Pressed(span.action))
                return

    def _style(self, ink: str) -> Style:
        if ink not in self._inks:
            background, colour, effects = self.background_colors[1], self.styles.color, Style()
            for name in ink.split():
                styles = self.get_component_styles(f"ink--{name}")
                if styles.has_rule("background"):
                    background += styles.background
                colour = styles.color if styles.has_rule("color") else colour
                effects += styles.text_style
            colours = Style.from_color((background + colour).rich_color, background.rich_color)
            self._inks[ink] = colours + effects
        return self._inks[ink]


def cells(text: str) -> int:
    return cell_len(printable(text))


def width_of(line: Iterable[Span]) -> int:
    return sum(cells(span.text) for span in line)


def clipped(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return set_cell_size(printable(text), width - 1) + "…" if width > 0 else ""


def padded(text: str, width: int) -> str:
    return set_cell_size(printable(clipped(text, width)), max(width, 0))


def fitted(line: Line, width: int) -> Line:
    """Cut or pad a line to exactly `width` cells."""
    result = []
    for span in line:
        result.append(span._replace(text=clipped(span.text, width)))
        width -= cells(result[-1].text)
    return [*result, Span(" " * width)]


def spread(left: Line, right: Line, width: int, filler: Span | None = None) -> Line:
    """One part at each edge. The right part gives way if there is no room."""
    gap = width - width_of(left) - width_of(right)
    if gap < 1:
        return spread(left, [], width, filler) if right else fitted(left, width)
    filler = filler or Span(" ")
    return [*left, filler._replace(text=filler.text * gap), *right]


def paragraph(text: str, width: int, ink: str = "") -> list[Line]:
    rows = Content(printable(text)).wrap(max(width - 2, 1))
    return [[Span(f" {row.plain.rstrip()}", ink)] for row in rows]


def meter(share: float, width: int) -> Line:
    """A bar that reads by thickness as well as by colour."""
    halves = round(2 * width * min(max(share, 0.0), 1.0)) or int(share > 0.005 and width > 0)
    filled = "━" * (halves // 2) + "╸" * (halves % 2)
    return [Span(filled, "meter"), Span("─" * (width - len(filled)), "track")]
