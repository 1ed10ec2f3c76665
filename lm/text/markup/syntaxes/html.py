"""HTML, by way of the standard library's parser."""

import re
from html import unescape
from html.parser import HTMLParser
from itertools import accumulate

from lm.text.chunks import STAND_IN
from lm.text.markup.sheet import GAP, MASK, Sheet
from lm.text.markup.syntax import Syntax, end_of

CODE = {"code", "kbd", "math", "samp", "tt", "var"}
HIDDEN = {"pre", "rp", "rt", "script", "style", "svg", "textarea", "xmp"}
INLINE = {
    "a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font",
    "i", "ins", "mark", "nobr", "q", "ruby", "s", "small", "span", "strike", "strong", "time", "u",
    "wbr",
}  # fmt: skip
SPACING = {"br", "img", "input", "sub", "sup"}  # they part words, but not sentences
_ROLES = {"a": "link", "b": "strong", "strong": "strong", "em": "emphasis", "i": "emphasis"}
_ROLES |= {f"h{level}": "heading" for level in range(1, 7)}

_ATTRIBUTE = re.compile(r"""\s([^\s=<>"']++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_TEMPLATE = re.compile(r"\{\{[^{}]{0,1000}+\}\}|\{%[^{}]{0,1000}+\}|\{#[^{}]{0,1000}+\}|<%[^%]*+%>")
# A "<" and what follows, up to where the tag closes or, if it is half typed, to its line's end.
_VALUE = "|".join(rf"=\s*+{quote}[^{quote}]{{0,2000}}+{quote}(?=[\s/>])" for quote in "\"'")
_TAG = re.compile(
    r"(?s:<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z))"
    rf"|<[a-zA-Z/!](?!\[)(?:[^<>=]|{_VALUE}|=)*+>"
    r"|(?P<open><(?:[a-zA-Z/!][^<\n]*+)?)"
)
_NOT_VERBATIM = re.compile(rf"&#?\w{{1,32}};|{MASK}+|{GAP}+|\s\s+|\n")


class Html(Syntax):
    landmarks = re.compile(
        r"(?P<cut>(?=<(?:p|li|div|tr|dt|h[1-6])[\s>]))"
        rf"|<(?P<element>{'|'.join(sorted(HIDDEN))})(?=[\s>])(?![^<>]{{0,300}}/>)|<!--|<\?",
        re.IGNORECASE,
    )

    def past(self, opener: re.Match[str], block_start: int) -> int:
        closer = {"<!--": "-->", "<?": r"\?>"}.get(opener[0]) or rf"(?i)</{opener['element']}"
        return end_of(closer, opener.string, opener.end())

    def read(self, text: str, sheet: Sheet) -> None:
        def masked(tag: re.Match[str]) -> str:
            if tag[0].startswith("<!--"):
                sheet.mark(*tag.span(), "comment")
                return GAP * len(tag[0])
            if not (tag[0].startswith("<?") or len(tag["open"] or "") > 1):
                return " " if tag["open"] else tag[0]
            return MASK * len(tag[0])

        # The parser gets whole tags only: some versions take quadratic time over the others.
        page = _TEMPLATE.sub(lambda template: MASK * len(template[0]), text)
        parser = _Parser(_TAG.sub(masked, page), sheet)
        parser.feed(parser.page.replace("&", " "))
        parser.close()


def read_attributes(text: str, start: int, end: int, sheet: Sheet) -> None:
    """Of a tag's attributes, those that a reader is shown are prose."""
    for attribute in _ATTRIBUTE.finditer(text, start, end):
        if attribute[1].lower() in ("alt", "title", "aria-label", "placeholder"):
            sheet.close()
            _read_text(text, *attribute.span(attribute.lastindex or 0), sheet)
            sheet.close()


def _read_text(text: str, start: int, end: int, sheet: Sheet) -> None:
    for match in _NOT_VERBATIM.finditer(text, start, end):
        sheet.keep(start, match.start())
        if match[0].isspace():  # however it is laid out, it is one space
            sheet.put(*match.span(), " ")
        elif match[0][0] != GAP:
            character = unescape(match[0])
            sheet.put(*match.span(), STAND_IN if character == match[0] else character)
        start = match.end()
    sheet.keep(start, end)


class _Parser(HTMLParser):
    def __init__(self, page: str, sheet: Sheet) -> None:
        super().__init__(convert_charrefs=False)
        self.page, self._sheet = page, sheet
        self._lines = [0, *accumulate(len(line) + 1 for line in page.split("\n"))]
        self._opened: dict[str, int] = {}  # where each element that has a role began
        self._hidden_by, self._hidden_from = "", 0

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._offset()
        end = start + len(self.get_starttag_text() or "")
        if self._hidden_by:
            return
        if tag in CODE or tag in HIDDEN:
            self._hidden_by, self._hidden_from = tag, start
            return
        self._opened[tag] = start
        self._part(tag, start)
        if attrs:
            read_attributes(self.page, start, end, self._sheet)

    def handle_endtag(self, tag: str) -> None:
        start = self._offset()
        end = self.page.find(">", start) + 1
        if tag == self._hidden_by or (self._hidden_by in CODE and tag in ("p", "li", "td")):
            self._reveal(end)
        if not self._hidden_by and tag not in CODE:
            self._part(tag, start)
            if tag in _ROLES and tag in self._opened:
                self._sheet.mark(self._opened.pop(tag), end, _ROLES[tag])

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            start = self._offset()
            _read_text(self.page, start, start + len(data), self._sheet)

    def close(self) -> None:
        super().close()
        if self._hidden_by:
            self._reveal(len(self.page))

    def _part(self, tag: str, at: int) -> None:
        if tag in SPACING:
            self._sheet.put(at, at + 1, " ")
        elif tag not in INLINE and tag not in ("rp", "rt"):
            self._sheet.close()

    def _reveal(self, end: int) -> None:
        if self._hidden_by in CODE:
            self._sheet.stand_in(self._hidden_from, end)
        else:
            self._sheet.mark(self._hidden_from, end, "code")
        self._hidden_by = ""
