"""Markdown, by way of pyromark: CommonMark, GitHub's additions, front matter and wiki links."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lm.text.chunks import STAND_IN
from lm.text.markup.sheet import GAP, MASK, Sheet, Span
from lm.text.markup.syntax import BLANK_LINE, Syntax, end_of

ITEM = r"(?:[-*+]|\d{1,2}[.)])[ \t]"
FENCE = r"(?P<fence>```++(?=[^`\n]*+\n)|~~~++(?=[^~\n]*+\n))"
RAW_HTML = r"(?P<raw><!--|<(?i:pre|script|style|textarea)(?=[\s>]))"

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t\r]*\n(?=(?:#.*\n)*+(?:[\w\"'-][\w\"'. -]*+[:=]|\[))"
    r"(?s:.*?)(?:\n(?P<closer>\1|\.\.\.)[ \t\r]*(?=\n|\Z)|\Z)"
)
_FENCED = re.compile(rf"(?P<indent>){FENCE}")
_ITEM = re.compile(rf"\s*+{ITEM}")
# A block that holds none of these is one paragraph, as it stands.
_SIGN = re.compile(r"[`*_\[<&\\$|~{]|\n[ \t]*+[-+\d:#>=!?(\n]|:\w")
_PLAIN_START = re.compile(r"( *+)(?!import |export )(?:[^\W\d]|[\"“])")
# What site generators add to Markdown, and what is only half typed.
_DROPPED = (
    r"^[ \t]*+(?::::+(?: ?[\w{].*| *$)|(?:!!!|\?\?\?\+?) [\w-]+)",  # around an admonition
    r"^(?:\([\w-]+\)= *$|\[TOC\]|import .* from ['\"].*|export (?:const|default) .*)",
    r"\[\^[^\s\[\]]++\](?!:)",  # a footnote's mark
    r"\{(?:[:#.][^{}\n]{0,200}+\}|[\w:-]++\}(?=`))",  # attributes, or MyST's role
)
_CODE = (
    r"\{[{%][^{}]{1,1000}+\}\}?",
    r"\\\(.{1,300}?\\\)|\\\[(?=[^\[\]]{0,200}?[\\^_=][^\]])[^\[\]]*\\\]",
    r"<[a-zA-Z][\w-]*+ [\w-]++=[^<>\n]*+$(?![^<>]{0,500}>)",  # a tag that is not closed
    r"(?<![\w:]):[a-z][\w+-]*+:(?![\w`:])",  # :emoji:
    r":[\w:-]{1,40}:`[^`]{1,300}+`",
)
_ADDITIONS = re.compile(
    rf"(?:^|(?=[\[{{\\<:]))(?:{'|'.join(_DROPPED)}|(?P<code>{'|'.join(_CODE)}))", re.MULTILINE
)
_MASKED = re.compile(f"{MASK}+|{GAP}+")
_ROLES = {
    "Emphasis": "emphasis", "Strong": "strong", "Link": "link", "Image": "link",
    "Heading": "heading", "BlockQuote": "quote",
}  # fmt: skip
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link"}


class Markdown(Syntax):
    landmarks = re.compile(
        rf"(?P<cut>{BLANK_LINE}(?=\S)|\n(?={ITEM}|#{{1,6}} |```))"
        rf"|^(?P<indent> {{0,3}})(?:{FENCE}|{RAW_HTML}|(?P<maths>\$\$)(?=[ \r]*\n))",
        re.MULTILINE,
    )
    indivisible = re.compile(r"\n[ \t]|<\w")
    not_markup = re.compile(r"<(?=(?:unk|UNK|num)>)")  # characters that the parser is not shown

    def block_end(self, source: str, start: int) -> int:
        front = _FRONT_MATTER.match(source) if start == 0 else None
        return super().block_end(source, front.end() if front else start)

    def past(self, opener: re.Match[str], block_start: int) -> int:
        source = opener.string
        if opener["indent"] and _ITEM.match(source, block_start):
            return opener.end()  # it ends with its item, if not before
        if opener["fence"]:
            return _fence_end(opener)
        if raw := opener["raw"]:
            closer = "-->" if raw == "<!--" else f"(?i)</{raw[1:]}>"
        else:
            closer = rf"\$\$|(?={BLANK_LINE})"
        return end_of(closer, source, opener.end())

    def read(self, text: str, sheet: Sheet) -> None:
        front = _FRONT_MATTER.match(text) if sheet.first else None
        if front and front["closer"]:
            sheet.skip(front.start(1), front.end(), "header")
            sheet.within(text, [(front.end(), len(text))], self.read)
        elif fence := _FENCED.match(text):  # one just opened may hold all the rest of a document
            sheet.skip(0, end := _fence_end(fence))
            if text[end:].strip():
                sheet.within(text, [(end, len(text))], self.read)
        elif self._is_plain(body := text.rstrip()):
            sheet.apart(len(body) - len(body.lstrip()), len(body))
        else:
            _Walk(self, text, sheet).run()

    def _is_plain(self, text: str) -> bool:
        start = _PLAIN_START.match(text)
        if not start or _SIGN.search(text):
            return False
        return len(start[1]) < 4 or self.indented_is_prose(text, 0, len(text))

    def indented_is_prose(self, text: str, start: int, end: int) -> bool:
        """Whether what CommonMark takes for code is not: the body of an admonition or a tab."""
        return text.lstrip().startswith(("!!! ", "??? ", "???+ ", '=== "'))


def _fence_end(opener: re.Match[str]) -> int:
    fence, indent = opener["fence"], len(opener["indent"]) + 3
    closer = rf"\n[ \t]{{0,{indent}}}{fence[:99]}{fence[0]}*+(?=[ \t\r]*+(?:\n|\Z))"
    return end_of(closer, opener.string, opener.end())


@cache
def _parser() -> Any:
    from pyromark import Markdown, Options

    options = Options(0)
    for name in "FOOTNOTES GFM MATH STRIKETHROUGH TABLES TASKLISTS WIKILINKS".split():  # noqa: SIM905
        options |= Options[f"ENABLE_{name}"]
    # A label is defined in some other block, if at all, so every one counts as defined.
    return Markdown(options=options, broken_link_callback=lambda link: ("", ""))


def _masked(addition: re.Match[str]) -> str:
    return re.sub(".", MASK, addition[0]) if addition["code"] else re.sub(r"\S", GAP, addition[0])


def _in_ascii(text: str) -> str:
    """With a letter for a letter and a mark for a mark, so that its bytes count characters."""
    return re.sub(r"[^\x01-\x7f]", lambda match: "x" if match[0].isalnum() else ",", text)


class _Walk:
    """One pass over the parser's events."""

    def __init__(self, syntax: Markdown, text: str, sheet: Sheet) -> None:
        self._syntax, self._text, self._sheet = syntax, text, sheet
        self._page = _ADDITIONS.sub(_masked, _in_ascii(syntax.not_markup.sub(",", text)))
        self._events: Iterator[Any] = _parser().events_with_range(self._page)
        self._hidden_until = 0
        self._is_masked = MASK in self._page or GAP in self._page

    def run(self) -> None:
        sheet = self._sheet
        for event, span in self._events:
            start, end = span["start"], span["end"]
            name, value = _named(event)
            if end <= self._hidden_until:
                continue
            if name == "Text":
                self._words(start, end, value)
            elif name == "SoftBreak":
                sheet.keep(end - 1, end)
            elif name == "Start":
                self._start(*_named(value), start, end)
            elif name == "End":
                if _named(value)[0] not in _INLINE:
                    sheet.close()
            elif name in ("Code", "InlineMath", "DisplayMath"):
                sheet.stand_in(start, end)
            elif name == "HardBreak":
                sheet.put(start, end, "\n")
            elif name == "InlineHtml":
                self._tag(start, end)

    def _words(self, start: int, end: int, words: str) -> None:
        if self._page[start : start + 1] == "&" and words != self._page[start:end]:
            self._sheet.put(start, end, words)
            return
        for mask in _MASKED.finditer(self._page, start, end) if self._is_masked else ():
            self._sheet.keep(start, mask.start())
            if mask[0][0] == MASK:
                self._sheet.stand_in(*mask.span())
            start = mask.end()
        self._sheet.keep(start, end)

    def _start(self, name: str, details: Any, start: int, end: int) -> None:
        sheet = self._sheet
        if name not in _INLINE:
            sheet.close()
        if name in _ROLES:
            sheet.mark(start, end, _ROLES[name])
        if name in ("Link", "Image"):
            self._link(*_named(details["link_type"]), start, end)
        elif name == "HtmlBlock":
            from lm.text.markup.syntaxes.html import Html

            sheet.within(self._text, self._lines(), Html().read)
        elif name == "CodeBlock":
            lines = self._lines()
            if details == "Indented" and self._syntax.indented_is_prose(self._text, start, end):
                sheet.within(self._text, lines, self._syntax.read)
            else:
                sheet.skip(start, end)

    def _lines(self) -> list[Span]:
        """Those of the block that has just begun, less the marks of its lists and quotations."""
        lines = []
        for event, span in self._events:
            if "End" in event:
                break
            lines.append((span["start"], span["end"]))
        return lines

    def _link(self, form: str, details: Any, start: int, end: int) -> None:
        """Hide a link whose words are also its address, which a fix would break."""
        text, sheet = self._text, self._sheet
        label = text[start:end].removesuffix("[]")[1:-1]
        if label.strip("*_!").lower() == "sic":
            return  # the checker must see it
        if form.startswith(("Shortcut", "Collapsed")):
            in_word = text[end : end + 1].isalpha()  # as in [w]hether
            if re.fullmatch(r"[\w ,.;'’?!-]+", label) and (" " in label or in_word):
                sheet.lock(start + 1, start + 1 + len(label))
            else:
                sheet.stand_in(start, end, "link")
        elif form in ("Autolink", "Email") or (form == "WikiLink" and not details["has_pothole"]):
            sheet.stand_in(start, end, "link")
        else:
            return
        self._hidden_until = end

    def _tag(self, start: int, end: int) -> None:
        from lm.text.markup.syntaxes import html

        text, sheet = self._text, self._sheet
        tag = re.compile(r"<(/?)([\w-]*)").match(text, start)
        closes, name = (tag[1], tag[2].lower()) if tag else ("", "")
        if not name:
            sheet.mark(start, end, "comment")
        elif name in html.CODE or name in html.HIDDEN:
            closer = -1 if closes else text.find(f"</{tag and tag[2]}>", end, end + 2000)
            self._hidden_until = end if closer < 0 else min(closer + len(name) + 3, len(text))
            sheet.stand_in(start, self._hidden_until)
        else:
            if name in html.SPACING:
                sheet.put(start, start + 1, " ")
            elif name not in html.INLINE:  # as often a placeholder, like <file>, as an element
                sheet.put(start, start + 1, STAND_IN)
            html.read_attributes(text, start, end, sheet)


def _named(item: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dictionary from one name to its details."""
    return (item, None) if isinstance(item, str) else next(iter(item.items()))
