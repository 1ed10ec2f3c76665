"""What can be done with an issue besides fixing it."""

from tui.editor.dialogs.dialog import Hint

DISPOSALS = {
    "ignore": ("i", "Ignore"),
    "add": ("a", "Add to my words"),
    "project": ("p", "To the project's"),
}
DISPOSAL_HINTS: list[Hint] = [
    (key.upper(), title, f"dispose('{how}')") for how, (key, title) in DISPOSALS.items()
]


def disposal_for(character: str) -> str | None:
    return next((how for how, (key, _) in DISPOSALS.items() if key == character.lower()), None)
