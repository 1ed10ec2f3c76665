"""English spelt as it sounds, roughly, so that "fone" and "phone" come out the same."""

import re
from functools import lru_cache

from jellyfish import metaphone
from rapidfuzz.distance import OSA

_ONE_VOWEL = str.maketrans("eiou", "aaaa")
_RULES = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("^kn|^gn|gn$", "n"),
        ("^wr", "r"),
        ("^wh", "w"),
        ("mb$", "m"),
        ("ph", "f"),
        ("igh", "i"),
        ("gh(?=t|$)", ""),
        ("(?:ss|[stc])i(?=[oa])", "sh"),
        ("tch|t(?=ure|un[ae])", "ch"),
        ("dg", "j"),
        ("g(?=[eiy])", "j"),
        ("s?c(?=[eiy])|z", "s"),
        ("qu", "kw"),
        ("x", "ks"),
        ("ck|c(?!h)", "k"),
        ("ee|ea|ie|ei|y", "i"),
        ("(?<=[^aeiou])le$", "el"),
        ("(?<=..)e(?=d?$)|'", ""),
        (r"(.)\1+", r"\1"),
    )
]


@lru_cache(maxsize=20_000)
def respell(word: str) -> str:
    for letters, sound in _RULES:
        word = letters.sub(sound, word)
    return word


def sounds_apart(one: str, other: str) -> float:
    """The edits between two respellings. One vowel for another is half, as the ear is unsure.

    >>> sounds_apart("enuf", "inuf"), sounds_apart("enuf", "snuf")
    (0.5, 1.0)
    """
    blurred = OSA.distance(one.translate(_ONE_VOWEL), other.translate(_ONE_VOWEL))
    return (OSA.distance(one, other) + blurred) / 2


def sound_key(word: str) -> str:
    """Its consonants, by Metaphone (Philips 1990). Many words share a key."""
    return metaphone(word).lstrip("AEIOU")
