"""LaTeX. Nothing is expanded: a macro is known by name, or judged by the look of its argument."""

import re
import unicodedata

from lm.text.chunks import SOFT_HYPHEN
from lm.text.markup import rules
from lm.text.markup.rules import IN_PARAGRAPH, Found, Ruled
from lm.text.markup.syntax import BLANK_LINE, end_of

_VERBATIM = (
    r"[BL]?[vV]erbatim|alltt|algorithmic|axis|comment|filecontents|forest|lstlisting|minted"
    r"|picture|pspicture|thebibliography|tikzcd|tikzpicture|\w*code"
)
_MATHS = (
    r"(?:fl|x)?align(?:at)?|array|cases|displaymath|d?math|eqnarray|equation|gather|multline"
    r"|\w?matrix|prooftree|IEEEeqnarray"
)
# Macros by what becomes of them and their arguments.
_HEADINGS = (
    r"part|chapter|(?:sub)*section|(?:sub)?paragraph|(?:sub|frame)?title|caption|footnote(?:text)?"
    r"|thanks|marginpar|todo"
)
_STYLES = r"emph|text(?:it|bf|sl|sc|sf|rm|up|md|normal)?|underline|uline|[mhf]box|enquote|alert"
_FIRST_IS_CODE = r"href|textcolor|colorbox|hyperlink|foreignlanguage|parbox|raisebox"
_UNSEEN = (
    r"label|index|[vh]space|color|nocite|noindent|centering|protect|relax|xspace|hfill|footnotemark"
    r"|em|it|bf|sc|sl|rm|sf|\w++(?<=shape)|\w++(?<=series)|\w++(?<=size)|tiny|small|[lL]arge|LARGE|[hH]uge"
)
_SETTINGS = (
    r"(?:re)?new(?!line)\w++|provide\w++|(?:Declare|New|Renew|Require|Provides|set|addto|use|define|lst(?!inline))\w++"
    r"|\w++(?:(?<=setup)|(?<=style)|(?<=set))|documentclass|input|include\w*+|bibliography|addbibresource"
    r"|author|address|affiliation|institute|date|email|graphicspath|bibitem|par|[chm]line|\w++(?<=rule)"
    r"|\w++(?<=skip)|maketitle|tableofcontents|clearpage|multicolumn(?=\{\d++\}\{[^{}]*+\}\s)"
)
_NAMES = r"\w*?(?:[cC]ite\w*+|ref|[gG]ls\w*+)|url|path|texttt|code|SI|si|num|qty|unit|ac[slfp]*+|ensuremath|mintinline"
_ACCENTS = dict(zip("`'^~=u.\"rHvdck", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328", strict=True))  # fmt: skip
_LETTERS = {
    "ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "o": "ø", "O": "Ø", "aa": "å", "AA": "Å",
    "l": "ł", "L": "Ł", "i": "ı", "dots": "…", "ldots": "…", "textemdash": "—", "textendash": "–",
}  # fmt: skip
_BRACKET = re.compile(rf"\\.|%.*|[{{}}\[\]]|{BLANK_LINE}")
_ARGUMENT = re.compile(r"\*?(?:%.*\n[ \t]*+)?[{\[]")
_WORDS = re.compile(r"\s*+[^\s=]++\s[^=]*?[a-z]{2}[,.]?\s++[a-z]{2}")


def _group_end(text: str, start: int) -> int:
    """Where the group that opens at `start` closes or, if it is half typed, its paragraph ends."""
    depth, closer = 0, "]" if text[start] == "[" else "}"
    for bracket in _BRACKET.finditer(text, start + 1):
        if (bracket[0] == closer and depth <= 0) or bracket[0].isspace():
            return bracket.start() + (bracket[0] == closer)
        depth += (bracket[0] == "{") - (bracket[0] == "}")
    return len(text)


def _arguments_end(text: str, at: int, only: str = "{[") -> int:
    while (argument := _ARGUMENT.match(text, at)) and argument[0][-1] in only:
        at = _group_end(text, argument.end() - 1)
    return at


def _unseen(found: Found) -> int:
    end = _arguments_end(found.text, found.end)
    found.sheet.mark(found.start, end, "markup")
    return end


def _setting(found: Found) -> int:
    found.sheet.close()
    return _unseen(found)


def _name(found: Found) -> int:
    end = _arguments_end(found.text, found.end)
    found.sheet.stand_in(found.start, end)
    return end


def _options(found: Found) -> int:
    return _arguments_end(found.text, found.end, "[")


def _first_is_code(found: Found) -> int:
    at = _options(found)
    return _group_end(found.text, at) if found.text.startswith("{", at) else at


def _heading(found: Found) -> int:
    text, sheet, start = found.text, found.sheet, _options(found)
    if not text.startswith("{", start):
        return start
    end = _group_end(text, start)
    sheet.close()
    if not text.startswith(("\\foot", "\\todo", "\\caption"), found.start):
        sheet.mark(found.start, end, "heading")
    sheet.within(text, [(start, end)], found.syntax.read)
    return end


def _unknown(found: Found) -> int:
    """It holds a word's place, with its arguments up to the first that reads like a sentence."""
    text, at = found.text, found.end
    while argument := _ARGUMENT.match(text, at):
        start = argument.end() - 1
        if text[start] == "{" and _WORDS.match(re.sub(r"\}.*", "", text[start : start + 80])):
            return start
        at = _group_end(text, start)
    found.sheet.stand_in(found.start, at)
    return at


def _accent(found: Found) -> None:
    mark, letter = found.text[found.start + 1], found.text[found.inner[0]]
    found.sheet.put(found.start, found.end, unicodedata.normalize("NFC", letter + _ACCENTS[mark]))


def _letter(found: Found) -> None:
    found.sheet.put(found.start, found.end, _LETTERS[found.text[slice(*found.inner)]])


def _macro(names: str) -> str:
    return rf"\\(?:{names})(?![a-zA-Z@])\*?"


class Latex(Ruled):
    landmarks = re.compile(
        rf"(?P<cut>{BLANK_LINE}(?=[ \t]*+\S))|\\[\\%]|%.*|\\begin\{{(?P<name>(?:{_VERBATIM})\*?)\}}"
    )
    first_characters = r"\\%${}~&`'\-"
    anywhere = (
        (rules.remark, r"%.*+ (?:\n(?![ \t]*+\n))?"),
        (rules.skip("code"), rf"\\begin\{{(?P<name>(?:{_VERBATIM})\*?)\}} (?s:.*?) (?:\\end\{{(?P=name)\}}|\Z)"),
        (rules.code, rf"\\begin\{{(?P<name>(?:{_MATHS})\*?)\}} {IN_PARAGRAPH}*? (?:\\end\{{(?P=name)\}}|(?={BLANK_LINE})|\Z)"),
        (rules.code, rf"(?:\$\$|\\[(\[]) {IN_PARAGRAPH}*? (?:\$\$|(?<!\\)\\[)\]]|(?={BLANK_LINE})|\Z)"),
        (rules.code, r"\$ (?:[^$\\\n]++|\\(?s:.)|\n(?![ \t]*+\n))*+ \$?"),
        (rules.code, r"\\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}+\])?) (?P<mark>[^\sa-zA-Z{]) .*? (?:(?P=mark)|$)"),
        (rules.code, r"\\url\{[^{}\s]*+\}? | \{\\tt(?:family)?\b[^{}]*+\}?"),
        (rules.drop, r"\\href\{[^{}\s]*+\}?"),
        (_accent, r"""\\(?:[`'^~=."][ ]?|[urHvdck](?:[ ]|(?=\{))) \{? \\?(?P<inner>[a-zA-Z]) (?:\{?\}|(?<=\\[ij])[ ])?"""),
        (_letter, rf"\\(?P<inner>{'|'.join(_LETTERS)})(?![a-zA-Z]) (?:(?<![sh])[ ]|(?<=ss)[ ])?"),
        (_setting, r"\\[gex]?def\s*+\\[a-zA-Z@]++[^{\n]{0,40}+ | \\(?:re)?newcommand\*?\s*+\\[a-zA-Z@]++ | \\let\b.*+"),
        (_setting, _macro(f"begin|end|item|{_SETTINGS}")),
        (_heading, _macro(_HEADINGS)),
        (_options, _macro(f"{_STYLES}|hyperref")),
        (_first_is_code, _macro(_FIRST_IS_CODE)),
        (_unseen, _macro(_UNSEEN)),
        (_name, _macro(_NAMES)),
        (_unknown, _macro("[a-zA-Z@]++")),
        (rules.put(SOFT_HYPHEN), r"\\-"),
        (rules.put(" "), r"~ | \\[ ,;:\n] | \\\\\*?(?:\[[^\]\n]{0,20}+\])?"),
        (rules.styled("markup"), r"\\(?P<inner>[\#_])"),
        (rules.put("&"), r"\\&"),
        (rules.put("%"), r"\\%"),
        (rules.put("$"), r"\\\$"),
        (rules.put('"'), r"``|''"),
        (rules.put("—"), r"---"),
        (rules.part, "&"),
        (rules.put(" "), r"\}\{"),
        (rules.drop, r"\\. | [{}`]"),
    )  # fmt: skip

    def past(self, opener: re.Match[str], block_start: int) -> int:
        if not opener["name"]:
            return opener.end()
        return end_of(re.escape(f"\\end{{{opener['name']}}}"), opener.string, opener.end())
