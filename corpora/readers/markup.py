"""The prose of HTML, and of Markdown by way of HTML."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from corpora.readers import limits

_DROPPED = {
    "button", "footer", "iframe", "math", "nav", "noscript", "object", "pre", "rp", "rt", "script",
    "select", "style", "svg", "template", "textarea", "title",
}  # fmt: skip
_DROPPED_ROLES = {"navigation", "banner", "contentinfo", "search"}
_DROPPED_CLASSES = {"headerlink", "footnote-reference", "footnote-definition-label"}
_CODE = {"code", "kbd", "samp", "tt"}
_BLOCKS = {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4",
    "h5", "h6", "header", "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section",
    "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_SWALLOW_MARKUP = ("iframe", "script", "style", "textarea", "title")  # up to their end tag
_CHUNK = 1 << 16


def html_prose(html: str, name: str = "the page", dropped: Collection[str] = ()) -> str:
    """Paragraphs parted by blank lines. Inline code is kept in backticks.

    Code blocks, scripts and navigation are left out, and so are the elements in `dropped`.
    """
    from lxml import etree

    prose: Any = _Prose(name, _DROPPED.union(dropped))
    parser = etree.HTMLParser(target=prose)
    for start in range(0, len(html) + 1, _CHUNK):
        parser.feed(html[start : start + _CHUNK])
    parser.close()
    return "\n\n".join(prose.paragraphs)


def markdown_prose(markdown: str, name: str = "the document") -> str:
    from pyromark import Options, html

    extensions = (
        Options.ENABLE_FOOTNOTES
        | Options.ENABLE_GFM
        | Options.ENABLE_HEADING_ATTRIBUTES
        | Options.ENABLE_STRIKETHROUGH
        | Options.ENABLE_TABLES
        | Options.ENABLE_TASKLISTS
    )
    front_matter = r"\A\s*(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=](?s:.{0,10000}?)\n\1[ \t]*$"
    body = re.sub(front_matter, "", markdown, flags=re.MULTILINE)
    page = html(body, options=extensions)
    for tag in _SWALLOW_MARKUP:
        if f"</{tag}" not in page:  # then it was only mentioned
            page = page.replace(f"<{tag}", f"&lt;{tag}")
    return html_prose(page, name)


class _Prose:
    """Receives the parser's events, in which every element that starts also ends."""

    def __init__(self, name: str, dropped: set[str]) -> None:
        self.paragraphs: list[str] = []
        self._name = name
        self._dropped = dropped
        self._pieces: list[str] = []
        self._depth = 0
        self._dropped_at = 0  # the depth of the outermost open element of that kind, or 0
        self._code_at = 0
        self._code: list[str] = []
        self._after_break = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.MAX_NESTING:
            raise limits.LimitError(f"{self._name}: markup nested over {limits.MAX_NESTING} deep")
        if self._dropped_at or self._code_at:
            return
        if tag in _BLOCKS or (tag == "br" and self._after_break):
            self.close()
        if tag in self._dropped or (attributes and _is_furniture(tag, attributes)):
            self._dropped_at = self._depth
        elif tag in _CODE:
            self._code_at = self._depth
        elif tag == "br":
            self._pieces.append(" ")
            self._after_break = True

    def end(self, tag: str) -> None:
        if self._depth == self._dropped_at:
            self._dropped_at = 0
        elif self._depth == self._code_at:
            self._code_at = 0
            if code := "".join(self._code).replace("`", "").strip():
                self.data(f"`{code}`")
            self._code.clear()
        elif tag in _BLOCKS and not (self._dropped_at or self._code_at):
            self.close()
        self._depth -= 1

    def data(self, text: str) -> None:
        if not self._dropped_at:
            (self._code if self._code_at else self._pieces).append(text)
            self._after_break = self._after_break and text.isspace()

    def close(self) -> None:
        """End the paragraph."""
        if paragraph := " ".join("".join(self._pieces).split()):
            self.paragraphs.append(paragraph)
        self._pieces.clear()


def _is_furniture(tag: str, attributes: Mapping[str, str]) -> bool:
    """Whether the element is hidden, or is a menu, a footnote mark or a heading's link."""
    classes = (attributes.get("class") or "").split()
    return (
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or attributes.get("role") in _DROPPED_ROLES
        or not _DROPPED_CLASSES.isdisjoint(classes)
        or (tag == "sup" and "reference" in classes)
    )
