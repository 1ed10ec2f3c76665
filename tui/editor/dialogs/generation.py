"""The settings of generation, each on a slider."""

from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType

from tui.editor.dialogs.dialog import Dialog, Drawn
from tui.editor.widgets.rows import Line, Span, meter, paragraph
from tui.settings import Generation


class _Slider(NamedTuple):
    title: str
    stops: list[Any]  # whole numbers where the setting is one
    meaning: str


_SLIDERS = {
    "temperature": _Slider(
        "Temperature",
        [tenths / 10 for tenths in range(1, 21)],
        "Below 1 keeps to likely words; above 1 takes risks.",
    ),
    "top_k": _Slider(
        "Top-k", [0, 1, 2, 3, 5, 10, 20, 40, 100, 1000], "Draw only from the k likeliest words."
    ),
    "top_p": _Slider(
        "Top-p",
        [twentieths / 20 for twentieths in range(1, 21)],
        "Draw only from the likeliest words that make up this much of the probability.",
    ),
    "length": _Slider(
        "Length", [1, 2, 3, 5, 10, 15, 20, 30, 40, 60, 100, 200], "The most words to generate."
    ),
    "order": _Slider(
        "Order", [*range(7)], "The longest n-gram to use. With 1, the context is ignored."
    ),
    "seed": _Slider("Seed", [*range(21)], "With a seed, the same words get the same ending."),
}


class GenerationSettings(Dialog[Generation]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left,minus", "slide(-1)"),
        ("right,plus", "slide(1)"),
        ("r", "reset"),
    ]

    def __init__(self, values: Generation) -> None:
        hints = [("←", "Less", "slide(-1)"), ("→", "More", "slide(1)"), ("R", "Reset", "reset")]
        hints += [("Enter", "Keep", "choose"), ("Esc", "Drop", "close")]
        super().__init__("Generation", hints, len(_SLIDERS))
        self.values = values

    @property
    def _setting(self) -> str:
        return list(_SLIDERS)[self.choices.index]

    def body(self) -> ComposeResult:
        yield self.choices
        yield Drawn(
            lambda width: paragraph(_SLIDERS[self._setting].meaning, width, "muted"), "note"
        )

    def row(self, index: int, width: int) -> Line:
        name, slider = list(_SLIDERS.items())[index]
        value = getattr(self.values, name)
        share = sum(0 < stop <= value for stop in slider.stops) / sum(map(bool, slider.stops))
        figure = Span(f"{value:g}".rjust(6) if value else "   off", "strong")
        return [Span(f"{slider.title:<13}"), *meter(share, width - 19), figure]

    def action_choose(self) -> None:
        self.answer(self.values)

    def action_click(self, index: int) -> None:
        self.action_move(index - self.choices.index)

    def action_slide(self, direction: int) -> None:
        value, stops = getattr(self.values, self._setting), _SLIDERS[self._setting].stops
        beyond = (stop for stop in stops[::direction] if (stop - value) * direction > 0)
        self.values = self.values._replace(**{self._setting: next(beyond, value)})
        self.redraw()

    def action_reset(self) -> None:
        self.values = Generation()
        self.redraw()
