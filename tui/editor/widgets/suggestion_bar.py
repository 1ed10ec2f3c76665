"""The suggestions, each in its fixed place, under a rule that carries one hint."""

from __future__ import annotations

from pathlib import PurePath

import lm
from tui.editor.assist.roles import SUBJECT_AIM, SUBJECT_LIMIT, commit_subject
from tui.editor.desk import Desk
from tui.editor.widgets.pane import SIGNS
from tui.editor.widgets.rows import Line, Rows, Span, cells, fitted, meter, padded, spread
from tui.messages import percent

_WIDEST = 110
_RECENT = 80  # characters before the cursor in which a mistake is pointed out


class SuggestionBar(Rows):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.invitation: tuple[str, str] | None = None
        """An action and its title, which stand on the rule in place of the models' names."""

    def compose_lines(self, width: int, height: int) -> list[Line]:
        suggester, is_compact = self.desk.suggester, self.desk.settings.compact_bar
        count = max(self.desk.settings.suggestions, 1)
        cell = min(width, _WIDEST) // count
        indent = Span(" " * ((width - cell * count) // 2))
        if offered := suggester.offer.words:  # a long name may use the places that are empty
            longest = max(cells(each.word) for each in offered) + 2
            cell = max(cell, min(longest, cell * count // len(offered)))
        words, odds = [indent], [indent]
        for index, suggestion in enumerate(suggester.offer.words):
            chosen, key = index == suggester.highlighted, self._key(index)
            word = [Span(f" {padded(suggestion.word, cell - 1)}", "strong" if chosen else "")]
            for row, line in (words, word), (odds, _odds(key, suggestion.probability, cell)):
                row += [
                    Span(span.text, f"{span.ink} chosen" if chosen else span.ink, f"accept {index}")
                    for span in line
                ]
        if is_compact:
            return [words if suggester.offer.words else fitted(self._hint(), width)]
        rule = Span("─", "rule")
        hint = [rule, *self._hint()]
        return [spread(hint, [*self._models(), rule], width, rule), words, odds]

    def _key(self, index: int) -> str:
        """The key that takes a suggestion. Where Tab would indent, that is not Tab."""
        suggester, label = self.desk.suggester, self.desk.keymap.label
        if index == suggester.highlighted and suggester.tab_accepts:
            return label("accept")
        if index == 0:
            return "→" if suggester.ghost and not suggester.highlighted else ""
        return label(f"accept_{index + 1}") if index <= 4 else ""

    def _hint(self) -> Line:
        desk = self.desk
        cursor, phrase = desk.buffer.cursor, desk.suggester.offer.phrase
        issues = desk.workspace.issues(cursor - _RECENT * desk.suggester.is_writing, cursor)
        issues = [issue for issue in issues if issue.start <= cursor]
        if issue := desk.typist.mender.visited:
            return self._keyed("accept" if issue.alternatives else "alternatives", _told(issue))
        if issues and issues[-1].end >= cursor:
            return self._keyed("alternatives", _told(issues[-1]))
        if warning := self._subject_warning():
            return [Span(f" {warning} ", "notice")]
        if phrase:
            return self._keyed("accept_phrase", [Span(phrase.word, "strong")])
        if issues and issues[-1].kind != "unknown":
            written = desk.buffer.text[issues[-1].start : issues[-1].end]
            fix = [
                Span(written, "muted"),
                Span(" → ", "muted"),
                Span(issues[-1].alternatives[0].text),
            ]
            return self._keyed(
                "previous_issue" if desk.typist.mender.is_trying else "fix_last", fix
            )
        return []

    def _keyed(self, action: str, hint: Line) -> Line:
        line = [Span(f" {self.desk.keymap.label(action)} ", "key"), *hint, Span(" ")]
        return [span._replace(action=action) for span in line]

    def _subject_warning(self) -> str:
        buffer = self.desk.buffer
        start, end = commit_subject(self.desk.workspace.prose) or (0, -1)
        if start <= buffer.cursor <= end and end - start > SUBJECT_AIM:
            limit = SUBJECT_LIMIT if end - start > SUBJECT_LIMIT else SUBJECT_AIM
            return f"The subject has {end - start} characters, which is over {limit}"
        below = buffer.text[end : buffer.cursor] if 0 < end < buffer.cursor < end + _RECENT else ""
        if below.count(buffer.newline) == 1 and below.strip() and self.desk.suggester.is_writing:
            return "Leave an empty line below the subject"
        return ""

    def _models(self) -> Line:
        engine = self.desk.engine
        if self.invitation:
            return self._keyed(self.invitation[0], [Span(self.invitation[1], "notice")])
        if engine.assistant is None:
            names = "no corpus" if engine.settled.is_set() else "loading…"
        else:
            heaviest_first = sorted(engine.mix, key=engine.mix.__getitem__, reverse=True)
            neural = ["neural"] * self.desk.is_neural
            names = " + ".join([*neural, *(PurePath(name).name for name in heaviest_first)])
        return [Span(f" {names} ", "faint", "corpora")]


def _told(issue: lm.Issue) -> Line:
    line = [Span(f"{SIGNS[issue.kind]} ", f"flagged-{issue.kind}")]
    if issue.kind != "unknown":
        line += [Span(f"{issue.alternatives[0].text}  ", "strong")]
    return [*line, Span(issue.reason or issue.kind, "muted")]


def _odds(key: str, probability: float, width: int) -> Line:
    figure = f"{percent(probability):>4} "
    label = f" {key:<3}"
    room = width - len(label) - len(figure) - 1
    bar = [Span(" "), *meter(probability, room)] if room >= 3 else [Span(" ")]
    return fitted([Span(label, "key"), *bar, Span(figure, "muted")], width)
