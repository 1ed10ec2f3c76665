"""LaTeX. Nothing is expanded: a macro is known by name, or judged by the look of its argument."""

import re
import unicodedata

from lm.text.chunks import SOFT_HYPHEN
from lm.text.markup.rules import (
    IN_PARAGRAPH,
    Found,
    Ruled,
    code,
    drop,
    part,
    put,
    remark,
    skip,
)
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
_UNSEEN = r"label|index|[vh]space|color|nocite"
_DECLARATIONS = (
    r"noindent|centering|protect|relax|xspace|hfill|footnotemark"
    r"|em|it|bf|sc|sl|rm|sf|[a-z]+(?:shape|series|size)|tiny|small|[lL]arge|LARGE|[hH]uge"
)
_SETTINGS = (
    r"(?:new(?!line)|renew|provide|Declare|New|Renew|Require|Provides|set|addto|use|define)[a-zA-Z]+"
    r"|[a-z]+(?:setup|style|set|rule|skip)|documentclass|input|include[a-z]*|lstinputlisting"
    r"|bibliography|addbibresource|bibitem|author|address|affiliation|institute|date|email"
    r"|graphicspath|par|[ch]line|maketitle|tableofcontents|clearpage|begin|end|item"
)
_NAMES = (
    r"[a-zA-Z]*?(?:[cC]ite[a-zA-Z]*|ref|[gG]ls[a-z]*)|ac[slfp]*|path|texttt|code|mintinline"
    r"|lstinline|SI|si|num|qty|unit|ensuremath"
)
_ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306",
    ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323",
    "c": "\u0327", "k": "\u0328",
}  # fmt: skip
_LETTERS = {
    "ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "o": "ø", "O": "Ø", "aa": "å", "AA": "Å",
    "l": "ł", "L": "Ł", "i": "ı",
}  # fmt: skip
_ACCENT = r"""\\(?:[`'^~=."][ ]?|[urHvdck](?:[ ]|(?=\{)))"""
_OR_PARAGRAPH_END = rf"|(?={BLANK_LINE})|\Z"  # where mathematics ends that is never closed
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


def _escaped(found: Found) -> None:
    found.sheet.put(found.start, found.end, found.text[found.end - 1])


def _macro(names: str) -> str:
    return rf"\\(?:{names})(?![a-zA-Z@])\*?"


def _environment(names: str, character: str, or_else: str) -> str:
    opening = rf"\\begin\{{(?P<name>(?:{names})\*?)\}}"
    return rf"{opening} {character}*? (?:\\end\{{(?P=name)\}}{or_else})"


class Latex(Ruled):
    landmarks = re.compile(
        rf"(?P<cut>{BLANK_LINE}(?=[ \t]*+\S))|\\[\\%]|%.*|\\begin\{{(?P<name>(?:{_VERBATIM})\*?)\}}"
    )
    first_characters = r"\\%${}~&`'\-"
    anywhere = (
        (remark, r"%.*+ (?:\n(?![ \t]*+\n))?"),
        (skip("code"), _environment(_VERBATIM, "(?s:.)", r"|\Z")),
        (code, _environment(_MATHS, IN_PARAGRAPH, _OR_PARAGRAPH_END)),
        (code, rf"(?:\$\$|\\[(\[]) {IN_PARAGRAPH}*? (?:\$\$|(?<!\\)\\[)\]]{_OR_PARAGRAPH_END})"),
        (code, r"\$ (?:[^$\\\n]++|\\(?s:.)|\n(?![ \t]*+\n))*+ \$?"),
        (code, r"\\(?:verb\*?|lstinline) (?P<mark>[^\sa-zA-Z{\[]) .*? (?:(?P=mark)|$)"),
        (code, r"\\url\{[^{}\s]*+\}? | \{\\tt(?:family)?\b[^{}]*+\}?"),
        (drop, r"\\href\{[^{}\s]*+\}?"),
        (_accent, rf"{_ACCENT} \{{? \\?(?P<inner>[a-zA-Z]) (?:\{{?\}}|(?<=\\[ij])[ ])?"),
        (_letter, rf"\\(?P<inner>{'|'.join(_LETTERS)})(?![a-zA-Z]) [ ]?"),
        (put("…"), _macro("l?dots")),
        (_setting, r"\\(?:[gex]?def|(?:re)?newcommand\*?) \s*+\\[a-zA-Z@]++ [\#\d]*+ | \\let\b.*+"),
        (_setting, _macro(_SETTINGS)),
        (_heading, _macro(_HEADINGS)),
        (_options, _macro(f"{_STYLES}|hyperref")),
        (_first_is_code, _macro(_FIRST_IS_CODE)),
        (drop, _macro(_DECLARATIONS)),
        (_unseen, _macro(_UNSEEN)),
        (_name, _macro(_NAMES)),
        (_unknown, _macro("[a-zA-Z@]++")),
        (put(SOFT_HYPHEN), r"\\-"),
        (put(" "), r"~ | \\[ ,;:\n] | \\\\\*?(?:\[[^\]\n]{0,20}+\])? | \}\{(?!\})"),
        (_escaped, r"\\[\#_&%$]"),
        (put('"'), "``|''"),
        (put("—"), "---"),
        (part, "&"),
        (drop, r"\\. | [{}`]"),
    )

    def past(self, opener: re.Match[str], block_start: int) -> int:
        if not opener["name"]:
            return opener.end()
        return end_of(re.escape(f"\\end{{{opener['name']}}}"), opener.string, opener.end())
