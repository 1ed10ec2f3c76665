"""What one run of characters between spaces holds, and whether a sentence ends after it."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    import regex

    from lm.base.arrays import Ints

WORD, PUNCTUATION, NUMBER, CODE = "word", "punctuation", "<num>", "<code>"
MARKS = tuple('.,;:!?()"-—…/&%$')
STAND_IN = "\ufffc"  # holds the place of code or mathematics in prose, and is read as CODE
SOFT_HYPHEN = "\xad"  # where a word was broken, as at a line's end
APOSTROPHES = "'’ʼ´‘′"  # as keyboards and programs make them
LONGEST_WORD = 64
LONGEST_CHUNK = 1000

# How a chunk ends and begins.
STOPS = 1  # like "done."
MAY_STOP = 2  # like "etc." and 'why?"'
CAPITALISED = 4

Flags = TypeVar("Flags", int, "Ints")

_ABBREVIATIONS = (
    "mr mrs ms dr prof rev gen gov sen rep capt col lt sgt st mt messrs mme mlle vs cf viz approx "
    "dept vol pp ch eq ext ave blvd jan feb aug sept oct nov dec"
)
_CLOSING_ABBREVIATIONS = "etc inc ltd co corp jr sr al esq"
_SAME_MARK = {"“": '"', "”": '"', "«": '"', "»": '"', "„": '"', "–": "—", "[": "(", "]": ")"}

_FOLDED = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES), SOFT_HYPHEN)
_LETTER = r"[^\P{L}ʼ]"  # Unicode calls that apostrophe a letter
_LETTERS = rf"{_LETTER} (?:{_LETTER}++|[\p{{M}}\xad\u200c\u200d]|[{APOSTROPHES}](?={_LETTER}))*+"
_KNOWN = f"{_ABBREVIATIONS} {_CLOSING_ABBREVIATIONS}".replace(" ", "|")
RULES = rf"""
    ʼ | (?<!\w) _{{1,2}} (?=\p{{L}}++ _?\W*$)                     # emphasis, which is no token
  | (?P<code>
        <unk> | <UNK> | <num> | </?[a-z]\w*+/?> | `++[^\s,.;:!?)"]*+
      | \w*+ {STAND_IN} [\w'’{STAND_IN}]*+
      | (?: \w++:// | www\. | mailto: | ~/ | \.\.?/ | [A-Z]:\\ | (?<![\w).])/(?=\w)
          | (?<=\]\()(?=\S)                                   # the target of a Markdown link
          | (?<![\w.,;:!?)"”'’-]) (?: --?(?=[a-z]) | [.@\#$%&\\](?=\p{{L}}) )  # a flag or a sigil
        ) (?: \S*[^\s.,;:!?)"”'’>*] )? (?<=[^(])
    )
  | (?P<abbreviation> (?: (?:\p{{L}}\.){{2,}} | (?i:{_KNOWN})\. | [A-HJ-Z]\.$ ) (?!\w) )
  | (?P<word>
        {_LETTERS} (?! [\w(=@\\\[] | (?:[.+]|::?)\w | \+\+
                     | /\S{{0,60}}?[/._\d]\w | -(?!-)\S{{0,60}}?(?:[@_/]\w|\d\p{{L}}|\p{{L}}\d) )
      | {_LETTERS} (?= \(s\) | [_ʼ]++(?!\w) )
    )
  | (?P<number>
        \d++ (?:[.,:/-]\d++)*+ (?i:st|nd|rd|th|['’]?s|[ap]m|[kmgt]b?)? (?![\w@]|\.\w)
    )
  | (?P<other>
        _*+[^\W_]\w*+
        (?: (?:\.|[:/\\@=+<>'’-]{{1,3}})\w++ | \([^\s)]*+\) | \[[^\s\]]*+\] | [(+/]++ )*+
    )
  | (?P<mark> \.{{2,}} | --++ | [!?]++ | [.,;:()"—…/&%$“”«»„–\[\]-] )
"""
# Nine chunks in ten: a word that the rules don't name, and perhaps a mark. These skip the rules.
_USUAL = re.compile(
    rf"(?!(?i:{_KNOWN}|www|mailto|[a-z])[.:])"
    rf"([A-Za-z]{{1,30}}+(?:['’][a-z]{{1,9}}+)?|{STAND_IN})([,.;:!?]?)"
)


class Piece(NamedTuple):
    """A token within its chunk. `form` is what a model calls it."""

    start: int
    end: int
    kind: str
    form: str


class Chunk(NamedTuple):
    pieces: tuple[Piece, ...]
    flags: int


def fold(word: str) -> str:
    """One spelling for a word, whatever its case, its apostrophe and how its accents are coded."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.lower().translate(_FOLDED))


def is_word(form: str) -> bool:
    """Whether a vocabulary entry is something that a person would call a word."""
    return form[:1].isalpha()


def is_letter(character: str) -> bool:
    """Whether it is a letter, or an accent or vowel sign that goes with one."""
    return character.isalpha() or unicodedata.category(character)[0] == "M"


def ends_sentence(before: Flags, after: Flags) -> Flags:
    """Non-zero if a sentence ends between chunks with these flags. Takes numbers or arrays."""
    ends: Flags = (before & STOPS) | ((before & MAY_STOP) * (after & CAPITALISED))
    return ends


@cache
def _pattern() -> "regex.Pattern[str]":
    import regex  # slow to import, and plain words do without it

    return regex.compile(RULES, regex.VERBOSE)


def _word(text: str, start: int) -> Piece:
    """A run of letters is a word unless it is overlong or in camelCase. GitHub and iPhone pass."""
    humps = 0
    if not (text.islower() or text.istitle() or text.isupper()):
        humps = sum(a.islower() and b.isupper() for a, b in pairwise(text))
        humps += text[:2].islower()
    if humps > 1 or len(text) > LONGEST_WORD:
        return Piece(start, start + len(text), CODE, CODE)
    return Piece(start, start + len(text), WORD, fold(text))


def _mark(text: str, alone: bool) -> str:
    if text.startswith(".."):
        return "…"
    if text.startswith("--") or (text == "-" and alone):
        return "—"
    return _SAME_MARK.get(text, text[0])


def _pieces(chunk: str) -> list[Piece]:
    if len(chunk) > LONGEST_CHUNK:
        return [Piece(0, len(chunk), CODE, CODE)] if any(map(str.isalnum, chunk)) else []
    if chunk.isalpha() and "ʼ" not in chunk:
        return [_word(chunk, 0)]
    pieces = []
    for match in _pattern().finditer(chunk):
        text, (start, end) = match[0], match.span()
        match match.lastgroup:
            case "word":
                pieces.append(_word(text, start))
            case "abbreviation":
                pieces.append(Piece(start, end, WORD, fold(text)))
            case "number":
                pieces.append(Piece(start, end, NUMBER, NUMBER))
            case "mark":
                pieces.append(Piece(start, end, PUNCTUATION, _mark(text, text == chunk)))
            case "code" | "other":
                form = text.lower() if text in ("<unk>", "<UNK>", NUMBER) else CODE
                pieces.append(Piece(start, end, CODE, form))
    return pieces


def _ending(pieces: list[Piece]) -> int:
    forms = [piece.form for piece in pieces]
    closed = False
    while forms and forms[-1] in ('"', ")"):
        closed = bool(forms.pop())
    last = forms[-1] if forms else ""
    if last in (".", "!", "?"):
        return MAY_STOP if closed else STOPS
    if last in ("…", "a.m.", "p.m.") or (
        last.endswith(".") and last[:-1] in _CLOSING_ABBREVIATIONS.split()
    ):
        return MAY_STOP
    return 0


def read_chunk(chunk: str) -> Chunk:
    """`(don’t,` holds "(", "don't" and ",". Emoji and Markdown's decorations hold nothing."""
    usual = _USUAL.fullmatch(chunk)
    if not usual:
        return read_by_the_rules(chunk)
    word, mark = usual.groups()
    first = Piece(0, 1, CODE, CODE) if word == STAND_IN else _word(word, 0)
    flags = CAPITALISED * word[0].isupper()
    if not mark:
        return Chunk((first,), flags)
    last = Piece(len(word), len(chunk), PUNCTUATION, mark)
    return Chunk((first, last), flags | STOPS * (mark in ".!?"))


def read_by_the_rules(chunk: str) -> Chunk:
    pieces = _pieces(chunk)
    first = next((piece for piece in pieces if piece.kind != PUNCTUATION), None)
    capitalised = first is not None and chunk[first.start].isupper()
    return Chunk(tuple(pieces), _ending(pieces) | CAPITALISED * capitalised)


remembered_chunk = lru_cache(maxsize=50_000)(read_chunk)
