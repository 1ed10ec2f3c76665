"""The language model in use. It is loaded and changed in a thread, while the writer types.

numpy is first imported there too, so that the page is on screen before it.
"""

from __future__ import annotations

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

import lm
from lm.errors import ForetypeError

if TYPE_CHECKING:
    from corpora.library import Library
    from corpora.profile import Profile

Mix = dict[str, float]


class Engine:
    def __init__(self, mix: Mix | None = None, private: bool = False) -> None:
        self.private = private
        self.mix = mix or {}
        self.assistant: lm.Assistant | None = None
        """None until a model is loaded, and while it is being changed."""
        self.revision = 0
        self.settled = asyncio.Event()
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

    async def use(self, mix: Mix, document: str, *, reread_profile: bool = False) -> None:
        """Change the mix. An empty one is the mix in force; after a failure the old one stays."""
        async with self._changing:
            assistant, self.assistant = self.assistant, None
            self.settled.clear()
            try:
                kept = None if reread_profile else assistant
                assistant = await asyncio.to_thread(self._build, kept, mix, document)
            finally:
                self.assistant = assistant
                self.revision += 1
                self.settled.set()

    def _build(self, assistant: lm.Assistant | None, mix: Mix, document: str) -> lm.Assistant:
        from tui.cli.options import mix_in_force

        mix = shares(mix_in_force(mix or None))
        model = self.mixture(mix) if len(mix) > 1 else self.model(*mix)
        if assistant is None:
            assistant = self.profile.assistant(model)
        else:
            assistant.model = model
        assistant.follow(document)
        assistant.warm_up()
        self.mix = mix
        return assistant


def shares(mix: Mix) -> Mix:
    total = sum(mix.values())
    return {name: weight / total for name, weight in mix.items() if weight > 0}


def with_share(mix: Mix, name: str, share: float) -> Mix:
    """Give one corpus a share of the whole. The others keep their proportions."""
    others = shares({other: weight for other, weight in mix.items() if other != name})
    return shares({other: weight * (1 - share) for other, weight in others.items()} | {name: share})
