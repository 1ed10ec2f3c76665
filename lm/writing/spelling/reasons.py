"""One line for a person, on why something is reported."""

from lm.text.chunks import fold
from lm.writing.spelling.channel import edits_between
from lm.writing.spelling.evidence import Fault, Option

_KINSHIP = {Fault.CONFUSION: "is often mixed up with it", Fault.SOUND: "sounds the same"}


def reason(written: str, fix: Option | None, known: bool) -> str:
    """`known` says whether all that was `written` is words.

    >>> reason("teh", Option("the", 3, 9, -6, Fault.KEYS), known=False)
    'Not a word: two letters of “the” are swapped'
    """
    if fix is None:
        return "Not in the dictionary, and no fix is likely enough"
    meant = f"“{fix.text}”"
    if fix.fault is Fault.CASE:
        return f"{meant} takes {'a' if written.islower() else 'only one'} capital"
    if fix.fault is Fault.DOUBLED:
        return f"{meant} is typed twice"
    if fix.fault is Fault.SPACE:
        added = len(written.split()) - len(fix.text.split())
        return f"{meant} with a space {('in the wrong place', 'in it', 'missing')[added]}"
    if known:
        kin = _KINSHIP.get(fix.fault, "is one slip away")
        return f"{meant} {kin}, and fits this sentence better"
    if fix.fault is Fault.SOUND:
        return f"Not a word, but it sounds like {meant}"
    return f"Not a word: {_slip(fold(written), fold(fix.text), meant)}"


def _slip(typed: str, word: str, meant: str) -> str:
    match [(old, new) for _, old, new, _ in edits_between(word, typed)]:
        case [("'", "")]:
            return f"{meant} needs its apostrophe"
        case [("'", ";")]:
            return f"{meant} with a semicolon for its apostrophe"
        case [(old, new)] if len(old) == 2 and old == new[::-1]:
            return f"two letters of {meant} are swapped"
        case [(old, "")] if old.isalpha():
            return f"{meant} with “{old}” left out"
        case [("", new)]:
            return f"{meant} with an extra “{new}”"
        case [(old, new)] if new:
            return f"{meant} with “{new}” for “{old}”"
    return f"{meant} is the likeliest that looks like it"
