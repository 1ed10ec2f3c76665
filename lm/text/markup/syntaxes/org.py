"""Org."""

import re

from lm.text.markup import rules
from lm.text.markup.rules import Ruled, between
from lm.text.markup.syntax import BLANK_LINE, end_of

_BEGIN = r"\#\+(?i:begin_(?:src|example|export|comment))\b"
_END = r"\n[ \t]*+\#\+(?i:end_(?:src|example|export|comment))"
_OPENS = r"""(?<![^\s\-({\['"“‘/*_|])"""


class Org(Ruled):
    landmarks = re.compile(
        rf"(?P<cut>{BLANK_LINE}(?=[ \t]*+\S)|\n(?=\*++ |[-+] ))|^[ \t]*+{_BEGIN}", re.MULTILINE
    )
    first_characters = r"\[<=~*/_+$\\@{|s:"
    at_line_start = (
        (rules.skip("code"), rf"[ \t]*+ {_BEGIN} (?s:.*?) (?:{_END}|\Z)"),
        (rules.apart("heading"), r"[ \t]*+ \#\+(?i:title|subtitle|caption|description): (?P<inner>.*+)"),
        (rules.skip("markup"), r"[ \t]*+ (?:\#\+\w | (?:SCHEDULED|DEADLINE|CLOSED|CLOCK): | :[\w+-]++:(?!\S) | \|-) .*+"),
        (rules.skip("comment"), r"[ \t]*+ \#(?!\S).*+"),
        (rules.skip("code"), r"[ \t]*+ (?: :(?!\S).*+ | \\begin\{.*+ (?:\n(?![ \t]*+\\end\{).++)*+ (?:\n.++)? )"),
        (rules.apart("heading"), r"\*++[ ]++ (?:[A-Z]{4,}+[ ])? (?:\[\#\w\][ ])? (?P<inner>.*+)"),
        (rules.part, r"[ \t]*+ (?: (?:[-+*]|\d{1,3}[.)])[ ]++ (?:\[[ xX-]\][ ])? | -{5,}+ | \[fn:[\w-]++\] )"),
    )  # fmt: skip
    anywhere = (
        (rules.styled("link"), r"\[\[ [^\[\]]{1,500}+ \]\[ (?P<inner>[^\[\]]{1,500}+) \]\]"),
        (rules.address, r"\[\[ [^\[\]]{1,500}+ \]\] | \[cite[:/][^\[\]]{1,300}+\] | [<\[]\d{4}-\d\d-\d\d[^<>\[\]\n]{0,40}+[>\]]"),
        (rules.drop, r"\[fn:[\w-]*+[\]:] | \[\d*+(?:/\d*+|%)\] | <<[^<>\n]{1,100}+>>>? | @@\w++:[^@\n]{0,300}+@@"),
        (rules.code, rf"{_OPENS} (?P<mark>[=~]) (?=\S) {rules.IN_PARAGRAPH}{{1,200}}? (?<=\S)(?P=mark) (?![^\s\-.,;:!?'\")}}\]/*|’”])"),
        (rules.code, r"(?<!\w) src_\w++ (?:\[[^\[\]\n]*+\])? \{[^{}\n]*+\} | \{\{\{[^{}\n]*+\}\}\}"),
        (rules.code, r"\\\(.{1,300}?\\\) | \\\[(?s:.{1,500}?)\\\] | \$\$[^$]{1,500}+\$\$ | \$[^\s$][^$\n]{0,200}+(?<=\S)\$(?!\w) | \\[a-zA-Z]++(?:\{[^{}\n]*+\})*+"),
        (rules.styled("strong"), between("*")),
        (rules.styled("emphasis"), _OPENS + between("/")),
        (rules.styled("emphasis"), _OPENS + between("_")),
        (rules.styled("emphasis"), _OPENS + between("+")),
        (rules.part, r"\| | (?<=[ ])::(?!\S) | (?<=[ \t]) :[\w@\#%:]{1,200}+(?<=:)[ ]*+$"),
    )  # fmt: skip

    def past(self, opener: re.Match[str], block_start: int) -> int:
        return end_of(_END, opener.string, opener.end())
