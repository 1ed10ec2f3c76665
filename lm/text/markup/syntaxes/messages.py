"""Mail and commit messages: plain text, among lines that the writer did not write."""

import re

from lm.text.markup.sheet import Sheet
from lm.text.markup.syntax import BLANK_LINE, Syntax, line_end
from lm.text.markup.syntaxes.text import OPENERS, Text

_PATCH = r"diff --git |Index: \S+[ \r]*\n====|--- \S.*\n\+\+\+ \S"
_FORWARDED = (
    r"-{2,} ?(?i:original message|forwarded message)|Begin forwarded message:"
    r"|_{20,}[ \r]*\nFrom: |From: .*\n(?:Sent|Date): "
)
_WROTE = r"\b(?:wrote|writes|a écrit|escribió|ha scritto|(?:schrieb|schreef) .{0,200})\s?: *$"
_ATTRIBUTION = rf"(?:(?:On|Le|Am|El) .*[@\d].*\n.{{0,80}}|(?:On |(?=.*[@\d]|.*\n\s*+>)).*){_WROTE}"
_FENCED = r"(?P<fenced>[ \t]*+```[^`\n]*+$(?s:.*?)(?:\n[ \t]*+```|\Z))"
_FIELD = r"[A-Za-z][\w-]*+:.*+(?:\n[ \t]++\S.*+)*+"
_HEADER = re.compile(rf"\s*+(?:From \S.*\n)?(?:{_FIELD}(?:\n|\Z))++")
_KNOWN_FIELD = re.compile(r"(?im)^(?:from|to|cc|subject|date|received|message-id):")
_SUBJECT = re.compile(r"(?im)^subject: *+(?!(?:re|fwd?|aw):|.*=\?)(?:\[.*?\] *)?(.*(?:\n[ \t].*)*)")
_TRAILER = (
    r"(?i:[a-z]++(?:-[a-z]++)*?-(?:by|to|on|id|with)|bug|cc|closes|fixes|link|refs|resolves): .*"
    r"|\(cherry picked from commit .*|This reverts commit .*"
)


class _Message(Text):
    """`rest` begins what is not the writer's to the very end; `lines`, what is not for a while.

    Their groups are named for their roles.
    """

    indivisible = re.compile(r"(?m)^>.{900}")

    def __init__(self, rest: str, lines: str) -> None:
        self.landmarks = re.compile(
            rf"(?P<cut>{BLANK_LINE}(?=[ \t]*+\S))|^(?P<rest>{rest})|{OPENERS}", re.MULTILINE
        )
        self._others = re.compile(rf"^(?:(?P<rest>{rest})(?s:.*)|{_FENCED}|{lines})", re.MULTILINE)

    def block_end(self, source: str, start: int) -> int:
        return Syntax.block_end(self, source, start)  # a message has no front matter

    def past(self, opener: re.Match[str], block_start: int) -> int:
        if not opener["rest"]:
            return super().past(opener, block_start)
        is_own_header = opener.start() == 0 and opener[0].startswith("From:")
        return opener.end() if is_own_header else len(opener.string)

    def _read_body(self, text: str, done: int, sheet: Sheet) -> None:
        for other in self._others.finditer(text, done):
            self._read_own(text, done, other.start(), sheet)
            self._mark(other, sheet)
            done = other.end()
        self._read_own(text, done, len(text), sheet)

    def _mark(self, other: re.Match[str], sheet: Sheet) -> None:
        role = other.lastgroup or ""
        if role == "rest":
            role = "diff" if re.match(_PATCH, other[0]) or ">8" in other["rest"] else "quote"
        sheet.skip(*other.span(), "code" if role == "fenced" else role)

    def _read_own(self, text: str, start: int, end: int, sheet: Sheet) -> None:
        if text[start:end].strip():
            sheet.within(text, [(start, end)], super().read)


class Mail(_Message):
    def __init__(self) -> None:
        super().__init__(
            rest=f"{_PATCH}|{_FORWARDED}",
            lines=rf"(?P<quote>[ \t]*+>.*(?:\n[ \t]*+>.*)*|{_ATTRIBUTION})"
            r"|(?P<trailer>-- {1,2}$(?:\n.*\S.*)*)"
            rf"|(?P<header>(?:From \S+ .*\d\d:\d\d.*|--\S+ *)(?:\n{_FIELD})++|--\S+-- *$)"
            r"|(?P<code>[\w+/=]{60,} *$(?:\n[\w+/=]+ *$)*|-----BEGIN .*(?:\n.*\S.*)*)",
        )

    def read(self, text: str, sheet: Sheet) -> None:
        header = _HEADER.match(text) if sheet.first else None
        if not header or not _KNOWN_FIELD.search(header[0]):
            self._read_body(text, 0, sheet)
            return
        sheet.skip(0, len(header[0].rstrip("\n")), "header")
        if subject := _SUBJECT.search(header[0]):
            sheet.apart(*subject.span(1))
            sheet.mark(*subject.span(1), "subject")
        self._read_body(text, header.end(), sheet)

    def _read_own(self, text: str, start: int, end: int, sheet: Sheet) -> None:
        """Quoted-printable breaks a long line with "=", even inside a word."""
        spans = []
        for wrap in re.compile(r"= ?\n(?<=[\w ]=\n)|= \n(?<=[\w ]= \n)").finditer(text, start, end):
            spans.append((start, wrap.start()))
            start = wrap.end()
        sheet.within(text, [*spans, (start, end)], super(_Message, self).read)


class Commit(_Message):
    def __init__(self, comment: str) -> None:
        mark = re.escape(comment or "#")
        super().__init__(
            rest=rf"{mark} -{{24}} >8 -{{24}}|{_PATCH}",
            lines=rf"(?P<comment>{mark}.*(?:\n{mark}(?! -{{24}} >8).*)*)|(?P<trailer>{_TRAILER})"
            r"|(?P<quote>>.*(?:\n>.*)*)",
        )

    def read(self, text: str, sheet: Sheet) -> None:
        done = 0
        start = len(text) - len(text.lstrip())
        if sheet.first and not self._others.match(text, text.rfind("\n", 0, start) + 1):
            done = line_end(text, start)
            sheet.mark(start, done, "subject")
            # Neither "fix(parser): " nor what git wrote is the writer's sentence.
            made = re.compile(
                r"(?:fixup|squash|amend)! .*|Merge \w+ .*|Revert \".*|(?:\S+: )*"
            ).match(text, start)
            self._read_own(text, made.end() if made else start, done, sheet)
        self._read_body(text, done, sheet)

    def indented_is_prose(self, text: str, start: int, end: int) -> bool:
        return False
