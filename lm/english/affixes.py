"""The regular ways to make one English word from another."""

from collections.abc import Iterator

_PREFIXES = """
    anti auto bi co counter cross de dis down extra hyper infra inter intra macro mega meta micro
    mini mis mono multi neo non out over poly post pre proto pseudo quasi re semi sub super trans
    tri ultra un under up
"""
_SUFFIXES = """
    s es ed ing ings er ers or ors able ability ness less ly ful like wise hood ship ment
    ize izes ized izing izer ization ise ises ised ising iser isation ify ifies ified ifying
    ification ish ism ist ists al ally ity ic ian ation ations ee ees esque
"""
_BEFORE, _AFTER = tuple(_PREFIXES.split()), tuple(_SUFFIXES.split())
_VOWELS = "aeiou"
_HISSES = ("s", "x", "z", "ch", "sh")
SHORTEST_STEM = 3


def stems(word: str) -> Iterator[str]:
    """The strings, words or not, that one affix turns into `word` by the rules of spelling.

    >>> {"track", "untrack", "tracked"} & set(stems("untracked")) == {"untrack", "tracked"}
    True
    """
    found = [word.removeprefix(prefix) for prefix in _BEFORE if word.startswith(prefix)]
    for suffix in filter(word.endswith, _AFTER):
        found += _before_suffix(word.removesuffix(suffix), suffix)
    return (stem for stem in found if len(stem) >= SHORTEST_STEM)


def _before_suffix(rest: str, suffix: str) -> list[str]:
    if len(rest) < 2:
        return []
    after_consonant = rest[-2] not in _VOWELS
    if rest[-1] == "y" and after_consonant:  # it would have become i
        return [rest] if suffix[0] == "i" else []
    from_y = [rest[:-1] + "y"] if rest[-1] == "i" and after_consonant and suffix != "s" else []
    if suffix in ("s", "es"):
        return [rest] * (rest.endswith(_HISSES) == (suffix == "es")) + from_y
    if suffix[0] not in _VOWELS:
        return [rest, *from_y]
    if rest[-1] == "e":  # only a few keep it: mergeable
        return [rest] if suffix.startswith("ab") else []
    return [rest, f"{rest}e", *from_y, *[rest[:-1]] * (rest[-1] == rest[-2])]
