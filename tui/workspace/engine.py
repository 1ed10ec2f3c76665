"""The language model in use. It is loaded and changed in a thread, while the writer types.

numpy is first imported there too, so that the page is on screen before it.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakMethod

import corpora
import lm
from corpora.library.mix import Mix, shares
from corpora.storage.home import config_dir
from lm.base.errors import ForetypeError
from tui.workspace.choices import join_neural, mix_in_force

if TYPE_CHECKING:
    from corpora.library import Library
    from corpora.profile import Profile
    from lm.neural import Transformer

Result = TypeVar("Result")
_IN_USE = 3  # documents that are kept ready to suggest


class Engine:
    """All open documents share one. It belongs to the event loop's thread, less what `run` does."""

    def __init__(
        self, mix: Mix | None = None, private: bool = False, neural: bool | None = None
    ) -> None:
        self.private = private
        self.mix = mix or {}
        self.assistant: lm.Assistant | None = None
        """None until a model is loaded."""
        self.revision = 0
        self.settled = asyncio.Event()
        self.watchers: list[Callable[[], None]] = []
        self.neural_flag = neural
        """From `--neural` or `--no-neural`, or `use_neural`. None leaves it to the settings."""
        self.neural: Transformer | None = None
        self._has_tried_neural = False
        self._neural_thread = ThreadPoolExecutor(1)
        self._is_mix_given = bool(mix)
        self._files_read: object = None
        self._thread = ThreadPoolExecutor(1)
        self._changes_asked = 0
        self._changing = asyncio.Lock()
        self._models: dict[str, lm.LanguageModel] = {}
        self._in_use: list[WeakMethod[Callable[[], None]]] = []

    @cached_property
    def library(self) -> Library:
        from corpora.library import Library

        return Library()

    @cached_property
    def profile(self) -> Profile:
        from corpora.profile import Profile

        return Profile(self.private)

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        """Slow work takes turns on one thread, so no two jobs race or need their memory at once."""
        return await asyncio.wrap_future(self._thread.submit(work, *arguments))

    async def foresee(self, work: Callable[..., Result], *arguments: object) -> Result:
        """Neural suggestions have a thread of their own, so that they never wait for a check."""
        return await asyncio.wrap_future(self._neural_thread.submit(work, *arguments))

    def require(self) -> lm.Assistant:
        if self.assistant is None:
            raise ForetypeError("No corpus is loaded. Choose one first.")
        return self.assistant

    def changed(self) -> None:
        """Tell the open documents that the assistant knows something new."""
        self.revision += 1
        for watcher in self.watchers:
            watcher()

    def turn_to(self, rest: Callable[[], None]) -> None:
        """A document is written in. Its method `rest` is called once a few others have been."""
        self._in_use = [*(each for each in self._in_use if each() != rest), WeakMethod(rest)]
        if len(self._in_use) > _IN_USE and (oldest := self._in_use.pop(0)()):
            oldest()

    def add_word(self, word: str) -> None:
        self.profile.add([word])
        self.require().add_words([word])
        self.changed()

    @property
    def neural_weight(self) -> float:
        return self.require().knowledge.neural_weight

    @neural_weight.setter
    def neural_weight(self, weight: float) -> None:
        assistant = self.require()
        assistant.knowledge = assistant.knowledge.but(neural_weight=weight)
        self.changed()

    async def use_neural(self, on: bool) -> None:
        """For the rest of this run. It raises if the model can't be opened."""
        self.neural_flag, self._has_tried_neural = on, bool(self.neural)
        try:
            if on:
                await self.load_neural()
        finally:
            self.changed()

    async def load_neural(self) -> None:
        """It is tried once. The n-grams serve meanwhile, and if it fails."""
        if self._has_tried_neural:
            return
        self._has_tried_neural = True
        neural = await self.foresee(corpora.neural_model)
        async with self._changing:
            if self.assistant:
                await self.foresee(self.assistant.knowledge.but(neural=neural).warm_up)
                join_neural(self.assistant, neural)
            self.neural = neural
        self.changed()

    def model(self, name: str) -> lm.LanguageModel:
        if name not in self._models:
            self._models[name] = self.library.load(name)
        return self._models[name]

    def mixture(self, mix: Mix) -> lm.Mixture:
        return lm.Mixture([self.model(name) for name in mix], list(mix.values()))

    def smoothing(self, name: str) -> str:
        """That of a corpus that has been loaded, else nothing."""
        model = self._models.get(name)
        return model.smoothing if isinstance(model, lm.Model) else ""

    def smooth(self, name: str, smoothing: str) -> None:
        """Estimate a corpus again from its counts. Its file is left as it is."""
        stored = self.library.load(name)
        assert isinstance(stored, lm.Model)
        model = stored if smoothing == stored.smoothing else stored.reestimated(smoothing)
        model.name, model.language = stored.name, stored.language
        self._models[name] = model

    def unload(self, name: str) -> None:
        self._models.pop(name, None)

    def use(self, mix: Mix | None = None) -> Coroutine[Any, Any, None]:
        """Change the mix or, given none, read the profile again. After a failure the old stays.

        The engine is unsettled from this call on, so that the very next key can wait for it.
        """
        self._changes_asked += 1
        self.settled.clear()
        return self._change(mix)

    async def refresh(self) -> None:
        """Start afresh if the word lists, the chosen mix or the settings have changed on disk."""
        if self.settled.is_set() and self._files_read != _stamps():
            self.mix = self.mix if self._is_mix_given else {}
            await self.use()

    async def _change(self, mix: Mix | None) -> None:
        async with self._changing:
            try:
                self._files_read = _stamps()
                kept = self.assistant if mix else None
                self.mix, self.assistant = await self.run(self._build, kept, mix or self.mix)
            finally:
                self._changes_asked -= 1
                if not self._changes_asked:
                    self.settled.set()
                self.changed()

    def _build(self, assistant: lm.Assistant | None, mix: Mix) -> tuple[Mix, lm.Assistant]:
        mix = shares(mix_in_force(mix or None))
        model = self.mixture(mix) if len(mix) > 1 else self.model(*mix)
        knowledge = assistant and assistant.knowledge_of(model)
        assistant = assistant or join_neural(self.profile.assistant(model), self.neural)
        knowledge = knowledge or assistant.knowledge
        knowledge.warm_up()
        assistant.knowledge = knowledge
        return mix, assistant


def _stamps() -> set[tuple[str, int, int]]:
    files = ((file.name, file.stat()) for file in config_dir().glob("[!.]*") if file.is_file())
    return {(name, facts.st_mtime_ns, facts.st_size) for name, facts in files}


def with_share(mix: Mix, name: str, share: float) -> Mix:
    """Give one corpus a share of the whole. The others keep their proportions."""
    others = shares({other: weight for other, weight in mix.items() if other != name})
    return shares({other: weight * (1 - share) for other, weight in others.items()} | {name: share})
