"""AsciiDoc."""

import re

from lm.text.markup import rules
from lm.text.markup.rules import IN_PARAGRAPH, Found, Ruled, between
from lm.text.markup.syntax import BLANK_LINE, end_of

_FENCE = r"(?P<fence>-{4,}+|\.{4,}+|\+{4,}+|/{4,}+|```)(?:(?<=`)[\w+-]*+)?[ \r]*+(?=\n)"
_ATTRIBUTES = r"\[[^\[\]]{0,300}+\]"


def _closed(fence: str, text: str, start: int) -> int:
    return end_of(rf"\n{re.escape(fence)}[ \r]*+(?![^\n])", text, start)


def _underlines(text: str, start: int, end: int) -> bool:
    """Whether a fence is as long as the line above it, which makes that a title."""
    above = text[max(start - 82, 0) : max(start - 1, 0)].rpartition("\n")[2].rstrip()
    return above[:1].isalnum() and end - start > 4 and abs(len(above) - (end - start)) < 2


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
        (rules.skip("comment"), r"//.*+"),
        (rules.skip("code"), rf"\[(?:source|listing|literal|stem|latexmath|,)[^\n]*+ \n--[ ]*+$ (?s:.{{0,4000}}?) (?:\n--[ ]*+$|\Z)"),
        (rules.skip("code"), r"\[(?:source|listing|literal|stem|latexmath|,).*+ (?:\n(?![-.+/]{4}|```|[.\[]).*\S.*+)++"),
        (rules.skip("markup"), r":!?\w[\w-]*+!?:(?!\S) (?:.*\\[ ]?\n)*+.*+ | \[.*+(?:(?<=\])|(?<=\][ ]))$ | [\w-]++::\S*?\[.*+"),
        (rules.skip("code"), r"(?:\A|(?<=\n\n)|(?<=\n[ ]\n)) [ \t]++ (?![-*.]++[ ]|\d++\.[ ]) \S.*+ (?:\n[ \t]*+\S.*+)*+"),
        (rules.apart("heading"), r"(?:[=\#]{1,6}[ ]++ | \.(?=[^\s.])) (?P<inner>.*+)"),
        (rules.part, r"(?:[=*_~^]{4,}+ | [|,:!]={3,}+ | -- | \+ | '{3} | <{3}) [ ]*+$ | (?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):[ ]"),
        (rules.part, r"[ \t]*+ (?:[*.-]{1,5}|\d{1,3}\.|<(?:\d++|\.)>)[ ]++ (?:\[[ x*]\][ ])? | [\d.+*<>^]*+[adehlms]?\|"),
        (rules.part, r"[a-z][\w-]*+ (?=::(?!\S))"),
    )  # fmt: skip
    anywhere = (
        (rules.code, rf"(?P<mark>``|\+\+\+?|\$\$) {IN_PARAGRAPH}{{1,300}}? (?P=mark) | {between('+')}"),
        (rules.code, r"(?<![\w\"']) ` (?:[^`\n]|\n(?![ \t]*+\n)){1,300}+ ` | \{[\w:-]++\}(?![^\s\[]{0,200}+\[)"),
        (rules.drop, r"(?<=\")` | `(?=[\"'])|(?<=')`"),
        (rules.part, r"footnote:[\w-]*+\["),
        (rules.styled("link"), r"(?:(?<!\w)(?:https?|ftp|irc|link|xref|mailto):|\{[\w-]++\}) [^\s\[]{0,300}+ \[ (?P<inner>[^\[\]=^]{1,300}+) (?:\^|=[^\[\]]{0,200}+)? \]"),
        (rules.code, rf"(?<!\w)(?:[a-z]{{3,12}}+:|\{{[\w-]++\}}) [^\s\[]{{0,300}}+ {_ATTRIBUTES}"),
        (rules.styled("link"), r"<< [^<>,\n]{1,200}+ ,[ ]*+ (?P<inner>[^<>]{1,300}+) >>"),
        (rules.address, r"<< [^<>\n]{1,200}+ >> | &\#?\w{1,10};"),
        (rules.drop, r"\[\[\[?[^\[\]\n]{1,200}+\]\]\]? | \[[.\#]?[\w.-]++\](?=[\#*_`]) | \(\(\([^()\n]{1,200}+\)\)\) | (?<=[ ])\+[ ]*+$"),
        (rules.styled("strong"), r"\*\* (?P<inner>[^*\n]{1,300}+) \*\*"),
        (rules.styled("emphasis"), r"(?P<mark>__|\#\#) (?P<inner>[^_\#\n]{1,300}+) (?P=mark)"),
        (rules.styled("strong"), between("*")),
        (rules.styled("emphasis"), between("_")),
        (rules.styled("emphasis"), between("#")),
        (rules.part, r"(?:(?<=[ ])[adehlms])?\| | (?<=\S)(?::{2,4}|;;)(?!\S)"),
    )  # fmt: skip

    def past(self, opener: re.Match[str], block_start: int) -> int:
        source, start = opener.string, opener.start()
        above = source[max(start - 82, block_start) : start]
        if _underlines(above, len(above), len(above) + len(opener["fence"])):
            return opener.end()
        return _closed(opener["fence"], source, opener.end())
