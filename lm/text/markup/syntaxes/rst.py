"""reStructuredText, with Sphinx's directives and roles."""

import re

from lm.text.markup import rules
from lm.text.markup.rules import IN_PARAGRAPH, Found, Ruled, between
from lm.text.markup.syntax import BLANK_LINE, end_of

# Directives whose bodies are prose. An unknown one's counts as code, which is the safer mistake.
_WORDS_FOLLOW = (
    "admonition|attention|card|caution|centered|danger|dropdown|epigraph|error|grid-item-card"
    "|highlights|hint|impl-detail|important|list-table|note|pull-quote|rubric|seealso|sidebar"
    "|table|tip|todo|topic|warning"
)
_VERSION_FOLLOWS = r"version-?(?:added|changed|removed)|deprecated(?:-removed)?"
_NAME_FOLLOWS = (
    r"(?:\w++:)?(?:auto)?(?:attribute|class|(?:class|static)?method|cmdoption|confval|data|decorator"
    r"|describe|envvar|exception|function|macro|member|module|option|property|struct|type|var)"
    r"|compound|container|figure|glossary|grid(?:-item)?|hlist|ifconfig|(?:group-)?tab(?:s|-set|-item)?"
    r"|only|setting"
)
_OPTIONS = r"(?:\n[ \t]++:[\w-]++:(?!`).*+)*+"
_DEEPER = r"(?:(?:\n[ \t]*+(?=\n))*+\n(?P=indent)[ \t]++\S.*+)*+"  # lines under the first
_RULE = r"""(?P<mark>[-=~^"'`\#*+:._])(?P=mark){2,}+[ ]*+$"""
_ITEM = r"(?:[-*+•]|\(?(?:\d{1,3}|\#|[a-z])[.)])[ ]++"
_WITHIN_TICKS = r"(?:[^`<\n]|\n(?![ \t]*+\n)){1,300}+"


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


def _table(found: Found) -> None:
    """Each cell is read down its own lines, between the columns of the top border."""
    text, sheet = found.text, found.sheet
    lines = [line.span() for line in re.compile(".+").finditer(text, found.start, found.end)]
    top = text[slice(*lines[0])]
    columns = [column.span() for column in re.finditer("-+|=+", top)]
    for start, end in lines:
        if re.compile(r"[-=+| ]*$").match(text, start, end):
            continue
        for cell in re.compile(r"[^|\s](?:[^|\s]|\s(?=[^|\s]))*+").finditer(text, start, end):
            first, last = cell.span()
            sheet.close()
            if first - start > columns[0][1] or " " in cell[0] or cell[0].istitle():
                found.syntax.read_span(text, first, last, sheet)
    sheet.close()


LINE_RULES: list[rules.Rule] = [
    (rules.part, rf"[ \t]*+ \.\.[ ]++ (?:{_WORDS_FOLLOW})[ ]?:: (?:[ ]*+${_OPTIONS})?"),
    (rules.part, rf"[ \t]*+ \.\.[ ]++ (?:{_VERSION_FOLLOWS}):: (?:[ ]++\S++)? (?:[ ]\d\S*+)?"),
    (rules.skip("markup"), rf"(?P<indent>[ \t]*+) \.\.[ ]++ (?:{_NAME_FOLLOWS})::.*+ (?:\n(?P=indent)[ ]++(?:[\w.]++\(|:[\w-]++:(?!`)).*+)*+"),
    (rules.part, r"[ \t]*+ \.\.[ ]++ \[[^\]\s]++\]"),
    (rules.skip("code"), rf"(?P<indent>[ \t]*+) (?:{_ITEM})?\.\.[ ]++ (?:_|\||(?!(?:foretype|cspell))[\w:.+-]+?::) .*+ {_DEEPER}"),
    (rules.skip("comment"), rf"(?P<indent>[ \t]*+) \.\. (?:[ ]*+$(?=\n[ ]*+\n) | (?!\S).*+ {_DEEPER})"),
    (rules.skip("code"), r"[ \t]*+ (?:>>>|\$[ ]|__[ ]) .*+ (?:\n[ \t]*+\S.*+)*+"),
    (_table, r"[ \t]*+ \+-[-+]++[ ]*+$ (?:\n[ \t]*+[+|].*+)*+"),
    (_table, r"[ \t]*+ ==++(?:[ ]++=++)++[ ]*+$ (?:\n[ \t]*+\S.*+)*+"),
    (rules.part, rf"[ \t]*+ {_RULE}"),
    (rules.apart("heading"), rf"[ \t]*+ (?P<inner>\S.*+) \n[ \t]*+ {_RULE}"),
    (rules.skip("markup"), r"[ \t]*+ :(?:r?type|vartype|meta|class|name|widths|header-rows|align)\b[^:`\n]*+:(?!`).*+"),
    (rules.part, r"[ \t]*+ :[^:`\n]{1,80}+:(?!\S)"),
    (rules.part, rf"[ \t]*+ (?:{_ITEM}|\|[ ])++"),
    (rules.part, r"[ \t]*+ --?\w\S*+ (?:[ ]\S++){0,3}+ (?=[ ]{2}|$)"),
]  # fmt: skip
INLINE_RULES: list[rules.Rule] = [
    (_literal_block, r"::[ ]*+ (?=\n[ \t]*+(?:\n|\Z))"),
    (rules.code, rf"`` {IN_PARAGRAPH}{{1,300}}? ``++"),
    (rules.styled("link"), rf":(?:ref|doc|term|any):` (?P<inner>{_WITHIN_TICKS}) (?<=\s)<[^`]{{1,300}}+`"),
    (rules.styled("emphasis"), rf":(?:dfn|emphasis|strong):` (?P<inner>{_WITHIN_TICKS}) `"),
    (rules.code, r"(?<!\w) :[\w:.+-]{1,40}:` [^`]{1,300}+ `"),
    (rules.styled("link"), rf"` (?P<inner>{_WITHIN_TICKS}) (?<=\s)<[^`]{{1,500}}+ `__?"),
    (rules.named, rf"(?<!\w) ` (?P<inner>{_WITHIN_TICKS}) `__?"),
    (rules.code, r"(?<!\w) `(?:[^`\n]|\n(?![ \t]*+\n)){1,300}+` (?::[\w:]{1,40}:|__?)?"),
    (rules.drop, r"\[(?:\d++|\#[\w-]*+|\*)\]_ | \\\s"),
    (rules.code, r"\[[\w.-]++\]_ | \|[^\s|][^|\n]{0,80}+\|_{0,2}"),
    (rules.styled("strong"), between("**")),
    (rules.styled("emphasis"), between("*")),
    (rules.drop, r"\\(?=[*`|_])"),
    (rules.address, r"(?<=[^\W_]) __? (?!\w)"),  # as in Python_: the word joins its stand-in
]  # fmt: skip


class Rst(Ruled):
    landmarks = re.compile(rf"(?P<cut>{BLANK_LINE}(?=[\w.*`:=#-]))")
    at_line_start, anywhere, first_characters = LINE_RULES, INLINE_RULES, r":`\[|*_\\"
