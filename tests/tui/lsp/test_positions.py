import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position

from tui.lsp.positions import Positions

texts = st.text("a é€😀\r\n\f\u2028", max_size=12)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 10), ("utf-16", 5), ("utf-32", 4)])
def test_columns_are_in_the_agreed_units(encoding, column):
    lines = Positions("one\r\ntwo\ré€😀\fword\n", encoding)
    assert lines.range(13, 17).start == Position(2, column)
    assert lines.offset(Position(2, column)) == 13


def test_a_position_that_is_not_there_falls_back():
    lines = Positions("a😀\r\nb", "utf-16")
    places = [Position(0, 2), Position(0, 99), Position(1, 99), Position(7, 0)]
    assert list(map(lines.offset, places)) == [1, 2, 5, 5]


@given(texts, st.lists(st.tuples(st.integers(0, 12), st.integers(0, 3), texts), max_size=4))
def test_after_any_edits_positions_are_those_counted_afresh(text, edits):
    lines = Positions(text, "utf-16")
    for at, length, inserted in edits:
        start, end = min(at, len(text)), min(at + length, len(text))
        text = text[:start] + inserted + text[end:]
        lines.edit(text, start, end, start + len(inserted))
    offsets = [at for at in range(len(text) + 1) if not at or text[at - 1 : at + 1] != "\r\n"]
    heads = [re.split(r"\r\n|\r|\n", text[:at]) for at in offsets]
    expected = [Position(len(head) - 1, len(head[-1].encode("utf-16-le")) // 2) for head in heads]
    assert [Position(*place) for place in lines.places(offsets)] == expected
    assert list(map(lines.offset, expected)) == offsets
