"""Org."""

import re

from lm.text.markup.rules import (
    IN_PARAGRAPH,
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

_BEGIN = r"\#\+(?i:begin_(?:src|example|export|comment))\b"
_END = r"\n[ \t]*+\#\+(?i:end_(?:src|example|export|comment))"
_OPENS = r"""(?<![^\s\-({\['"“‘/*_|])"""
_CLOSES = r"""(?![^\s\-.,;:!?'")}\]/*|’”])"""


class Org(Ruled):
    landmarks = re.compile(
        rf"(?P<cut>{BLANK_LINE}(?=[ \t]*+\S)|\n(?=\*++ |[-+] ))|^[ \t]*+{_BEGIN}", re.MULTILINE
    )
    first_characters = r"\[<=~*/_+$\\@{|s:"
    at_line_start = (
        (skip("code"), rf"[ \t]*+ {_BEGIN} (?s:.*?) (?:{_END}|\Z)"),
        (apart("heading"), r"[ \t]*+ \#\+(?i:(?:sub)?title|caption|description): (?P<inner>.*+)"),
        # Keywords, planning, drawers and their properties, and a table's rules.
        (skip("markup"), r"[ \t]*+ (?:\#\+\w | (?:SCHEDULED|DEADLINE|CLOSED|CLOCK):) .*+"),
        (skip("markup"), r"[ \t]*+ (?::[\w+-]++:(?!\S) | \|-) .*+"),
        (skip("comment"), r"[ \t]*+ \#(?!\S).*+"),
        (skip("code"), r"[ \t]*+ :(?!\S).*+"),
        (skip("code"), r"[ \t]*+ \\begin\{.*+ (?:\n(?![ \t]*+\\end\{).++)*+ (?:\n.++)?"),
        (apart("heading"), r"\*++[ ]++ (?:[A-Z]{4,}+[ ])? (?:\[\#\w\][ ])? (?P<inner>.*+)"),
        (part, r"[ \t]*+ (?:[-+*]|\d{1,3}[.)])[ ]++ (?:\[[ xX-]\][ ])?"),
        (part, r"-{5,}+ | \[fn:[\w-]++\]"),
    )
    anywhere = (
        (styled("link"), r"\[\[ [^\[\]]{1,500}+ \]\[ (?P<inner>[^\[\]]{1,500}+) \]\]"),
        (address, r"\[\[ [^\[\]]{1,500}+ \]\] | \[cite[:/][^\[\]]{1,300}+\]"),
        (address, r"[<\[]\d{4}-\d\d-\d\d[^<>\[\]\n]{0,40}+[>\]]"),
        (drop, r"\[fn:[\w-]*+[\]:] | \[\d*+(?:/\d*+|%)\]"),  # a footnote's mark, or [1/3]
        (drop, r"<<[^<>\n]{1,100}+>>>? | @@\w++:[^@\n]{0,300}+@@"),  # a target, or a snippet
        (code, rf"{_OPENS}(?P<mark>[=~])(?=\S) {IN_PARAGRAPH}{{1,200}}? (?<=\S)(?P=mark){_CLOSES}"),
        (code, r"(?<!\w) src_\w++ (?:\[[^\[\]\n]*+\])? \{[^{}\n]*+\} | \{\{\{[^{}\n]*+\}\}\}"),
        # LaTeX.
        (code, r"\\\(.{1,300}?\\\) | \\\[(?s:.{1,500}?)\\\] | \\[a-zA-Z]++(?:\{[^{}\n]*+\})*+"),
        (code, r"\$\$[^$]{1,500}+\$\$ | \$[^\s$][^$\n]{0,200}+(?<=\S)\$(?!\w)"),
        (styled("strong"), between("*")),
        *[(styled("emphasis"), _OPENS + between(mark)) for mark in "/_+"],
        (part, r"\| | (?<=[ ])::(?!\S)"),  # between cells, or after a term
        (part, r"(?<=[ \t]) :[\w@\#%:]{1,200}+(?<=:)[ ]*+$"),  # a heading's tags
    )

    def past(self, opener: re.Match[str], block_start: int) -> int:
        return end_of(_END, opener.string, opener.end())
