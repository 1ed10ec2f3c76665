"""Telling the parts of a Maildir by their paths.

`mailbox.Maildir` can't look into an archive, and refuses a copy that has lost its empty folders.
"""

import os
import re
from pathlib import Path

_MESSAGE = re.compile(r"(^|/)(cur|new)/\d+\.[^/]+$")
_HOUSEKEEPING = re.compile(
    r"(^|/)(dovecot[.-][\w.-]+|courierimap\w+|maildir(size|folder)|subscriptions)$"
)


def is_message(path: str) -> bool:
    """A message's name ends with a host's, which may look like any extension."""
    found = _MESSAGE.search(path)
    return bool(found) and not path.lower().endswith((".md", ".txt", ".html", ".rst"))


def is_housekeeping(path: str) -> bool:
    return bool(_HOUSEKEEPING.search(path))


def is_folder(path: Path) -> bool:
    """Folders of mail have names such as `.Sent`, and are not meant to be hidden."""
    return os.path.isdir(path / "cur")  # noqa: PTH112 (this one never raises)
