"""What a key types."""

import unicodedata

from textual import events

_COMMANDING = {"ctrl", "alt", "super", "hyper", "meta"}


def typed_by(key: events.Key) -> str:
    """Its character, if it has one. Joiners and no-break spaces count, though not "printable"."""
    character = key.character
    if not character or _COMMANDING.intersection(key.key.split("+")):
        return ""
    return "" if unicodedata.category(character) == "Cc" else character
