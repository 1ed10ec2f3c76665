"""What a comment or docstring holds, once its marks are off: prose, among code and many notations."""

import re

from lm.text.markup import rules
from lm.text.markup.rules import Found, Ruled
from lm.text.markup.syntaxes import rst

_NAME = r"[*&$]{0,2}[A-Za-z_][\w.]*+"
# Lines that are code put out of use, or are meant for a program.
_CODE_LINE = rf"""
    {_NAME} (?:\[.{{0,60}}?\])? (?:,[ ]?{_NAME}){{0,5}}+ [ ]*+ [-+*/|:]?=(?!=)
  | {_NAME} \( .* [(),:;][ ]*+$
  | (?=.*[;{{][ ]*+$) [^\n=(]*+ (?:=|(?<=\w)\(|\(.*\{{)
  | (?:def|fn|func|function|class|struct|enum|impl|let|var|const|pub|use|local)[ ] (?:\w++[ ])? \w++ (?:[(<;]|::|[ ]?[={{]|:[ ]*+$)
  | (?:from[ ][\w.]++[ ])? import[ ][\w.*]++ (?:,[ ]\w++)*+ (?:[ ]as[ ]\w++)? ;?[ ]*+$
  | (?:return|raise|yield|del|assert|print|echo)[ ]\S++[ ]*+$ (?<!\.) | (?:if|elif|for|while|with)[ ] (?=.*:[ ]*+$) (?:.*[=(\[_.]|(?:\S++[ ]){{0,3}}+\S++[ ]*+$)
  | (?:[a-z]\w*+[ *]++){{1,3}}+ \w++;[ ]*+$ | [{{}}] | \#[ ]?(?:include|define|if|endif)
  | (?i:copyright[ ](?:\(c\)|©|\d)|spdx-|authors?:|noqa|nolint|nosec|pragma\b|shellcheck[ ]|eslint|prettier-|clang-format|istanbul[ ]|\+build)
  | (?:type|pylint|pyright|mypy|ruff|flake8|fmt|isort|vim?|go|lint|rubocop|coding|frozen_string_literal): | -\*- | !/
"""
_INDENTED = r"(?:(?<=\n\n)|(?<=\n[ ]\n)) (?:[ ]{4}|\t)[ \t]*+ \S.*+ (?:\n(?:[ ]{4}|\t).*+)*+"
_READS_AS_PROSE = re.compile(
    r"\s*+(?:[-*+]\s|\d+[.)]\s|:\w|\.\. |\w++(?: \(.*?\))?: |(?:[A-Za-z][a-z']*+[,.]? ){3})"
)


def _indented(found: Found) -> None:
    text, sheet = found.text, found.sheet
    if _READS_AS_PROSE.match(text, found.start):
        sheet.within(text, [(found.start, found.end)], found.syntax.read)
    else:
        sheet.skip(found.start, found.end)


class Comment(Ruled):
    """Documentation tools take reStructuredText, Markdown, HTML or tags. Any may turn up."""

    first_characters = r":`\[\]|*_\\<{@&"
    at_line_start = (
        (rules.skip("code"), r"[ \t]*+ (?P<fence>```|~~~(?!~))[^`\n]*+$ (?s:.*?) (?:\n[ \t]*+(?P=fence)|\Z)"),
        (rules.skip("code"), r"[ \t]*+ (?:[@\\](?:example|code|verbatim)\b|iex>) .*+ (?:\n(?![ \t]*+[@\\][a-z]).*+)*+"),
        (rules.skip("markup"), r"[ \t]*+ (?:@(?:author|see|since|version|type|typedef|import|link|package|ts-\w++)\b | \[[^\]\n]++\]:[ ]) .*+"),
        (rules.part, r"[ \t]*+ [@\\](?:t?param|arg|argument|property|prop|throws|exception|raise|template|var)\b (?:\[[\w,]++\])? (?:[ ]++\{.*\})? (?:[ ]++\w++(?=[ ]\$))? (?:[ ]++\S++)?"),
        (rules.part, r"[ \t]*+ (?:[@\\]\w++:? (?:[ ]++\{[^@\n]*\})? | \#{1,6}[ ])"),
        (_indented, _INDENTED),
        (rules.skip("code"), rf"[ \t]*+ (?=\S) (?:{_CODE_LINE}) .*+"),
        # A parameter, as NumPy and Google name one.
        (rules.skip("markup"), rf"[ \t]*+ {_NAME} (?:,[ ]{_NAME})*+ [ ]:[ ].*+"),
        (rules.part, r"[ \t]*+ \*{0,2}[a-z_]\w*+ (?:[ ]\([^()\n]*+\))? (?::|[ ]++--?)(?!\S)"),
        *rst.LINE_RULES,
    )  # fmt: skip
    anywhere = (
        (rules.skip("code"), r"<pre\b (?s:.*?) (?:</pre>|\Z)"),
        (rules.code, r"<(?P<tag>code|c|tt|var)> [^<]{0,500}+ </(?P=tag)> | \{@\w++ [^{}]{0,500}+\} | [@\\][acp][ ]\w++ | &\#?\w{1,10};"),
        (rules.drop, r"</?(?:[abi]|em|strong)(?:\s[^<>]{0,300}+)?> | \[(?=[^\[\]]{1,200}+\][(\[])(?<!\w\[) | \](?:\([^()\s]*+\)|\[[^\[\]\s]*+\])"),
        (rules.code, r"</?\w++(?:\s\w++=[^<>]{0,300}+)?/?> | \[[\w:.]++\] | \{\w++\}"),
        *rst.INLINE_RULES,
    )  # fmt: skip
