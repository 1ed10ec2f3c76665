import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm import ForetypeError
from tui.editor.manuscript import buffer as buffer_module
from tui.editor.manuscript import motions, search
from tui.editor.manuscript.buffer import Buffer

texts = st.text("ab \n\r\té́🙂", max_size=30)
edits = st.lists(st.tuples(st.integers(0, 40), st.integers(0, 5), texts, st.booleans()))


def press(buffer, keys):
    for key in keys:
        buffer.replace(buffer.cursor, buffer.cursor, key, keystroke=True)


@given(texts, edits)
def test_undo_and_redo_retrace_any_edits_and_the_word_count_keeps_up(text, edits):
    buffer = Buffer(text)
    for start, length, inserted, keystroke in edits:
        start = min(start, len(buffer.text))
        buffer.replace(start, min(start + length, len(buffer.text)), inserted, keystroke=keystroke)
        assert buffer.word_count == len(buffer.text.split())
    final = buffer.text
    while buffer.undo():
        pass
    assert (buffer.text, buffer.word_count) == (text, len(text.split()))
    while buffer.redo():
        pass
    assert buffer.text == final


def test_undo_takes_back_a_word_at_a_time_and_has_no_depth_limit():
    buffer = Buffer()
    press(buffer, "word " * 500)
    for _ in range(499):
        buffer.undo()
    assert buffer.text == "word "


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_pasted_lines_end_as_the_documents_do(ending):
    buffer = Buffer(f"{ending}end")
    buffer.paste("a\rb\r\nc\n")
    assert buffer.text == ending.join(["a", "b", "c", "", "end"])


def test_an_edit_past_the_limit_is_refused_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(buffer_module, "MAX_SIZE", 10)
    buffer = Buffer("short")
    with pytest.raises(ForetypeError, match="limit"):
        buffer.paste("much too long")
    assert buffer.text == "short"


@pytest.mark.parametrize("character", ["\r\n", "e\u0301", "👩‍👩‍👧", "🇫🇷", "a"])
def test_the_cursor_steps_over_whole_characters(character):
    text = f"x{character}y"
    assert motions.right(text, 1) == len(text) - 1
    assert motions.left(text, len(text) - 1) == 1


def test_word_motions_keep_contractions_whole():
    assert motions.word_left("I don’t  ", 9) == 2
    assert motions.word_right("I don't go", 1) == 7


def test_search_goes_round_the_end_and_minds_case_only_when_asked():
    buffer = Buffer("Cat cat (cat)")
    search.select_next(buffer, search.pattern_for("cat"), 12)
    assert buffer.selection == (0, 3)
    search.select_previous(buffer, search.pattern_for("cat)"), 0)
    assert buffer.selection == (9, 13)
    assert search.replace_all(buffer, search.pattern_for("Cat"), r"\1") == 1
    assert buffer.text == r"\1 cat (cat)"


def test_replacing_all_is_one_undo_step():
    buffer = Buffer("a cat, a cat.")
    assert search.replace_all(buffer, search.pattern_for("cat"), "cats") == 2
    assert buffer.text == "a cats, a cats."
    buffer.undo()
    assert buffer.text == "a cat, a cat."
