"""The measures' own idea of a word, which stays put when the product's tokeniser changes."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

WORD = re.compile(r"\b[^\W\d_]+(?:['’][^\W\d_]+)*\b")


class Change(NamedTuple):
    start: int  # counted in words
    stop: int
    words: tuple[str, ...]  # what stands there afterwards

    def touches(self, other):
        return self.start < other.stop and other.start < self.stop


def straight(word):
    return word.replace("’", "'")


def plain(word):
    return straight(word).lower()


def plain_words(text):
    return WORD.findall(plain(text))


def changes(before, after):
    """How the words of a text changed, one by one where they pair off. Case doesn't count."""
    old, new = plain_words(before), plain_words(after)
    if len(old) == len(new):
        blocks = [("replace", 0, len(old), 0, len(new))]
    else:
        blocks = SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes()
    found = set()
    for _, start, stop, first, last in blocks:
        if stop - start != last - first:
            found.add(Change(start, stop, tuple(new[first:last])))
            continue
        for at, word in enumerate(new[first:last], start):
            if word != old[at]:
                found.add(Change(at, at + 1, (word,)))
    return found


def documents(text):
    """Blank lines part documents. In a text that has none, each line is one."""
    text = text.strip()
    parts = re.split(r"\n\s*\n", text)
    return [" ".join(part.split()) for part in (parts if len(parts) > 1 else text.splitlines())]


def spread(items, size, most):
    """About `most` of the items' total size, taken evenly from first to last."""
    total = sum(map(size, items))
    return items[:: max(1, round(total / most))] if most else items


def share(part, whole):
    return f"{part / whole:.1%}" if whole else "–"


def rate(part, whole, per):
    return f"{per * part / whole:.2f}" if whole else "–"
