"""What is on offer at the cursor."""

from __future__ import annotations

from typing import NamedTuple

import lm


class Offer(NamedTuple):
    words: tuple[lm.Suggestion, ...] = ()
    phrase: lm.Suggestion | None = None
    is_pending: bool = False  # the words come in a moment, and until then none is to be shown
