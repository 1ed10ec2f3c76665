"""Text for the screen. Other people's is shown so that the terminal never obeys any of it."""

_UNKNOWN = "\N{REPLACEMENT CHARACTER}"
_PICTURES = {
    **{code: chr(0x2400 + code) for code in range(0x20)},
    0x7F: "\N{SYMBOL FOR DELETE}",
    **dict.fromkeys(range(0x80, 0xA0), _UNKNOWN),  # C1 controls
    **dict.fromkeys(range(0x2028, 0x202F), _UNKNOWN),  # line breaks and direction overrides
    **dict.fromkeys(range(0x2066, 0x206A), _UNKNOWN),  # direction isolates
    **dict.fromkeys(range(0xD800, 0xE000), _UNKNOWN),  # undecodable bytes of a file name
}


def printable(text: str) -> str:
    """`text` at the same length, with a visible picture for each control character.

    Tabs and line ends count as control characters, so the result is always one line.
    """
    return text if text.isprintable() else text.translate(_PICTURES)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def explain(error: Exception) -> str:
    """One line that names the file, if there is one, and the cause."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def percent(share: float) -> str:
    if 0 < share < 0.0095:
        return f"{share:.1%}" if share >= 0.0005 else "<.1%"
    return ">99%" if 0.995 <= share < 1 - 1e-12 else f"{share:.0%}"
