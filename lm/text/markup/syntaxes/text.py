"""Plain text. People mark code in it as they would elsewhere, so it is read as lax Markdown."""

import re

from lm.text.markup.sheet import Sheet
from lm.text.markup.syntax import BLANK_LINE, Syntax, end_of
from lm.text.markup.syntaxes.markdown import FENCE, ITEM, RAW_HTML, Markdown

# Code as other kinds of markup set it off, each with what ends it.
_BORROWED = (
    r"(?P<org>\#\+(?i:begin_(?:src|example)))|(?P<asciidoc>\[source.*\n----)|(?P<doctest>>>> )"
    r"|(?P<directive>\.\. (?:code|code-block|sourcecode|math)::)"
)
_LITERAL = r"(?P<literal>::(?<!note::)(?<!ning::)(?=[ \r]*\n[ \r]*\n[ \t]))"
_BORROWED_SIGNS = ("::", "#+", ">>>", "[source")
_CLOSERS = {
    "org": r"(?i)\n[ \t]*#\+end_\w+",
    "asciidoc": r"\n----",
    "doctest": rf"(?={BLANK_LINE})",
}
_CODE = re.compile(rf"^[ \t]*+(?:{_BORROWED})|{_LITERAL}", re.MULTILINE)
_CODE_SIGNS = re.compile(r"[={}$<>_\\|]|\w\(| --?\w|[^.!?\"'”’,\s]\s*+\Z")
_ITEM = re.compile(rf"\s*+(?:{ITEM}|• |\(?\w\) )")
_SENTENCE = re.compile(r"\A\s*+[A-Z][a-z']*+[,\s]|(?<!\S)(?:[a-z']++,?\s++){7}")
_FIRST_LINE_INDENT = re.compile(r"\n*+[ \t]++(?=[\w\"“].*+\n {0,3}\w)")
OPENERS = rf"^(?P<indent>[ \t]*+)(?:{FENCE}|{RAW_HTML}|{_BORROWED})|{_LITERAL}"


class Text(Markdown):
    landmarks = re.compile(rf"(?P<cut>{BLANK_LINE}(?=[ \t]*+\S)|\n(?=```))|{OPENERS}", re.MULTILINE)
    indivisible = re.compile(r"</(?!s>)\w")
    # A corpus's markers, and a backtick that opens a `quotation'.
    not_markup = re.compile(
        r"<(?=(?:/?s|unk|UNK|num)>)|`(?<![\w`]`)(?=\w[^`']{0,300}+'[^`]{0,300}+(?:(?<=[\s(])`|(?!`)))"
    )

    def past(self, opener: re.Match[str], block_start: int) -> int:
        if opener["fence"] or opener["raw"]:
            return super().past(opener, block_start)
        return _code_end(opener, block_start)

    def read(self, text: str, sheet: Sheet) -> None:
        done = 0
        if not text.startswith("```") and any(sign in text for sign in _BORROWED_SIGNS):
            while opener := _CODE.search(text, done):
                start = opener.start() + bool(opener["literal"])  # one colon is the sentence's
                sheet.within(text, [(done, start)], super().read)
                sheet.skip(start, done := _code_end(opener))
        if done:
            sheet.within(text, [(done, len(text))], super().read)
        elif indent := _FIRST_LINE_INDENT.match(text):
            sheet.within(text, [(indent.end(), len(text))], super().read)
        else:
            super().read(text, sheet)

    def indented_is_prose(self, text: str, start: int, end: int) -> bool:
        lines = text[start:end]
        if lines.startswith(("```", "~~~")) or _ITEM.match(lines):
            return True  # to be read again without its indent
        sign = _CODE_SIGNS.search(lines)
        return not sign or (sign.end() == len(lines) and bool(_SENTENCE.search(lines)))


class Data(Syntax):
    """Data and build files have no prose."""

    def block_end(self, source: str, start: int) -> int:
        return len(source)

    def read(self, text: str, sheet: Sheet) -> None:
        sheet.skip(0, len(text))


def _code_end(opener: re.Match[str], block_start: int = 0) -> int:
    source, name = opener.string, opener.lastgroup or ""
    if name in _CLOSERS:
        return end_of(_CLOSERS[name], source, opener.end())
    first = source.rfind("\n", 0, opener.start()) + 1
    line = source[max(first, block_start) : opener.end()][:80]
    indent = len(line) - len(line.lstrip(" \t"))
    return end_of(rf"(?=\n(?:[ \t\r]*+\n)?[ \t]{{0,{indent}}}\S)", source, opener.end())
