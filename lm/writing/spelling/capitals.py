"""Words that are spelt rightly, but for their capitals: THe, i, friday."""

from math import log

from lm.text.casing import capitalise
from lm.writing.spelling.dictionary import COMMON, Dictionary

# Log-odds, in hurried text. They are estimates, tried on manuals and web text but not fitted.
SHIFT_HELD = 6.0  # that an everyday word with two capitals should have one
PRONOUN = 5.0  # that "i'm" should be "I'm"
SHIFT_MISSED = -2.0  # that a name is typed without its capital
_LETTER_I, _PER_COHESION = -1.0, 0.8  # a bare "i" may be a variable, unless it fits as a pronoun
_WORDS_COUNTED = 1e7  # about the text that the shares of capitals were counted in
_ACRONYM_ENDINGS = ("s", "es", "ed", "ing", "'s", "'d")  # IDs, ORed


def is_miscased(written: str, form: str, dictionary: Dictionary) -> bool:
    entry = dictionary.entry(form)
    if entry is None or not dictionary.language:
        return False
    if written.islower():
        if form.partition("'")[0] == "i":
            return form != "i's"
        named = entry.is_name and form.removesuffix("'s") in dictionary.lore.proper
        return named and entry.frequency > COMMON and dictionary.usual_form(form)[1:] == form[1:]
    held = written[:2].isupper() and written[1:2].isalpha() and written[2:].islower()
    everyday = entry.frequency > COMMON and entry.is_plain
    return held and everyday and written[2:] not in _ACRONYM_ENDINGS


def recased(written: str, form: str, cohesion: float, dictionary: Dictionary) -> tuple[str, float]:
    """A word that `is_miscased` as it should be, and the log-odds of that."""
    if not written.islower():
        return written.capitalize(), SHIFT_HELD
    if form == "i":
        return "I", _LETTER_I + _PER_COHESION * cohesion
    if form.startswith("i'"):
        return capitalise(written), PRONOUN
    entry = dictionary.entry(form)
    assert entry
    lower = 1 - entry.capitalised + 1 / (entry.frequency * _WORDS_COUNTED)
    return capitalise(written), SHIFT_MISSED - log(lower)
