"""Where a text holds secrets. One that nothing announces looks like prose, and is not found."""

import re
from collections.abc import Iterable, Iterator

from lm.writing.learning.announcers import Announcer, announcers, is_secret_file
from lm.writing.learning.outline import (
    REACH,
    SMALL_WORDS,
    Outline,
    Span,
    is_finished,
    is_prose,
    words,
)

_LONGEST_LABEL = 6  # words
_LONGEST_SECRET = 4  # words, when nothing but its place says that it is one
_PROSE_RESUMES = 3  # lines in a row
_CARRIED = 4_000  # characters of one piece of a file that are read again with the next

_CLOSING = r"""["'`*_\]} \t]*"""
_ASSIGNS = re.compile(
    rf"(?:[_-]\w+)?{_CLOSING}(?:\([^()\n]*\) *)?(?::|=(?! )|(?<= )=|(?P<dash>[-–—]) |->)"
)
_BRIDGE = r"\s*\b(?P<bridge>for|to|of|on|at)(?:\s+\S+){1,7}?"  # as in "the key for the shed is"
_STATES = re.compile(
    rf"{_CLOSING}(?:['’]s|(?:{_BRIDGE})?(?:\s*\b(?P<verb>is|are|was)|:))"
    r"(?:\s+(?:now|still|just))?:?\s+(?P<value>[^.,;!?]*)"
)
_ENDS_TITLE = re.compile(rf"{_CLOSING}(?:$|[#=:(/&,–—-]|(?:for|of|and|at|to|list)\b|\d)", re.I)
_TOPIC = re.compile(
    r"about|how|why|what|(re)?set(ting)?|(chang|choos|creat|generat|handl|manag|stor|us)(e|ing)"
)
_POINTS_DOWN = re.compile(r"\b(below|following|follows?|here (is|are)|here's|these are)\b", re.I)
_POINTS_BACK = re.compile(
    r"(?i)\W*((it|that|they|mine|the \w+ one)(['’]s|['’]re| is| are| was)|try|type|use)\b"
)
_IN_GENERAL = re.compile(
    r"\b(an?|any|no|(forg[eo]t\w*|reset\w*|chang\w+|lost|remember\w*|shar\w+)( \w+)?)( \w+)?\s+$",
    re.IGNORECASE,
)
_COMPOUND = re.compile(r"\s+(field|hash|manager|polic|prompt|protect|reset|strength)", re.I)
_GIVES_VALUE = re.compile(r"""\b(is|are|was|be|to|as|like|use|try)\b|['’]s\b|[:="“‘`(–—]| [-']""")
_COLUMN = re.compile(r"""(?:[|\t]|[,;](?! ))[ "*]*\w*[ _]?$|^[ "*]*(?:[|\t]|[,;]\S)""")
_STRUCTURE = re.compile(
    r"\n|^>+|^-- ?$|^[ \t]*(?:`{3,}|~{3,})|\\(?:begin|end)\{\w+\*?\}|#\+(?:begin|end)_\w+"
    r"|</?(?:[a-z]{1,2}|h\d|code|div|pre|script|span|style|table|textarea)\b[^<>]*>",
    re.IGNORECASE | re.MULTILINE,
)


def secret_spans(text: str, kind: str | None = None) -> list[Span]:
    """The parts of a text that may hold a secret, in order and apart."""
    outline = Outline(text, kind)
    spans: list[Span] = []
    for name in announcers(outline.text):
        if spans and name.end < spans[-1][1] - REACH:
            continue
        start, end = _announced(outline, name)
        while start < end and spans and start <= spans[-1][1]:
            before = spans.pop()
            start, end = min(start, before[0]), max(end, before[1])
        if start < end:
            spans.append((start, end))
    return spans


class SecretCutter:
    """Cuts the secrets out of texts, and counts the `lines` that it cut into."""

    def __init__(self) -> None:
        self.lines = 0

    refuses = staticmethod(is_secret_file)

    def cut(self, text: str, kind: str | None = None) -> str:
        return self._without(text, secret_spans(text, kind))

    def cut_pieces(self, pieces: Iterable[str]) -> Iterator[str]:
        """The same for a plain text in pieces of whole lines: a list may go on in the next."""
        before = ""
        for piece in pieces:
            text, shift = before + piece, len(before)
            spans = secret_spans(text)
            yield self._without(
                piece, [(max(a - shift, 0), z - shift) for a, z in spans if z > shift]
            )
            tail = max(len(text) - _CARRIED, 0)
            label = next((start for start, end in spans if start < tail < end), tail)
            before = text[label : min(label + REACH, tail)] + text[tail:]

    def _without(self, text: str, spans: list[Span]) -> str:
        """What opens or closes markup stays, or all that follows would be read wrongly."""
        parts: list[str] = []
        done = 0
        for start, end in spans:
            secret = text[start:end]
            self.lines += sum(bool(words(line)) for line in secret.split("\n"))
            structure = _STRUCTURE.findall(secret)
            parts += text[done:start], *(re.sub(r"^(<\w+)[^>]*", r"\1", s) for s in structure)
            done = end
        return "".join(parts) + text[done:]


def _announced(outline: Outline, name: Announcer) -> Span:
    """What one name for a secret gives away, which may be nothing."""
    text = outline.text
    first, last = outline.line(name.start)
    line, noun = text[first:last], text[name.start : name.end].lower()
    is_plural = noun.endswith(("s", "phrase", "mnemonic", "seed")) and noun != "pass"
    title = words(line) if _ENDS_TITLE.match(text, name.end, last) else []
    is_title = 0 < len(title) <= (_LONGEST_LABEL if name.is_sure else 3) and not is_finished(line)
    may_have_value = any(
        each.match(text, name.end, name.end + REACH) for each in (_ASSIGNS, _STATES)
    )
    if not (name.is_sure or is_title or may_have_value):
        return 0, 0
    heads_list = name.is_sure and is_plural
    if is_title and _TOPIC.fullmatch(title[0]):
        heads_list = False
    elif is_title and (name.is_sure or noun in ("secrets", "logins", "credentials")):
        heading = outline.heading(first, last)
        if heading:
            return first, outline.section_end(heading, last)

    start, end = outline.sentence(name.start, name.end)
    before, after = text[start : name.start], text[name.end : end]
    is_open = after.rstrip("*_` \t").endswith((":", "=", "|", ">"))
    is_label = is_title and (is_plural or (is_open and noun != "code"))
    if not (name.is_sure or is_label or _is_given(noun, after)):
        return 0, 0
    sides = text[first : name.start], text[name.end : last]
    has_columns = not is_prose(line) and any(map(_COLUMN.search, sides))
    if (
        is_open
        or (has_columns and not _ASSIGNS.match(after))
        or (name.is_sure and _POINTS_DOWN.search(before + after))
    ):
        return start, _list_end(outline, end, is_plural, takes_block=True)
    if is_title and not _ASSIGNS.match(after):
        return start, _list_end(outline, end, is_plural, takes_block=heads_list)
    if _ASSIGNS.match(after) or noun.endswith("="):
        if len(words(before)) < _LONGEST_LABEL:  # then the line is a label and its value
            end = _list_end(outline, max(end, last), False) if name.is_sure else max(end, last)
        return start, end
    reply_end = _reply_end(outline, end) if name.is_sure else end
    return end if _is_only_mentioned(before, after) else start, reply_end


def _is_given(noun: str, after: str) -> bool:
    """Whether a doubtful name is given a value: "the key is purple", but not "is to relax"."""
    is_common = noun.startswith(("code", "pass", "seed", "combination"))
    if assigned := _ASSIGNS.match(after):
        rest = words(after[assigned.end() :].partition("\n")[0])
        is_weak = is_common or assigned["dash"]
        return bool(rest) and (len(rest) <= _LONGEST_SECRET or not (is_weak or _is_clause(rest)))
    stated = _STATES.match(after)
    if not stated or not (value := words(stated["value"])):
        return False
    if re.match(r"""["'“‘`]|[A-Z]\w|\S*\d""", stated["value"]):
        return True
    is_ordinary = _is_clause(value) or value[0].endswith(("ed", "ing", "ly", "ble"))
    is_figurative = is_common or stated["bridge"] in ("to", "of") or stated["verb"] == "was"
    return not (is_ordinary or is_figurative) and len(value) <= _LONGEST_SECRET


def _is_clause(value: list[str]) -> bool:
    return not SMALL_WORDS.isdisjoint(value[:2])


def _is_only_mentioned(before: str, after: str) -> bool:
    """As in "I forgot my password again" and "a password manager helps"."""
    if _GIVES_VALUE.search(after) or re.search(r"\b(is|was|as)\b|['’]s\b", before):
        return False
    following = re.match(r"\s*([.!?]\s*$|\w*)", after)
    goes_on = following and (following[1] in SMALL_WORDS or is_finished(following[1]))
    return bool(_COMPOUND.match(after) or (goes_on and _IN_GENERAL.search(before[-40:])))


def _reply_end(outline: Outline, end: int) -> int:
    """The next sentence may be the secret itself, as after "What was the password again?"."""
    text = outline.text
    start = end + len(text[end : end + REACH]) - len(text[end : end + REACH].lstrip())
    if start >= len(text) or outline.heading(*outline.line(start)):
        return end
    stop = outline.sentence(start, start)[1]
    longest = _LONGEST_SECRET * (3 if _POINTS_BACK.match(text, start) else 1)
    return stop if len(words(text[start:stop])) <= longest else end


def _list_end(outline: Outline, at: int, is_plural: bool, takes_block: bool = False) -> int:
    """Where the entries end that follow a label.

    With `takes_block`, the next block goes whatever it looks like, unless it runs on as prose.
    """
    end = sure_end = outline.line(at)[1]
    entries = prose_lines = 0
    after_blank = False
    for start, stop in outline.lines(at):
        line = outline.text[start:stop]
        if not words(line[:REACH]):
            after_blank = after_blank or not line.strip()
            continue
        if outline.heading(start, stop) and (entries or not takes_block):
            break
        if takes_block and not (after_blank and entries):
            prose_lines = prose_lines + 1 if entries and is_prose(line) else 0
            if prose_lines == _PROSE_RESUMES:
                return sure_end
        elif is_prose(line) or (after_blank and not is_plural and _starts_afresh(line)):
            break
        else:
            takes_block = False
        end, entries, after_blank = stop, entries + 1, False
        sure_end = sure_end if prose_lines else end
    return end


def _starts_afresh(line: str) -> bool:
    """Whether a line after a gap is no longer part of a single secret."""
    return len(words(line[:REACH])) > 2
