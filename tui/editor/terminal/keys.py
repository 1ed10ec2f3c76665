"""What a key types, and which keys never arrive."""

import os
import sys
import unicodedata

from textual import events

_COMMANDING = {"ctrl", "alt", "super", "hyper", "meta"}


def typed_by(key: events.Key) -> str:
    """Its character, if it has one. Joiners and no-break spaces count, though not "printable"."""
    character = key.character
    if not character or _COMMANDING.intersection(key.key.split("+")):
        return ""
    return "" if unicodedata.category(character) == "Cc" else character


def kept_keys() -> tuple[str, ...]:
    """Those that this terminal keeps unless it is set not to. One that ends in + is a modifier."""
    kept: tuple[str, ...] = ()
    if os.environ.get("TERM_PROGRAM") == "vscode":
        kept += ("ctrl+q", "ctrl+p", "f1", "ctrl+f", "ctrl+b", "ctrl+g")
    if "VTE_VERSION" in os.environ:  # GNOME's, and its relatives
        kept += ("f10",)
    if "TMUX" in os.environ:
        kept += ("ctrl+b",)
    if sys.platform == "darwin":  # Option types a character
        kept += ("alt+",)
    return kept
