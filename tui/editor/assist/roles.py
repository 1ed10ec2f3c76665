"""What the document's kind says of the place where a key is pressed."""

from lm.text.markup import Prose
from lm.text.markup.kinds import MARKUP
from tui.editor.manuscript.lines import IN_PROSE, IN_SOURCE, TextLine

SUBJECT_AIM, SUBJECT_LIMIT = 50, 72


def is_source(prose: Prose) -> bool:
    """Whether it is code or data, in which prose is the exception."""
    return prose.kind == "data" or prose.kind not in MARKUP


def line_at(prose: Prose, offset: int) -> TextLine:
    return TextLine.at(prose.source, offset, IN_SOURCE if is_source(prose) else IN_PROSE)


def roles_of(prose: Prose, line: TextLine) -> set[str]:
    """Those of the regions that hold all of a line's words."""
    first, last = line.words_start, line.words_start + len(line.words.rstrip())
    return {
        role
        for start, end, role in prose.regions(first, first)
        if start <= first and last <= end and (first < end or prose.before(first) is None)
    }


def is_code(prose: Prose, offset: int) -> bool:
    """Whether it is in a block of code. Inline code is part of a sentence."""
    if is_source(prose):
        return prose.before(offset) is None
    line = line_at(prose, offset)
    is_inline = line.words.startswith("`") and prose.before(line.words_start) is not None
    return not is_inline and bool(roles_of(prose, line) & {"code", "diff"})


def commit_subject(prose: Prose) -> tuple[int, int] | None:
    if prose.kind != "commit":
        return None
    first = len(prose.source) - len(prose.source.lstrip())
    return next(((a, b) for a, b, role in prose.regions(first, first) if role == "subject"), None)
