"""The inspector: the sentence at the cursor as the model sees it."""

from __future__ import annotations

from functools import partial
from itertools import zip_longest

from textual.worker import WorkType

import lm
from tui.editor.assist.trial import word_probability
from tui.editor.desk import Desk
from tui.editor.widgets.rows import Line, Rows, Span, cells, fitted, meter, padded, spread, width_of
from tui.messages import percent

_NAME_WIDTH = 10
_SURPRISE_STEP = 1.25  # powers of ten from one shade to the next


class Inspector(Rows):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.display = False
        self._explanation: lm.Explanation | None = None
        self._neural = ("", 0.0)  # a word, and the neural model's probability for it

    def inspect(self) -> None:
        cursor, assistant = self.desk.buffer.cursor, self.desk.engine.assistant
        if not (self.display and assistant):
            return
        prose, self._explanation = self.desk.workspace.prose, None
        if (before := prose.before(cursor)) is not None:
            here = [prose.passages[at].text for at in prose.between(cursor, cursor)]
            text = before + "".join(here[-1:])[len(before) :]
            self._explanation = found = lm.explain(assistant.model, text, len(before))
            if found and self.desk.is_neural:
                step = found.steps[found.focus]
                work: WorkType[None] = partial(self._ask_neural, text[: step.start], step.text)
                self.run_worker(work, exclusive=True)
        self.redraw()

    async def _ask_neural(self, before: str, word: str) -> None:
        engine = self.desk.engine
        if engine.neural:
            kind = self.desk.workspace.kind
            asked = engine.foresee(word_probability, engine.neural, kind, before, word)
            self._neural = word, await asked
            self.redraw()

    def _neural_row(self, word: str) -> list[str]:
        if not self.desk.is_neural:
            return []
        share = self.desk.engine.require().knowledge.neural_share
        asked, probability = self._neural
        return ["neural", percent(share), _probability(probability) if asked == word else "…"]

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
        counts = _counts(explanation, width)
        right_width = min(max(width // 4, 20), 40)
        left_width = min(width - right_width, 70)
        neural_row = self._neural_row(explanation.steps[explanation.focus].text)
        tables = zip_longest(
            _contributions(explanation, neural_row, left_width - 2),
            _next_words(explanation, right_width - 1),
            fillvalue=list[Span](),
        )
        details = [[*fitted(left, left_width), *right] for left, right in tables]
        gap: list[Line] = [[]] * (1 + len(chain) + len(counts) + len(details) < height)
        return [spread(title, [*totals, rule], width, rule), *chain, *counts, *gap, *details]


def _chain(explanation: lm.Explanation, width: int, pairs: int) -> list[Line]:
    """Each word over its probability, and the order of the longest n-gram that matched."""
    rows: list[tuple[Line, Line]] = []
    used, focus_row = width, 0
    for index, step in enumerate(explanation.steps):
        figure, order = f" {_probability(10**step.log10)}", f" {step.order}g"
        size = min(max(cells(step.text) + 2, len(figure + order)), width - 1)
        if used + size + 1 > width:
            rows.append(([Span(" ")], [Span(" ")]))
            used = 0
        used += size + 1
        shade = f"surprise-{int(min(max(-step.log10, 0) / _SURPRISE_STEP, 3))}"
        if index == explanation.focus:
            focus_row, shade = len(rows) - 1, f"{shade} cursor"
        rows[-1][0].extend([Span(padded(f" {step.text}", size), shade), Span(" ")])
        rows[-1][1].extend([Span(figure), Span(order.ljust(size + 1 - len(figure)), "faint")])
    first = max(0, min(focus_row - pairs // 2, len(rows) - pairs))
    return [line for pair in rows[first : first + pairs] for line in pair]


def _contributions(explanation: lm.Explanation, neural_row: list[str], width: int) -> list[Line]:
    """The share of the word's probability that comes from each order of each corpus."""
    parts = explanation.contributions
    total = sum(part.weight * part.probability for part in parts) or 1.0
    orders = range(max((len(part.by_order) for part in parts), default=0))
    word = explanation.steps[explanation.focus].text
    gram = "-gram" if width >= 27 + 7 * len(orders) else "g"
    table = [[f"“{word}”", "weight", "P", *(f"{n + 1}{gram}" for n in orders)]]
    for part in parts:
        shares = [percent(part.weight * p / total) for p in part.by_order]
        table.append([part.name, percent(part.weight), _probability(part.probability), *shares])
    table += [neural_row] if neural_row else []
    sizes = [8, 7, *(max(len(gram) + 3, 5) for _ in orders)]
    # In a narrow window the weight gives way, and then the probability.
    dropped = next((n for n in range(2) if width - sum(sizes[n:]) >= _NAME_WIDTH), 2)
    name_width = min(width - sum(sizes[dropped:]), 2 * _NAME_WIDTH)
    lines = []
    for row, (name, *figures) in enumerate(table):
        columns = "".join(map(str.rjust, figures[dropped:], sizes[dropped:]))
        name_ink, ink = ("", "muted") if row else ("strong", "faint")
        lines.append([Span(padded(f" {name}", name_width), name_ink), Span(columns, ink)])
    return lines


def _counts(explanation: lm.Explanation, width: int) -> list[Line]:
    """How often each n-gram was seen, over its context, in the corpus that gives the most."""
    counted = [part for part in explanation.contributions if part.counts]
    if not counted:
        return [[Span(" No corpus in this mix keeps counts. Your own do, and austen.", "faint")]]
    part = max(counted, key=lambda part: part.weight * part.probability)
    lines = [[Span(f" counts in {part.name}", "faint")]]
    for ngram, times, of in reversed(part.counts):
        count = [Span(f"  {' '.join(ngram)}"), Span(f" {times:,}/{of:,}", "muted")]
        if width_of(lines[-1] + count) > width:
            lines.append([])
        lines[-1] += count
    return lines


def _next_words(explanation: lm.Explanation, width: int) -> list[Line]:
    word_width = min(12, width // 2 - 1)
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
