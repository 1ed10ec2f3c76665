"""Sentences as the checker sees them: which tokens may be questioned, and how far."""

import re
import struct
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Bools
from lm.text.chunks import NUMBER, WORD, fold, is_word
from lm.text.tokens import Token, sentences
from lm.text.vocabulary import END, MARKERS, START
from lm.writing.spelling.capitals import is_miscased
from lm.writing.spelling.dictionary import COMMON, REMEMBERED_WORDS
from lm.writing.spelling.evidence import Style
from lm.writing.spelling.foreign import foreign_stretches, foreignness
from lm.writing.spelling.readings import NUMBERS, Reading, Readings

_OPENERS = frozenset('"(:—')
_JOINERS = ("-", "/")
_LONGEST_SENTENCE = 1000  # tokens; a longer one is checked in parts
_LONGEST_UNIT = 3  # letters after a number: 5 kPa
_SHOUT = 2  # the places on each side in which a second everyday word in capitals is sought
_LIKE_AN_APOSTROPHE = re.compile(r"[;`](?<=[^\W\d].)(?=(?i:t|s|d|m|ll|re|ve)\b)")

_TRAITS = np.dtype(
    [
        ("at_home", "<f4"),  # these three are its `Foreignness`
        ("elsewhere", "<f4"),
        ("languages", "<u4"),
        ("style", "u1"),  # 0 if it is to be left alone
        ("known", "?"),
        ("rare", "?"),
        ("loud", "?"),  # an everyday word in capitals
        ("miscased", "?"),
        ("dubious", "?"),
        ("joiner", "?"),
        ("rivals", "<u2"),  # how many it has
    ]
)
_pack = struct.Struct("<2fIB6?H").pack


class Excerpt(NamedTuple):
    """One sentence, and all that its doubts depend on."""

    text: str  # with the character on either side
    start: int  # of that text in its passage
    finished: bool
    tokens: list[Token]  # with their offsets in the passage


class Look(NamedTuple):
    """What can be said of a token wherever it stands."""

    form: str
    typed: bytes  # its reading's numbers
    traits: bytes
    rivals: list[Reading]


def excerpts(passage: str) -> list[Excerpt]:
    """Where the last sentence stops says nothing, unless it has a stop: it may be unfinished."""
    plain, mended = _LIKE_AN_APOSTROPHE.subn("'", passage)
    found = [
        sentence[at : at + _LONGEST_SENTENCE]
        for sentence in sentences(plain)
        for at in range(0, len(sentence), _LONGEST_SENTENCE)
    ]
    if mended:
        found = [[_with_semicolon(passage, token) for token in each] for each in found]
    return [
        Excerpt(passage[start : each[-1].end + 1], start, finished, each)
        for each in found
        for start in [max(0, each[0].start - 1)]
        for finished in [each is not found[-1] or each[-1].form in ".!?"]
    ]


def _with_semicolon(passage: str, token: Token) -> Token:
    """A backtick will do for an apostrophe, but a semicolon is a slip."""
    written = passage[token.start : token.end]
    return token._replace(form=fold(written)) if token.kind == WORD and ";" in written else token


class Looks:
    def __init__(self, readings: Readings) -> None:
        self.readings = readings
        self.at = lru_cache(REMEMBERED_WORDS)(self._at)

    def _at(self, written: str, form: str, opening: bool) -> Look:
        readings, dictionary = self.readings, self.readings.dictionary
        word = is_word(form) and form[-1] != "."
        style = _style(written, opening) if word else None
        entry, known = dictionary.entry(form), readings.knows(form)
        if not known and "\xad" in written:  # broken at a line's end, perhaps at its own hyphen
            known = all(map(readings.knows, map(fold, written.split("\xad"))))
        rivals = readings.rivals(form, style) if style and style != Style.UPPER and known else []
        traits = _pack(
            *(foreignness(form, known, dictionary) if word else (0, 0, 0)),
            style or 0,
            known,
            dictionary.frequency_of(form) < COMMON,
            style is Style.UPPER and entry is not None and entry.is_plain,
            word and form not in readings.added and is_miscased(written, form, dictionary),
            word and readings.is_dubious(form),
            form in _JOINERS,
            len(rivals),
        )
        typed = readings.meaning(form, style or Style.OPENING, 0, None)
        return Look(form, typed.numbers, traits, rivals)


class Sites:
    """A site for each sentence's <s>, its tokens and, if it is over, </s>, as arrays."""

    def __init__(self, found: Sequence[Excerpt], looks: Looks) -> None:
        self.excerpts, look = found, looks.at
        first, last = (Token(-1, -1, "", MARKERS[marker]) for marker in (START, END))
        self.tokens: list[Token] = []
        self.looks: list[Look] = []
        for text, base, finished, tokens in found:
            self.tokens += [first, *tokens, *[last] * finished]
            self.looks.append(look("", first.form, True))
            opening = True
            for start, end, _, form in tokens:
                self.looks.append(look(text[start - base : end - base], form, opening))
                opening = form in _OPENERS
            self.looks += [look("", last.form, True)] * finished
        sizes = np.array([1 + len(each.tokens) + each.finished for each in found])
        self.openings = sizes.cumsum() - sizes
        self.sentence = np.repeat(np.arange(len(found)), sizes)
        self._read_looks()
        self.shouted = self._among_capitals()
        if self.shouted.any():
            for at in self.shouted.nonzero()[0].tolist():
                self.looks[at] = look(self.written(at).capitalize(), self.forms[at], True)
            self._read_looks()
        self.style = self.traits["style"].copy()
        self.known = self.traits["known"]
        self.in_compound = self._in_compounds()
        self.foreign = foreign_stretches(self.traits, self.openings)
        self.exempt = self.foreign | self._quoted_as_it_stood()
        for at in ((self.style > 0) & ~self.known & ~self.exempt).nonzero()[0].tolist():
            plural = self.in_compound[at] and looks.readings.knows(self.forms[at].removesuffix("s"))
            self.exempt[at] = plural or self.is_elided(at) or self._is_unit(at)  # "look-alikes"
        self.style[self.exempt] = 0
        plain = (self.style > 0) & (self.style != Style.UPPER) & ~self.in_compound
        # Whether a site and the next are plain words, which may be read together.
        self.paired = plain[:-1] & plain[1:] & ((self.style == Style.LOWER) | self.shouted)[1:]

    def _read_looks(self) -> None:
        self.forms, typed, traits = ([*map(itemgetter(n), self.looks)] for n in range(3))
        self.typed = np.frombuffer(bytearray().join(typed), NUMBERS)
        self.traits = np.frombuffer(b"".join(traits), _TRAITS)

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Where some sites stand in their excerpt's text."""
        base = self.excerpts[self.sentence[first]].start
        return self.tokens[first].start - base, self.tokens[last].end - base

    def written(self, first: int, sites: int = 1, margin: int = 0) -> str:
        start, end = self.span(first, first + sites - 1)
        text: str = self.excerpts[self.sentence[first]].text
        return text[max(0, start - margin) : end + margin]

    def joins_next(self, at: int) -> bool:
        """Whether only one space or a line's end parts it from the next."""
        gap = self.written(at, 2)[len(self.written(at)) : -len(self.written(at + 1))]
        return gap == " " or (gap.isspace() and "\n" in gap)

    def is_label(self, at: int) -> bool:
        """As in (i) and i)."""
        return self.forms[at + 1 : at + 2] == [")"] and len(self.forms[at]) == 1

    def is_elided(self, at: int) -> bool:
        """As in thinkin' and 'tis."""
        around = self.written(at, margin=1).replace("’", "'")
        return around.endswith("in'") or around.startswith(("'tis", "'twas"))

    def _is_unit(self, at: int) -> bool:
        return self.tokens[at - 1].kind == NUMBER and len(self.forms[at]) <= _LONGEST_UNIT

    def _among_capitals(self) -> Bools:
        """The words in capitals that are no acronyms, as two or more near them are everyday."""
        shouted = np.zeros(len(self.forms), bool)
        loud, sentence = self.traits["loud"], self.sentence
        if np.count_nonzero(loud) > 1:
            for at in (self.traits["style"] == Style.UPPER).nonzero()[0].tolist():
                around = slice(max(0, at - _SHOUT), at + _SHOUT + 1)
                shouted[at] = (loud[around] & (sentence[around] == sentence[at])).sum() > 1
        return shouted

    def _in_compounds(self) -> Bools:
        joined, tokens = np.zeros(len(self.forms), bool), self.tokens
        for at in self.traits["joiner"].nonzero()[0].tolist():
            joined[at - 1] |= tokens[at - 1].end == tokens[at].start
            if at + 1 < len(tokens):
                joined[at + 1] |= tokens[at].end == tokens[at + 1].start
        return joined

    def _quoted_as_it_stood(self) -> Bools:
        """What a [sic] speaks for: its quotation so far or, if there is none, two words."""
        marked, forms = np.zeros(len(self.forms), bool), self.forms
        if "sic" in forms:
            for at in (at for at, form in enumerate(forms) if form == "sic"):
                opening = int(self.openings[self.sentence[at]])
                last = at - 1 - (forms[at - 1] == "(")  # markup may have taken the brackets
                quotes = [n for n in range(opening, last) if forms[n] == '"']
                marked[quotes[-1] if quotes else max(opening, last - 1) : at + 1] = True
        return marked


def _style(word: str, opening: bool) -> Style | None:
    if word.islower():
        return Style.LOWER
    if word[1:].islower() or len(word) == 1:
        return Style.OPENING if opening else Style.CAPITAL
    return Style.UPPER if word.isupper() else None
