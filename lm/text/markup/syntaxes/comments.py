"""What a comment or docstring holds, once its marks are off: prose, among code and tags."""

import re

from lm.text.markup.rules import (
    MORE_LINES,
    Found,
    Ruled,
    code,
    drop,
    part,
    skip,
)
from lm.text.markup.syntaxes import rst

_NAME = r"[*&$]{0,2}[A-Za-z_][\w.]*+"
_END = r"[ ]*+$"
_DECLARES = "def|fn|func|function|class|struct|enum|impl|let|var|const|pub|use|local"
# How lines begin that are code put out of use.
_CODE_LINE = rf"""
    {_NAME} (?:\[.{{0,60}}?\])? (?:,[ ]?{_NAME}){{0,5}}+ [ ]*+ [-+*/|:]?=(?!=)
  | {_NAME} \( .* [(),:;]{_END}
  | (?=.*[;{{]{_END}) [^\n=(]*+ (?:= | (?<=\w)\( | \(.*\{{)
  | (?:{_DECLARES})[ ] (?:\w++[ ])? \w++ (?:[(<;] | :: | [ ]?[={{] | :{_END})
  | (?:from[ ][\w.]++[ ])? import[ ][\w.*]++ (?:,[ ]\w++)*+ (?:[ ]as[ ]\w++)? ;?{_END}
  | (?:return|raise|yield|del|assert|print|echo)[ ]\S++ (?<!\.){_END}
  | (?:if|elif|for|while|with)[ ] (?=.*:{_END}) (?:.*[=(\[_.] | \w++[ ]in[ ]\w++: | \w++:)
  | (?:[a-z]\w*+[ *]++){{1,3}}+ \w++;{_END}
  | [{{}}] | \#[ ]?(?:include|define|ifn?def|endif)\b
"""
_FOR_A_PROGRAM = r"""
    (?i:copyright[ ](?:\(c\)|©|\d) | spdx- | authors?: | no(?:qa|lint|sec) | pragma\b)
  | shellcheck[ ] | eslint | prettier- | clang-format | istanbul[ ] | \+build | -\*- | !/
  | (?:type|pylint|pyright|mypy|ruff|flake8|fmt|isort|vim?|go|lint|rubocop|coding):
"""
_TAGS_OF_CODE = r"author|see|since|version|type|typedef|import|link|name|package|ts-\w++"
_TAGS_WITH_A_NAME = r"t?param|arg|argument|prop|property|throws|exception|raise|template|var"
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

    first_characters = r":`\[\]|*_\\<{@&\#"
    at_line_start = (
        (skip("code"), r"[ \t]*+ (?:```|~~~(?!~))[^`\n]*+$ (?s:.*?) (?:\n[ \t]*+[`~]{3}|\Z)"),
        (skip("code"), r"[ \t]*+ [@\\](?:example|code|verbatim)\b.*+ (?:\n(?![ \t]*+[@\\]).*+)*+"),
        (skip("code"), rf"[ \t]*+ (?:iex|julia)> .*+ {MORE_LINES}"),
        (skip("markup"), rf"[ \t]*+ (?:@(?:{_TAGS_OF_CODE})\b | \[[^\]\n]++\]:[ ]) .*+"),
        (  # @param {type} name
            part,
            rf"[ \t]*+ [@\\](?:{_TAGS_WITH_A_NAME})\b (?:\[[\w,]++\])? (?:[ ]++\{{.*\}})?"
            r"(?:[ ]++\w++(?=[ ]\$))? (?:[ ]++\S++)?",
        ),
        (part, r"[ \t]*+ (?:[@\\]\w++:? (?:[ ]++\{[^@\n]*\})? | \#{1,6}[ ])"),
        (_indented, _INDENTED),
        (skip("code"), rf"[ \t]*+ (?=\S) (?:{_CODE_LINE} | {_FOR_A_PROGRAM}) .*+"),
        # A parameter, as NumPy and Google name one.
        (skip("markup"), rf"[ \t]*+ {_NAME} (?:,[ ]{_NAME})*+ [ ]:[ ].*+"),
        (part, r"[ \t]*+ \*{0,2}[a-z_]\w*+ (?:[ ]\([^()\n]*+\))? (?::|[ ]++--?)(?!\S)"),
        *rst.LINE_RULES,
    )
    anywhere = (
        (skip("markup"), rf"\#[ ]*+ (?:{_FOR_A_PROGRAM}) .*+"),
        (skip("code"), r"<pre\b (?s:.*?) (?:</pre>|\Z)"),
        (code, r"<(?P<tag>code|c|tt|var)> [^<]{0,500}+ </(?P=tag)> | &\#?\w{1,10};"),
        (code, r"\{@\w++ [^{}]{0,500}+\} | [@\\][acp][ ]\w++"),  # Javadoc's and Doxygen's
        (drop, r"</?(?:[abi]|em|strong)(?:\s[^<>]{0,300}+)?>"),
        (drop, r"\[(?=[^\[\]]{1,200}+\][(\[])(?<!\w\[)"),  # what is around a Markdown link's words
        (drop, r"\](?:\([^()\s]*+\)|\[[^\[\]\s]*+\])"),
        (code, r"</?\w++(?:\s\w++=[^<>]{0,300}+)?/?> | \[[\w:.]++\] | \{\w++\}"),
        *rst.INLINE_RULES,
    )
