"""The one rule that every stored file keeps: a newer format is refused, by name."""

from pathlib import Path

from lm.base.errors import ForetypeError


class NewerFormatError(ForetypeError):
    """The file is sound, but this Foretype is too old for it."""


def require_version(found: int, known: int, name: str | Path) -> None:
    if found > known:
        raise NewerFormatError(
            f"{name}: written by a newer Foretype (format {found}, and this one reads up to "
            f"{known}); upgrade to use it"
        )
