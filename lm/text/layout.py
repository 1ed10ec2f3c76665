"""What the shape of a page says: where code is, and which line ends are more than wrapping."""

import re

BREAK = "\x1e"  # stands in for a line end that no sentence runs across
_BLOCK_LINES = 1000  # a fence that stays open for longer than this is a stray mark


def _lines_up_to(opener: str) -> str:
    """A pattern for a block's lines. It gives up at another opener, so that failing is cheap."""
    return rf"(?:(?![ \t]*+{opener})[^\n]*+\n){{0,{_BLOCK_LINES}}}?"


_FENCED = re.compile(
    r"\n(?:[ \t]*(?P<ticks>```+)[^`\n]*+|(?:(?<=\n\n)|(?<=\n \n))~~~[\w ]*+)(?:\n|\Z)"
    + _lines_up_to("(?(ticks)(?P=ticks)|~~~)")
    + r"(?:[ \t]*(?(ticks)(?P=ticks)`*|~~~+)[ \t]*(?=\n|\Z)|[^\n]*+\Z)"
)
_INDENTED = re.compile(r"\n[ \t]*+\n(?:(?: {4}|\t)[^\n]++(?:\n(?= {4}|\t))?)++(?=\n[ \t]*\n|\n?\Z)")
# The blocks of other kinds of markup, each with a string that it can't be without.
_OTHER_BLOCKS = {
    sign: re.compile(pattern.replace("LINES", _lines_up_to(r"(?i:<pre|#\+begin|\[source)")))
    for sign, pattern in {
        "::": r"\n(?:(?<=::\n)|(?<=:: \n))(?<!note::\n)(?= ?\n)(?:\n++[ \t][^\n]*+| (?=\n))++",
        "code-block::": r"\n[ \t]*+\.\. code-block::[^\n]*+(?:\n++[ \t][^\n]*+)++",
        "\n\n---": r"(?<=\A\n)\n--- ?\n(?=\w+:)LINES---",
        "#+": r"\n[ \t]*+(?i:#\+begin_(?:src|example)LINES[ \t]*#\+end_\w+)",
        "[source": r"\n\[source[^\n]*+\n---- ?\nLINES----",
        "<pre": r"\n[ \t]*+<pre\bLINES[^\n]*?</pre>",
    }.items()
}
_TAGGED_CODE = re.compile(r"<(code|kbd|tt)>[^<]{1,300}+</\1>|\{[{%][^{}\n]{1,300}+\}\}?")
_CODE_SIGNS = re.compile(r"[={}$<>_\\|]|\w\(| --?\w|[^.!?\"'”’,\s]\s*+\Z")
_LIST_ITEM = re.compile(r"\s*+(?:[-*+•]|\d{1,3}[.)]) ")
_INLINE_CODE = re.compile(r"`(?<!``)(`{0,2})(?!`)(?:[^`\n]|\n(?!\s*\n)|`(?!\1)){1,300}+`\1")
_HEADING = re.compile(r"\n(#{1,6} [^\n]*+)\n")
# What sets a line apart: it is blank, or a rule, a list's item, a heading or a table's row.
_MARKER = r"[ \t>]*+(?:(?=[\n|\x1e])|[-=~*_]{3,}+ *+(?=\n|\Z)|(?:[*+•-]|\d{1,2}[.)]|#{1,6}) )"
_MARKED_LINE, _MARKED_AFTER_HEADING = re.compile("\n" + _MARKER), re.compile(BREAK + _MARKER)
_MAYBE_SHORT_LINE = re.compile(r"\n(?<![.!?\n]\n)(?=[ \t>]*+([A-ZÀ-ÞА-Я]\S{0,30}))")


def _plain_line_ends(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    if not text.isascii():
        text = text.replace("\xa0", " ").replace("\u2028", "\n").replace("\u2029", BREAK)
    return text


def code_blocks(text: str) -> list[tuple[int, int]]:
    """The spans of blocks that are marked as code, and of indented ones that aren't prose."""
    page = "\n\n" + _plain_line_ends(text)
    spans = []
    if "```" in page or "~~~" in page:
        spans = [match.span() for match in _FENCED.finditer(page)]
    if "\n    " in page or "\n\t" in page:
        spans += [
            match.span()
            for match in _INDENTED.finditer(page, 2)
            if _CODE_SIGNS.search(match[0]) and not _LIST_ITEM.match(match[0])
        ]
    for sign, pattern in _OTHER_BLOCKS.items():
        spans += [match.span() for match in pattern.finditer(page)] if sign in page else []
    blocks: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if not blocks or start - 1 >= blocks[-1][1]:
            blocks.append((start - 1, end - 2))
        elif end - 2 > blocks[-1][1]:
            blocks[-1] = blocks[-1][0], end - 2
    return blocks


def _break_if_short(match: re.Match[str]) -> str:
    """Wrapping fills each line, so a line that had ample room for the next word ends on purpose."""
    page, at = match.string, match.start()
    if "\n" not in page[max(0, at - 60) : at]:
        return "\n"
    above = page[max(0, at - 400) : at].split("\n")[-2:]
    below = page[at + 1 : at + 400].split("\n", 2)[:2]
    width = min(80, max(len(line.rstrip()) for line in above + below))
    line = above[-1].rstrip()
    return BREAK if len(line) + 1 + len(match[1]) < 0.7 * width else "\n"


def prepare(text: str) -> str:
    """`text` at the same length: blocks blanked, inline code as backticks, BREAK between parts."""
    parts, done = [], 0
    for start, end in code_blocks(text):
        parts += [text[done:start], BREAK * (end - start)]
        done = end
    page = "\n" + _plain_line_ends("".join([*parts, text[done:]]))
    if "`" in page:
        page = _INLINE_CODE.sub(_as_backticks, page)
    if "</" in page or "{" in page:
        page = _TAGGED_CODE.sub(_as_backticks, page)
    page = _MAYBE_SHORT_LINE.sub(_break_if_short, page)
    if "# " in page:
        page = _HEADING.sub(lambda heading: f"{BREAK}{heading[1]}{BREAK}", page)
        page = _MARKED_AFTER_HEADING.sub(_blank, page)
    return _MARKED_LINE.sub(_blank, page.replace("\n\n", f"{BREAK}\n"))[1:]


def _as_backticks(match: re.Match[str]) -> str:
    return "`" * len(match[0])


def _blank(match: re.Match[str]) -> str:
    return BREAK * len(match[0])
