"""AsciiDoc."""

import re

from lm.text.markup.rules import (
    IN_PARAGRAPH,
    MORE_LINES,
    Found,
    Ruled,
    address,
    apart,
    between,
    code,
    drop,
    part,
    skip,
    styled,
)
from lm.text.markup.syntax import BLANK_LINE, end_of

_FENCE = r"(?P<fence>-{4,}+|\.{4,}+|\+{4,}+|/{4,}+|```)(?:(?<=`)[\w+-]*+)?[ \r]*+(?=\n)"
_CODE_STYLE = r"\[(?:source|listing|literal|stem|latexmath|,).*+"
_LONGEST_TITLE = 250  # characters
_AFTER_BLANK = r"(?:\A|(?<=\n\n)|(?<=\n[ ]\n))"
_LINK = r"(?:(?<!\w)(?:https?|ftp|irc|link|xref|mailto):|\{[\w-]++\}) [^\s\[]{0,300}+"


def _closed(fence: str, text: str, start: int) -> int:
    return end_of(rf"\n{re.escape(fence)}[ \r]*+(?![^\n])", text, start)


def _underlines(text: str, start: int, end: int) -> bool:
    """Whether a fence is as long as the line above it, which makes that a title."""
    above = text[max(start - _LONGEST_TITLE, 0) : max(start - 1, 0)].rpartition("\n")[2].rstrip()
    is_title = above[:1].isalnum() if end - start > 4 else above.isalpha() and above[0].isupper()
    return is_title and abs(len(above) - (end - start)) < 2


def _fenced(found: Found) -> int:
    text, start = found.text, found.start
    fence = text[start : found.end].rstrip()
    if _underlines(text, start, start + len(fence)):
        found.sheet.close()
        return found.end
    end = _closed("```" if fence[0] == "`" else fence, text, found.end)
    found.sheet.skip(start, end, "comment" if fence[0] == "/" else "code")
    return end


class AsciiDoc(Ruled):
    landmarks = re.compile(rf"(?P<cut>{BLANK_LINE}(?=\S))|^{_FENCE}", re.MULTILINE)
    first_characters = r"`+*_\#\[<{(|&:;afhiklmpsxb"
    at_line_start = (
        (_fenced, _FENCE),
        (skip("comment"), r"//.*+"),
        (skip("code"), rf"{_CODE_STYLE} \n--[ ]*+$ (?s:.{{0,4000}}?) (?:\n--[ ]*+$|\Z)"),
        (skip("code"), rf"{_CODE_STYLE} (?:\n(?![-.+/]{{4}}|```|[.\[])[ \t]*+\S.*+)++"),
        (skip("markup"), r":!?\w[\w-]*+!?:(?!\S) (?:.*\\[ ]?\n)*+.*+"),  # :name: value
        (
            skip("markup"),
            r"\[.*+(?:(?<=\])|(?<=\][ ]))$ | [\w-]++::\S*?\[.*+",
        ),  # [style], macro::[]
        (skip("code"), rf"{_AFTER_BLANK} [ \t]++ (?![-*.]++[ ]|\d++\.[ ]) \S.*+ {MORE_LINES}"),
        (apart("heading"), r"(?:[=\#]{1,6}[ ]++ | \.(?=[^\s.])) (?P<inner>.*+)"),
        (part, r"(?:[=*_~^]{4,}+ | [|,:!]={3,}+ | -- | \+ | '{3} | <{3}) [ ]*+$"),  # around prose
        (part, r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):[ ]"),
        (part, r"[ \t]*+ (?:[*.-]{1,5}|\d{1,3}\.|<(?:\d++|\.)>)[ ]++ (?:\[[ x*]\][ ])?"),
        (part, r"[\d.+*<>^]*+[adehlms]?\|"),  # a cell's format
        (part, r"[a-z][\w-]*+ (?=::(?!\S))"),  # a term that is a name
    )
    anywhere = (
        (code, rf"(?P<mark>``|\+\+\+?|\$\$) {IN_PARAGRAPH}{{1,300}}? (?P=mark) | {between('+')}"),
        (code, r"(?<![\w\"']) ` (?:[^`\n]|\n(?![ \t]*+\n)){1,300}+ `"),
        (drop, r"(?<=[\"'])` | `(?=[\"'])"),  # these curl a quotation mark
        (part, r"footnote:[\w-]*+\["),
        (styled("link"), rf"{_LINK} \[ (?P<inner>[^\[\]=^]{{1,300}}+) [^\[\]]{{0,200}}+ \]"),
        (code, rf"(?:{_LINK} | (?<!\w)[a-z]{{3,12}}+:[^\s\[]{{0,300}}+) \[[^\[\]]{{0,300}}+\]"),
        (styled("link"), r"<< [^<>,\n]{1,200}+ ,[ ]*+ (?P<inner>[^<>]{1,300}+) >>"),
        (address, r"<< [^<>\n]{1,200}+ >>"),
        (code, r"\{[\w:-]++\} | &\#?\w{1,10};"),
        (drop, r"\[\[\[?[^\[\]\n]{1,200}+\]\]\]? | \[[.\#]?[\w.-]++\](?=[\#*_`])"),  # anchor, role
        (drop, r"\(\(\([^()\n]{1,200}+\)\)\) | (?<=[ ])\+[ ]*+$"),  # for the index; a line break
        (styled("strong"), r"\*\* (?P<inner>[^*\n]{1,300}+) \*\*"),
        (styled("emphasis"), r"(?P<mark>__|\#\#) (?P<inner>[^_\#\n]{1,300}+) (?P=mark)"),
        (styled("strong"), between("*")),
        *[(styled("emphasis"), between(mark)) for mark in "_#"],
        (part, r"(?:(?<=[ ])[adehlms])?\|"),
        (part, r"(?<=\S)(?::{2,4}|;;)(?!\S) (?:\s*\n[ \t]++)?"),  # after a term
    )

    def past(self, opener: re.Match[str], block_start: int) -> int:
        source, start = opener.string, opener.start()
        above = source[max(start - _LONGEST_TITLE, block_start) : start]
        if _underlines(above, len(above), len(above) + len(opener["fence"])):
            return opener.end()
        return _closed(opener["fence"], source, opener.end())
