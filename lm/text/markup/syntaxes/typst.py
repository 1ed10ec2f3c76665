"""Typst. Markup holds code after a "#", and code holds markup between square brackets."""

import re

from lm.text.markup.rules import (
    Found,
    Ruled,
    address,
    apart,
    between,
    code,
    drop,
    part,
    put,
    remark,
    skip,
    styled,
)
from lm.text.markup.syntax import BLANK_LINE, end_of

_RAW = r"(?P<ticks>```++)(?s:.*?)(?:(?P=ticks)|\Z)|`[^`\n]*+`"
_COMMENT = r"(?<!:)//.*+|/\*(?s:.*?)(?:\*/|\Z)"
_MATHS = r"\$(?:[^$\\\n]++|\\.|\n(?![ \t]*+\n))*+\$?"
_IN_CODE = re.compile(rf""""(?:[^"\\\n]++|\\.)*+"?|{_RAW}|{_COMMENT}|{_MATHS}|[][(){{}}\n;]""")
_IN_CONTENT = re.compile(rf"\\.|{_RAW}|{_COMMENT}|{_MATHS}|[][]")
_STATEMENT = re.compile(r"#(?:let|set|show|import|include|if|for|while|context|return)\s")
_GOES_ON = re.compile(r"(?:\.[^\W\d][\w-]*+)*+")
_STYLES = re.compile(r"#(?:emph|strong|underline|smallcaps|highlight|strike|text|link|box)\b")


def _expression(found: Found) -> int:
    """A call ends with its last bracket, and a statement with its line."""
    text, sheet = found.text, found.sheet
    is_statement = bool(_STATEMENT.match(text, found.start))
    depth, at, contents = 0, found.end, []
    while depth or is_statement or text.startswith(("(", "[", "{", '"'), at):
        token = _IN_CODE.search(text, at)
        at = token.end() if token else len(text)
        if not token or (not depth and token[0] in "\n;)]}"):
            break
        if token[0] == "[":
            contents.append((at, end := _content_end(text, at)))
            at = min(end + 1, len(text))
        elif token[0].startswith(("//", "/*")):
            sheet.mark(*token.span(), "comment")
        depth += (token[0] in "({") - (token[0] in ")}")
        if not depth and not is_statement:
            at = end_of(_GOES_ON, text, at)
    if len(contents) == 1 and _STYLES.match(text, found.start):
        sheet.within(text, contents, found.syntax.read, runs_on=True)
    elif contents or is_statement:
        done = found.start
        for start, end in contents:
            sheet.skip(done, start - 1, "markup")
            sheet.within(text, [(start, done := end)], found.syntax.read)
        sheet.skip(done, at, "markup")
    else:
        sheet.stand_in(found.start, at)
    return at


def _content_end(text: str, start: int) -> int:
    depth = 1
    for token in _IN_CONTENT.finditer(text, start):
        depth += (token[0] == "[") - (token[0] == "]")
        if not depth:
            return token.start()
    return len(text)


class Typst(Ruled):
    landmarks = re.compile(rf"(?P<cut>{BLANK_LINE}(?=[^\s)\]}}]))|```++|(?<![:*])//.*|/\*(?=\s)")
    first_characters = r"\#`$/@<*_\\~h"
    at_line_start = (
        (apart("heading"), r"[ \t]*+ =++[ ]++ (?P<inner>.*+)"),
        (part, r"[ \t]*+ (?:[-+/]|\d{1,3}\.)[ ]++"),
    )
    anywhere = (
        (skip("code"), r"(?P<ticks>```++)(?s:.*?)(?:(?P=ticks)|\Z)"),
        (code, rf"`[^`]{{0,300}}+` | {_MATHS}"),
        (address, r"https?://[^\s\])]*[^\s\]).,;:] | (?<!\w)@\w(?:[\w:.-]*\w)?"),
        (remark, _COMMENT),
        (_expression, r"\#(?:[^\W\d][\w-]*+(?:\.[^\W\d][\w-]*+)*+ | (?=[(\[{\"]))"),
        (drop, r"<[\w:.-]++> | \\u\{\w++\}"),
        (styled("strong"), between("*")),
        (styled("emphasis"), between("_")),
        (put(" "), r"~ | \\(?!\S)"),
        (styled("markup"), r"\\(?P<inner>[^\w\#`$@\\~])"),
        (code, r"\\."),
    )

    def past(self, opener: re.Match[str], block_start: int) -> int:
        if opener[0].startswith("//"):
            return opener.end()
        return end_of(r"\*/" if opener[0] == "/*" else opener[0], opener.string, opener.end())
