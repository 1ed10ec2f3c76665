"""reStructuredText, with Sphinx's directives and roles."""

import re

from lm.text.markup.rules import (
    IN_PARAGRAPH,
    MORE_LINES,
    Found,
    Rule,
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

# Directives whose bodies are prose. Others' are code, unless they open with a sentence.
_WORDS_FOLLOW = (
    "admonition|attention|card|caution|centered|danger|dropdown|epigraph|error|grid-item-card"
    "|highlights|hint|impl-detail|important|list-table|note|pull-quote|rubric|seealso|sidebar"
    "|table|tip|todo|topic|warning"
)
_VERSION_FOLLOWS = r"version-?(?:added|changed|removed)|deprecated(?:-removed)?"
_NAME_FOLLOWS = (
    r"(?:\w++:)?(?:auto)?(?:attribute|class|(?:class|static)?method|cmdoption|confval|data"
    r"|decorator|describe|envvar|exception|function|macro|member|module|option|property|type|var)"
    r"|compound|container|figure|glossary|grid(?:-item)?|hlist|only|(?:group-)?tab(?:s|-set|-item)?"
)
_CODE_FOLLOWS = r"code|literal|test|math|raw|toctree|highlight|csv|prompt|console|output|include"
_OPTIONS = r"(?:\n[ \t]++:[\w-]++:(?!`).*+)*+"
_DEEPER = r"(?:(?:\n[ \t]*+(?=\n))*+\n(?P=indent)[ \t]++\S.*+)*+"  # lines under the first
_RULE = r"""(?P<mark>[-=~^"'`\#*+:._])(?P=mark){2,}+[ ]*+$"""
_ITEM = r"(?:[-*+•]|\(?(?:\d{1,3}|\#|[a-z])[.)])[ ]++"
_SENTENCE = re.compile(r"\s*+(?:[A-Z][a-z]*+(?:,?\s++(?:[a-z]++|``\S++)){3}|\.\. version)")
_WITHIN_TICKS = r"(?:[^`<\n]|\n(?![ \t]*+\n)){1,300}+"
_TITLE_AND_TARGET = rf"(?P<inner>{_WITHIN_TICKS}) (?<=\s)<[^`]{{1,500}}+`"
_DOTS = r"[ \t]*+ \.\.[ ]++"
_FIELDS_OF_CODE = "r?type|vartype|meta|class|name|widths|header-rows|align"
_CELL = re.compile(r"[^|\s](?:[^|\s]|\s(?=[^|\s]))*+")


def _named(found: Found) -> None:
    """A link whose words are also the name of its target."""
    words = found.text[slice(*found.inner)]
    if " " in words and re.fullmatch(r"[\w\s,'’-]+", words):
        found.sheet.lock(*found.inner)
        found.sheet.mark(found.start, found.end, "link")
    else:
        address(found)


def _literal_block(found: Found) -> int:
    """After "::", what is indented more than the paragraph, or is quoted, is code."""
    text, start = found.text, found.start
    if text[start - 1 : start].strip():
        found.sheet.keep(start, start + 1)
    line = text[text.rfind("\n", 0, start) + 1 : start + 1]
    lead = re.match(rf"[ \t]*+(?:{_ITEM})?", line)
    indent = len(lead[0].expandtabs()) if lead else 0
    end = end_of(rf"(?=\n[ ]{{0,{indent}}}\S)", text, found.end)
    if not text[found.end : end].strip() and re.compile(r"\s*+[>$%|]").match(text, end):
        end = end_of(rf"(?={BLANK_LINE})", text, end + 1)
    found.sheet.skip(found.end, end)
    return end


def _explicit(found: Found) -> None:
    """A link's target, a substitution, or a directive that is not known to hold prose."""
    text, sheet = found.text, found.sheet
    body = found.start + end_of(BLANK_LINE, text[found.start : found.end], 0)
    name = text[found.start : body].partition("::")[0]
    if not re.search(_CODE_FOLLOWS, name) and _SENTENCE.match(text, body, found.end):
        sheet.within(text, [(body, found.end)], found.syntax.read)
    else:
        sheet.skip(found.start, found.end)


def _table(found: Found) -> None:
    """Each line of each cell is read apart. Lone words in the first column are mostly names."""
    text, sheet = found.text, found.sheet
    sheet.close()
    for line in re.compile(r".*[^-=+| \n].*").finditer(text, found.start, found.end):
        for column, cell in enumerate(_CELL.finditer(text, *line.span())):
            if column or " " in cell[0] or cell[0].istitle():
                found.syntax.read_span(text, *cell.span(), sheet)
                sheet.close()


LINE_RULES: list[Rule] = [
    (part, rf"{_DOTS} (?:{_WORDS_FOLLOW})[ ]?:: (?:[ ]*+${_OPTIONS})?"),
    (part, rf"{_DOTS} (?:{_VERSION_FOLLOWS}):: (?:[ ]++\S++)? (?:[ ]\d\S*+)?"),
    (  # with any more signatures, and its options
        skip("markup"),
        rf"{_DOTS} (?:{_NAME_FOLLOWS})::.*+ (?:\n[ ]++(?:[\w.]++\(|:[\w-]++:(?!`)).*+)*+",
    ),
    (part, rf"{_DOTS} \[[^\]\s]++\]"),  # a footnote
    (
        _explicit,
        rf"(?P<indent>[ \t]*+) (?:{_ITEM})? \.\.[ ]++ (?:[_|]|(?!cspell)[\w:.+-]+?::).*+ {_DEEPER}",
    ),
    (skip("comment"), rf"(?P<indent>[ \t]*+) \.\. (?:[ ]*+$(?=\n[ ]*+\n) | (?!\S).*+ {_DEEPER})"),
    (skip("code"), rf"[ \t]*+ (?:>>>|\$[ ]|__[ ]) .*+ {MORE_LINES}"),  # a session, or a target
    (_table, r"[ \t]*+ \+-[-+]++[ ]*+$ (?:\n[ \t]*+[+|].*+)*+"),
    (_table, rf"[ \t]*+ ==++(?:[ ]++=++)++[ ]*+$ {MORE_LINES}"),
    (part, rf"[ \t]*+ {_RULE}"),
    (apart("heading"), rf"[ \t]*+ (?P<inner>\S.*+) \n[ \t]*+ {_RULE}"),
    (skip("markup"), rf"[ \t]*+ :(?:{_FIELDS_OF_CODE})\b[^:`\n]*+:(?!`).*+"),
    (part, r"[ \t]*+ :[^:`\n]{1,80}+:(?!\S)"),  # :param name:
    (part, rf"[ \t]*+ (?:{_ITEM}|\|[ ])++"),
    (part, r"[ \t]*+ --?\w\S*+ (?:[ ]\S++){0,3}+ (?=[ ]{2}|$)"),  # -o FILE, in a list of options
]
INLINE_RULES: list[Rule] = [
    (_literal_block, r"::[ ]*+ (?=\n[ \t]*+(?:\n|\Z))"),
    (code, rf"`` {IN_PARAGRAPH}{{1,300}}? ``++"),
    (styled("link"), rf":(?:ref|doc|term|any):` {_TITLE_AND_TARGET}"),
    (styled("emphasis"), rf":(?:dfn|emphasis|strong):` (?P<inner>{_WITHIN_TICKS}) `"),
    (code, r"(?<!\w) :[\w:.+-]{1,40}:` [^`]{1,300}+ `"),  # any other role
    (styled("link"), rf"` {_TITLE_AND_TARGET} __?"),
    (_named, rf"(?<!\w) ` (?P<inner>{_WITHIN_TICKS}) `__?"),
    (code, r"(?<!\w) `(?:[^`\n]|\n(?![ \t]*+\n)){1,300}+` (?::[\w:]{1,40}:|__?)?"),
    (drop, r"\[(?:\d++|\#[\w-]*+|\*)\]_ | \\[ ]"),  # a footnote's mark, or an escaped space
    (code, r"\[[\w.-]++\]_ | \|[^\s|][^|\n]{0,80}+\|_{0,2}"),  # a citation, or a |substitution|
    (styled("strong"), between("**")),
    (styled("emphasis"), between("*")),
    (drop, r"\\(?=[*`|_])"),
    (address, r"(?<=[^\W_]) __? (?!\w)"),  # Python_, whose word becomes part of the stand-in
]


class Rst(Ruled):
    landmarks = re.compile(rf"(?P<cut>{BLANK_LINE}(?=[\w.*`:=#-]))")
    at_line_start, anywhere, first_characters = LINE_RULES, INLINE_RULES, r":`\[|*_\\"
