"""The mixer: a switch and a weight for each corpus, and what that does to the next words."""

import asyncio
from collections.abc import Callable
from functools import cached_property
from pathlib import PurePath
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

import lm
from corpora.library import neural
from corpora.library.catalogue import Listed
from corpora.library.fitting import fit
from corpora.library.mix import Mix, shares
from corpora.library.training import TrainingJob
from lm.base.errors import ForetypeError
from tui.editor.assist.trial import next_words, perplexities
from tui.editor.desk import Desk
from tui.editor.dialogs.dialog import Dialog, Drawn
from tui.editor.dialogs.picker import Picker
from tui.editor.widgets.rows import Line, Span, fitted, meter, padded, paragraph
from tui.messages import counted, explain, percent
from tui.workspace.engine import with_share

_STEPS = 20
_NAME_WIDTH = 13
_POLL = 0.05
_LONGEST = 1_000_000  # characters of the document to fit the weights to
_NEURAL = "Its weight is against all of the corpora together. The preview is theirs alone."
_NO_NEURAL = f"A model for better suggestions. Space offers to fetch it: {neural.DOWNLOAD_MB} MB."
_HINTS = [
    ("Space", "On/off", "switch"),
    ("←→", "Weight", "weigh(1)"),
    ("O", "Only this", "only"),
    ("F", "Fit to my text", "fit"),
    ("S", "Smoothing", "smooth"),
    ("A", "Add", "add"),
    ("Enter", "Keep", "choose"),
    ("Esc", "Drop", "close"),
]


class Mixer(Dialog[str]):
    """Answers "done", or an action to go on with, if `mix` and `neural_weight` are to be kept."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("space", "switch"),
        ("left,minus", "weigh(-1)"),
        ("right,plus", "weigh(1)"),
        ("o,O", "only"),
        ("f,F", "fit"),
        ("s,S", "smooth"),
        ("a,A", "add"),
        ("c,C", "cancel_training"),
        ("ctrl+t", "choose"),
    ]

    def __init__(
        self, desk: Desk, entries: list[Listed], job: Callable[[], TrainingJob | None]
    ) -> None:
        self._engine, self._job = desk.engine, job
        loaded = self._engine.assistant is not None
        self.mix: Mix = dict(self._engine.mix) if loaded else {}
        self.is_changed = False
        listed = {entry.name for entry in entries}
        self._entries = entries + [
            self._model_file(name) for name in self.mix if name not in listed
        ]
        super().__init__("Corpora", _HINTS, len(self._entries) + loaded)
        is_neural = loaded and desk.is_neural
        self.neural_weight = self.first_neural_weight = is_neural and self._engine.neural_weight
        self._prose = desk.workspace.prose
        self._before_cursor = self._prose.before(desk.buffer.cursor) or ""
        self._first_smoothings: dict[str, str] = {}
        self._next_words: list[lm.Suggestion] = []
        self._perplexities: dict[str, float] = {}
        self._smoothings = 0
        self._news = ""

    def undo_smoothing(self) -> None:
        for name, smoothing in self._first_smoothings.items():
            self._engine.smooth(name, smoothing)

    @property
    def _is_on_neural(self) -> bool:
        """The last row is the neural model's. Its weight is against all of the corpora."""
        return self.choices.index == len(self._entries)

    @property
    def _entry(self) -> Listed:
        return self._entries[self.choices.index]

    @property
    def _share(self) -> float:
        return self.neural_weight if self._is_on_neural else self.mix.get(self._entry.name, 0)

    @cached_property
    def _document(self) -> str:
        return "\n\n".join(passage.text for passage in self._prose.passages)[:_LONGEST]

    def body(self) -> ComposeResult:
        yield Drawn(self._heading)
        yield self.choices
        yield Drawn(self._note, id="note")
        yield Drawn(self._preview, id="preview")

    def on_mount(self) -> None:
        self.run_worker(self._keep_up())

    def row(self, index: int, width: int) -> Line:
        name, share, perplexity = "neural", self.neural_weight, None
        if index < len(self._entries):
            name = self._entries[index].name
            share, perplexity = self.mix.get(name, 0.0), self._perplexities.get(name)
        size = width - _NAME_WIDTH - 21
        bar = [Span(cell, span.ink) for span in meter(share, size) for cell in span.text]
        return [
            Span("[x] " if share else "[ ] ", "key" if share else "faint", f"switch({index})"),
            Span(
                padded(PurePath(name).name, _NAME_WIDTH - 1) + " ", "strong" if share else "muted"
            ),
            *(
                cell._replace(action=f"drag({index}, {(x + 1) / size})")
                for x, cell in enumerate(bar)
            ),
            Span(f"{percent(share) if share else '':>5}"),
            Span(f"{perplexity:>12,.0f}" if perplexity else f"{'–':>12}", "muted"),
        ]

    def _heading(self, width: int) -> list[Line]:
        left = f"     {'corpus':<{_NAME_WIDTH}}weight"
        return [[Span(left + "perplexity ".rjust(width - len(left)), "faint")]]

    def _note(self, width: int) -> list[Line]:
        if self._news:
            return paragraph(self._news, width, "notice")
        if self._is_on_neural:
            return paragraph(_NEURAL if neural.installed() else _NO_NEURAL, width, "muted")
        entry = self._entry
        facts = [counted(entry.words, "word")] if entry.words else []
        facts += [f"{entry.order}-gram", self._engine.smoothing(entry.name)] if entry.order else []
        lines = [entry.description, "muted"], [" · ".join(filter(None, facts)), "faint"]
        return [fitted([Span(f" {text}", ink)], width) for text, ink in lines]

    def _preview(self, width: int) -> list[Line]:
        if job := self._job():
            news = job.poll()
            progress = [*meter(news.fraction, 14), Span(f" {news.fraction:.0%} ", "muted")]
            cancel = [Span(" C ", "key", "cancel_training"), Span("Cancel", "muted")]
            title = [Span(f" Training {padded(job.name, _NAME_WIDTH)}"), *progress, *cancel]
        else:
            last_words = " ".join(self._before_cursor.split()[-4:])
            title = [Span(" After ", "faint"), Span(f"“{last_words}”")] if last_words else []
            title = title or [Span(" To begin a sentence", "faint")]
        words = [
            span
            for word in self._next_words
            for span in (
                Span(f" {word.word}", "accent"),
                Span(f" {percent(word.probability)} ", "muted"),
            )
        ]
        return [fitted(title, width), fitted(words, width)]

    def action_move(self, rows: int, wraps: bool = True) -> None:
        self._news = ""
        super().action_move(rows, wraps)

    def action_click(self, index: int) -> None:
        self.action_move(index - self.choices.index)

    def action_switch(self, index: int | None = None) -> None:
        self.action_click(self.choices.index if index is None else index)
        first = self._engine.neural_weight if self._is_on_neural else 1 / (len(self.mix) + 1)
        self._set_share(0 if self._share else first)

    def action_weigh(self, direction: int) -> None:
        steps = round(self._share * _STEPS) + direction
        # Stopping short of the whole keeps the other corpora switched on.
        self._set_share(max(0, min(steps, _STEPS - 1)) / _STEPS)

    def action_drag(self, index: int, share: float) -> None:
        self.action_click(index)
        self._set_share(min(share, 1 - 1 / _STEPS))

    def action_only(self) -> None:
        self._set_share(1)

    def action_choose(self) -> None:
        self.answer("done")

    def action_add(self) -> None:
        self.answer("add_corpus")

    def action_cancel_training(self) -> None:
        if job := self._job():
            job.cancel()

    def action_fit(self) -> None:
        self._tell("Fitting…")
        self.call_later(self._slowly, self._fit)

    def action_smooth(self) -> None:
        name = "The neural model" if self._is_on_neural else self._entry.name
        if self._is_on_neural or not self._entry.has_counts:
            self._tell(f"{name} keeps no counts, so its smoothing is fixed.")
            return

        def chosen(smoothing: str | None) -> None:
            if smoothing:
                self._tell(f"Estimating {name} again…")
                self.call_later(self._slowly, lambda: self._smooth(name, smoothing))

        items = {smoothing: (smoothing, "") for smoothing in lm.SMOOTHINGS}
        picker = Picker(f"Smoothing for {name}", items, self._engine.smoothing(name))
        self.app.push_screen(picker, chosen)

    def _set_share(self, share: float) -> None:
        if self._is_on_neural and not neural.installed():
            self.answer("neural")
        elif self._is_on_neural:
            self.neural_weight = share and round(max(1, min(share * _STEPS, _STEPS - 1))) / _STEPS
            self._tell("")
        elif not self._entry.order:
            self._tell(self._entry.description)
        elif mix := with_share(self.mix, self._entry.name, share):
            self.mix, self.is_changed = mix, True
            self._tell("")
        else:
            self._tell("One corpus must stay on.")

    def _tell(self, news: str) -> None:
        self._news = news
        self.redraw()

    def _fit(self) -> str:
        if len(self.mix) < 2:
            return "Switch on two corpora or more, and their weights can be fitted."
        found = fit(self._engine.mixture(self.mix), self._document)
        self.mix = shares(dict(zip(self.mix, found.weights.values(), strict=True)))
        self.is_changed = True
        return (
            f"Perplexity on text kept out of the fit: {found.before:,.0f} → {found.after:,.0f}. "
            "It counts punctuation; rows count words only."
        )

    def _smooth(self, name: str, smoothing: str) -> str:
        self._engine.model(name)
        self._first_smoothings.setdefault(name, self._engine.smoothing(name))
        self._engine.smooth(name, smoothing)
        self._smoothings += 1
        self._perplexities = {}
        self.is_changed = bool(self.mix)
        return f"{name} is smoothed by {smoothing} until you quit."

    async def _slowly(self, work: Callable[[], str | None]) -> None:
        try:
            news = await self._engine.run(work)
        except (ForetypeError, OSError) as error:
            news = explain(error)
        self._tell(news or self._news)

    async def _keep_up(self) -> None:
        """Bring the preview up to date with the mix, skipping mixes that were passed through."""
        tried: object = None
        measured = None
        while True:
            if self.mix and tried != (now := (self.mix, self._smoothings)):
                tried = now
                await self._slowly(self._try)
            elif measured != self._smoothings:
                measured = self._smoothings
                await self._slowly(self._measure)
            else:
                self.redraw()
                await asyncio.sleep(_POLL)

    def _try(self) -> None:
        self._next_words = next_words(self._engine, self.mix, self._before_cursor)

    def _measure(self) -> None:
        names = [entry.name for entry in self._entries if entry.order]
        self._perplexities = perplexities(self._engine, names, self._document)

    def _model_file(self, path: str) -> Listed:
        model = self._engine.model(path)
        if not isinstance(model, lm.Model):
            return Listed(path, path, False, 0, model.order, 0, False)
        return Listed(path, path, False, model.word_count, model.order, 0, model.has_counts)
