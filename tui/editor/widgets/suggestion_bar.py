"""The suggestions, each in a place that never moves, under a rule that carries one hint."""

from pathlib import PurePath

from tui.editor.desk import Desk
from tui.editor.widgets.pane import SIGNS
from tui.editor.widgets.rows import Line, Rows, Span, fitted, meter, padded, percent, spread

_WIDEST = 110
_MEANINGS = {"misspelt": "misspelt", "confused": "confused", "unknown": "unknown word"}


class SuggestionBar(Rows):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def compose_lines(self, width: int, height: int) -> list[Line]:
        rule = Span("─", "rule")
        heading = spread([rule, *self._hint()], [*self._corpora(), rule], width, rule)
        count = max(self.desk.settings.suggestions, 1)
        cell = min(width, _WIDEST) // count
        indent = Span(" " * ((width - cell * count) // 2))
        words, odds = [indent], [indent]
        offer = self.desk.suggester.offer
        for index, suggestion in enumerate(offer.words):
            chosen = index == offer.highlighted
            key = self.desk.keymap.label("accept") if chosen else self._own_key(index)
            word = [Span(f" {padded(suggestion.word, cell - 1)}", "strong" if chosen else "")]
            for row, line in (words, word), (odds, _odds(key, suggestion.probability, cell)):
                row += [
                    Span(span.text, f"{span.ink} chosen" if chosen else span.ink, f"accept {index}")
                    for span in line
                ]
        return [heading, words, odds]

    def _own_key(self, index: int) -> str:
        return self.desk.keymap.label(f"accept_{index + 1}") if 1 <= index <= 4 else ""

    def _hint(self) -> Line:
        desk = self.desk
        if flag := desk.proofreader.at(desk.buffer.cursor):
            action = "alternatives"
            hint = [Span(f"{SIGNS[flag.kind]} {_MEANINGS[flag.kind]}", f"flagged-{flag.kind}")]
            hint += [Span(" → ", "muted"), Span(flag.fix, "strong")] if flag.fix else []
        elif phrase := desk.suggester.offer.phrase:
            action, hint = "accept_phrase", [Span(phrase.word, "strong")]
        else:
            return []
        line = [Span(f" {desk.keymap.label(action)} ", "key"), *hint, Span(" ")]
        return [span._replace(action=action) for span in line]

    def _corpora(self) -> Line:
        engine = self.desk.engine
        if engine.assistant is None:
            names = "no corpus" if engine.settled.is_set() else "loading…"
        else:
            heaviest_first = sorted(engine.mix, key=engine.mix.__getitem__, reverse=True)
            names = " + ".join(PurePath(name).name for name in heaviest_first)
        return [Span(f" {names} ", "faint", "corpora")]


def _odds(key: str, probability: float, width: int) -> Line:
    figure = f"{percent(probability):>4} "
    label = f" {key:<3}"
    room = width - len(label) - len(figure) - 1
    bar = [Span(" "), *meter(probability, room)] if room >= 4 else [Span(" ")]
    return fitted([Span(label, "key"), *bar, Span(figure, "muted")], width)
