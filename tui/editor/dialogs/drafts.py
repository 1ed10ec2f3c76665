"""How a draft is shown: in a list, and in the question of what to do with it."""

import time
from pathlib import Path

from tui.editor.dialogs.question import Question, Reply
from tui.editor.manuscript.drafts import Draft, DraftFile

_EXCERPT = 120


def draft_title(stored: DraftFile, draft: Draft) -> tuple[str, str]:
    name = Path(draft.path).name if draft.path else " ".join(draft.text[:_EXCERPT].split())
    return name[:32], _when(stored)


def draft_question(stored: DraftFile, draft: Draft, unbidden: bool) -> Question:
    file = Path(draft.path) if draft.path else None
    text = f"{file.name if file else 'An untitled page'} had unsaved text on {_when(stored)}."
    if file and file.exists() and file.stat().st_mtime > stored.location.stat().st_mtime:
        text += " The file has been changed since."
    start = max(0, draft.cursor - _EXCERPT)
    excerpt = " ".join(draft.text[start : start + _EXCERPT].split())
    options = [Reply("restore", "Restore it"), Reply("delete", "Delete it")]
    quote = f"…{excerpt}" if start else excerpt
    return Question(
        "Unsaved text was found", text, options, quote, cancel="Later", unbidden=unbidden
    )


def _when(stored: DraftFile) -> str:
    written = time.localtime(stored.location.stat().st_mtime)
    return time.strftime("%d %B, %H:%M", written).lstrip("0")
