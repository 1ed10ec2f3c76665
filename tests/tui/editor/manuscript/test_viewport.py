from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tui.editor.manuscript.buffer import Buffer
from tui.editor.manuscript.viewport import Viewport, shown

pieces = ["a", "word", " ", " ", "\n", "\r\n", "\r", "\t", "語", "e\u0301", "🙂", "\x1b", "x" * 30]
texts = st.lists(st.sampled_from(pieces), max_size=60).map("".join)


def view(text, width, height=10_000):
    buffer = Buffer(text)
    viewport = Viewport(buffer)
    viewport.resize(width, height)
    return buffer, viewport


def rows_of(text, width):
    return [text[row.start : row.end] for row in view(text, width)[1].rows()]


def test_rows_break_after_spaces_and_long_words_fold():
    assert rows_of("one two three\n\nabcdefghij", 7) == ["one two ", "three", "", "abcdefg", "hij"]
    assert rows_of("語語語語", 5) == ["語語", "語語"]


def test_only_real_line_ends_end_a_row():
    assert rows_of("a\x0cb\x0bc\x85d\u2028e\r\nf", 40) == ["a\x0cb\x0bc\x85d\u2028e", "f"]


@given(texts, st.integers(4, 20))
def test_rows_fit_and_leave_nothing_out(text, width):
    rows = rows_of(text, width)
    assert "".join(rows) == text.replace("\r", "").replace("\n", "")
    assert all(cell_len(shown(row.removesuffix(" "))) <= width for row in rows)


@given(texts, st.integers(4, 20), st.integers(0, 300), st.integers(0, 9), texts)
def test_rows_after_an_edit_are_those_of_a_fresh_view(text, width, start, length, inserted):
    buffer, viewport = view(text, width)
    viewport.row_at(len(text))
    start = min(start, len(text))
    buffer.replace(start, min(start + length, len(text)), inserted)
    fresh = view(buffer.text, width)[1]
    offsets = range(len(buffer.text) + 1)
    assert [viewport.row_at(at) for at in offsets] == [fresh.row_at(at) for at in offsets]


@given(texts, st.integers(1, 6), st.lists(st.integers(0, 300)))
def test_what_is_revealed_is_in_view(text, height, offsets):
    buffer, viewport = view(text, 8, height)
    for offset in offsets:
        buffer.move(offset)
        rows = viewport.reveal(buffer.cursor, margin=1)
        assert rows[0].start <= buffer.cursor < rows[-1].following


def test_a_column_past_the_end_stays_on_its_row():
    _, viewport = view("one two three", 7)
    assert viewport.offset_at(viewport.row_at(0), 50) == 7
    assert viewport.offset_at(viewport.row_at(9), 50) == 13
