from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tui.editor.manuscript.buffer import Buffer
from tui.editor.manuscript.filling import Measure, columns, fill
from tui.editor.manuscript.lines import TextLine

WIDTH = 20
words = st.text("abé漢", min_size=1, max_size=8)
paragraphs = st.lists(st.tuples(words, st.sampled_from([" ", "\n> "])), min_size=1, max_size=80)


def refilled(text):
    buffer, first = Buffer(text), TextLine.at(text, 0)
    buffer.rearrange(fill([first, *first.below()], "> ", Measure(WIDTH)))
    return buffer


@given(paragraphs)
def test_filling_keeps_every_word_fills_every_line_and_can_be_undone(parts):
    text = "> " + "".join(word + gap for word, gap in parts) + "end"
    buffer = refilled(text)
    lines = buffer.text.split("\n")
    assert [w for line in lines for w in line[2:].split()] == [*(word for word, _ in parts), "end"]
    assert all(line.startswith("> ") and columns(line) <= WIDTH for line in lines)
    assert all(columns(f"{a} {b.split()[1]}") > WIDTH for a, b in pairwise(lines))
    assert refilled(buffer.text).text == buffer.text
    buffer.undo()
    assert buffer.text == text
