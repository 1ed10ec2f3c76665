"""What a mistyped beginning of a word may have been meant as."""

from lm.text.keyboard import NEIGHBOURS

_VOWELS = "aeiou"


def meant_prefixes(typed: str) -> set[str]:
    """The prefixes that are one likely slip away."""
    found = set()
    for at, letter in enumerate(typed):
        head, tail = typed[:at], typed[at + 1 :]
        found.add(head + tail[:1] + letter + tail[1:])
        found.add(head + tail)
        for other in NEIGHBOURS.get(letter, "") + _VOWELS * (letter in _VOWELS):
            found.add(head + other + tail)
        for missed in (_VOWELS + "'hlnrst" + head[-1]) if at else ():
            found.add(head + missed + letter + tail)
    return found - {typed}
