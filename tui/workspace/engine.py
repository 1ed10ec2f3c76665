"""The language model in use. It is loaded and changed in a thread, while the writer types.

numpy is first imported there too, so that the page is on screen before it.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import lm
from corpora.library.mix import Mix, shares
from lm.base.errors import ForetypeError
from tui.workspace.choices import mix_in_force

if TYPE_CHECKING:
    from corpora.library import Library
    from corpora.profile import Profile

Result = TypeVar("Result")


class Engine:
    def __init__(self, mix: Mix | None = None, private: bool = False) -> None:
        self.private = private
        self.mix = mix or {}
        self.assistant: lm.Assistant | None = None
        """None until a model is loaded, and while it is being changed."""
        self.revision = 0
        self.settled = asyncio.Event()
        self._thread = ThreadPoolExecutor(1)
        self._changes_asked = 0
        self._changing = asyncio.Lock()
        self._models: dict[str, lm.LanguageModel] = {}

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

    def require(self) -> lm.Assistant:
        if self.assistant is None:
            raise ForetypeError("No corpus is loaded. Choose one first.")
        return self.assistant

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

    def use(self, mix: Mix | None, document: str) -> Coroutine[Any, Any, None]:
        """Change the mix or, given none, read the profile again. After a failure the old stays.

        The engine is unsettled from this call on, so that the very next key waits for the change.
        """
        self._changes_asked += 1
        self.settled.clear()
        return self._change(mix, document)

    async def _change(self, mix: Mix | None, document: str) -> None:
        async with self._changing:
            assistant, self.assistant = self.assistant, None
            try:
                kept = assistant if mix else None
                assistant = await self.run(self._build, kept, mix or self.mix, document)
            finally:
                self.assistant = assistant
                self.revision += 1
                self._changes_asked -= 1
                if not self._changes_asked:
                    self.settled.set()

    def _build(self, assistant: lm.Assistant | None, mix: Mix, document: str) -> lm.Assistant:
        mix = shares(mix_in_force(mix or None))
        model = self.mixture(mix) if len(mix) > 1 else self.model(*mix)
        if assistant is None:
            assistant = self.profile.assistant(model)
        else:
            assistant.model = model
        assistant.follow(document)
        assistant.warm_up()
        assistant.suggest("")
        self.mix = mix
        return assistant


def with_share(mix: Mix, name: str, share: float) -> Mix:
    """Give one corpus a share of the whole. The others keep their proportions."""
    others = shares({other: weight for other, weight in mix.items() if other != name})
    return shares({other: weight * (1 - share) for other, weight in others.items()} | {name: share})
