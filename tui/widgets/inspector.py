"""The inspector: the sentence at the cursor as the model sees it."""

from __future__ import annotations

from itertools import zip_longest

import lm
from tui.widgets.rows import Line, Rows, Span, cells, fitted, meter, padded, percent, spread
from tui.workspace import Workspace

_REACH = 1000
_SURPRISE_STEP = 1.25  # powers of ten from one shade to the next
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


class Inspector(Rows):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.display = False
        self._explanation: lm.Explanation | None = None

    def inspect(self) -> None:
        buffer, assistant = self.workspace.buffer, self.workspace.engine.assistant
        if self.display and assistant:
            start = max(0, buffer.cursor - _REACH)
            text = self.workspace.prose.text(start, min(buffer.cursor + _REACH, len(buffer.text)))
            self._explanation = lm.explain(assistant.model, text, buffer.cursor - start)
            self.redraw()

    def compose_lines(self, width: int, height: int) -> list[Line]:
        rule, explanation = Span("─", "rule"), self._explanation
        title = [rule, Span(" Inspector ", "accent", "inspector")]
        if explanation is None:
            hint = Span(" Type a sentence, or put the cursor in one.", "muted")
            return [spread(title, [], width, rule), [], [hint]]
        totals = [Span(" log₁₀ P ", "muted"), Span(f"{explanation.log10:.2f} ", "strong")]
        if explanation.perplexity is not None:
            perplexity = f"{explanation.perplexity:,.1f} "
            totals += [Span("· perplexity ", "muted"), Span(perplexity, "strong")]
        chain = _chain(explanation, width - 1, pairs=max(1, (height - 7) // 2))
        gap: list[Line] = [[]] if height - len(chain) > 7 else []
        right_width = min(max(width // 3, 20), 40)
        left_width = min(width - right_width, 70)
        tables = zip_longest(
            _contributions(explanation, left_width - 2),
            _next_words(explanation, right_width - 1),
            fillvalue=list[Span](),
        )
        details = [[*fitted(left, left_width), *right] for left, right in tables]
        return [spread(title, [*totals, rule], width, rule), *chain, *gap, *details]


def _chain(explanation: lm.Explanation, width: int, pairs: int) -> list[Line]:
    """Each word over its probability, which carries the order of the n-gram that gave it."""
    rows: list[tuple[Line, Line]] = []
    used, focus_row = width, 0
    for index, step in enumerate(explanation.steps):
        figure = _probability(10**step.log10) + _SUPERSCRIPTS[step.order]
        size = min(max(cells(step.text), len(figure)), width - 3) + 2
        if used + size + 1 > width:
            rows.append(([Span(" ")], [Span(" ")]))
            used = 0
        used += size + 1
        shade = f"surprise-{int(min(max(-step.log10, 0) / _SURPRISE_STEP, 3))}"
        if index == explanation.focus:
            focus_row, shade = len(rows) - 1, f"{shade} cursor"
        rows[-1][0].extend([Span(padded(f" {step.text}", size), shade), Span(" ")])
        rows[-1][1].append(Span(padded(f" {figure}", size + 1), "muted"))
    first = max(0, min(focus_row - pairs // 2, len(rows) - pairs))
    return [line for pair in rows[first : first + pairs] for line in pair]


def _contributions(explanation: lm.Explanation, width: int) -> list[Line]:
    """The share of the word's probability that comes from each order of each corpus."""
    parts = explanation.contributions
    total = sum(part.weight * part.probability for part in parts) or 1.0
    orders = range(max((len(part.by_order) for part in parts), default=0))
    column = 7 if width >= 26 + 7 * len(orders) else 5
    name_width = min(width - 15 - column * len(orders), 20)
    word = explanation.steps[explanation.focus].text
    headings = "".join(
        f"{n + 1}-gram"[: column - 1 if column > 5 else 3].rjust(column) for n in orders
    )
    lines = [
        [
            Span(padded(f" “{word}”", name_width), "strong"),
            Span(f" weight{'P':>8}{headings}", "faint"),
        ]
    ]
    for part in parts:
        shares = "".join(percent(part.weight * p / total).rjust(column) for p in part.by_order)
        figures = f"{percent(part.weight):>7}{_probability(part.probability):>8}"
        lines.append(
            [Span(padded(f" {part.name}", name_width)), Span(figures, "muted"), Span(shares)]
        )
    return lines


def _next_words(explanation: lm.Explanation, width: int) -> list[Line]:
    word_width = min(12, width // 2)
    return [[Span("next word", "faint")]] + [
        [
            Span(padded(word, word_width)),
            *meter(probability, width - word_width - 5),
            Span(f"{percent(probability):>5}", "muted"),
        ]
        for word, probability in explanation.next_words
    ]


def _probability(value: float) -> str:
    if value == 0 or value >= 0.001:
        return f"{value:.3f}".removeprefix("0")
    return f"{value:.0e}".replace("e-0", "e-")
