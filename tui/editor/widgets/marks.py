"""The inks that a document's kind gives its text: dim for what is not the writer's prose."""

import re

from lm.text.markup import Prose
from tui.editor.assist.roles import SUBJECT_AIM, SUBJECT_LIMIT, commit_subject, is_source

Mark = tuple[int, int, str]
"""A span of the text, and its ink."""

_CHANGED_LINE = re.compile(r"^(?:(?P<added>\+)|(?P<removed>-)).*", re.MULTILINE)


def kind_marks(prose: Prose, start: int, end: int) -> list[Mark]:
    if is_source(prose):  # nearly all of it would be dim
        return []
    marks: list[Mark] = []
    for first, last, role in prose.regions(start, end):
        marks.append((first, last, "heading" if role == "subject" else role))
        if role == "diff":
            lines = _CHANGED_LINE.finditer(prose.source, max(first, start), min(last, end))
            marks += [(*line.span(), line.lastgroup or "") for line in lines]
    if subject := commit_subject(prose):
        first, last = subject
        marks.append((first + SUBJECT_AIM, min(last, first + SUBJECT_LIMIT), "long"))
        marks.append((first + SUBJECT_LIMIT, last, "too-long"))
    return [mark for mark in marks if mark[0] < mark[1]]
