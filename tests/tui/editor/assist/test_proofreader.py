"""The bookkeeping of slices, with a checker that flags one word and notes what it is given."""

import asyncio
import re
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

import lm
from tui.editor.assist.proofreader import SLICE, Proofreader
from tui.editor.assist.prose import Prose
from tui.editor.assist.typed import TypedText
from tui.editor.manuscript.buffer import Buffer

PARAGRAPH = "Some words, and teh rest of it. " * 8 + "\n\n"


class Desk:
    def __init__(self, text):
        self.buffer, self.checked = Buffer(text), []
        self.prose = Prose(self.buffer, None)
        engine = SimpleNamespace(assistant=self, revision=0, run=asyncio.to_thread)
        self.proofreader = Proofreader(self.buffer, self.prose, engine)

    def check(self, text):
        self.checked.append(text)
        return [lm.Issue(*m.span(), "unknown", []) for m in re.finditer(r"\bteh\b", text)]

    def check_span(self, start, end):
        async def check():
            while await self.proofreader.check(start, end):
                pass

        asyncio.run(check())

    def flagged(self):
        size = len(self.buffer.text)
        self.check_span(0, size)
        return [flag.start for flag in self.proofreader.between(0, size)]

    def type(self, keys):
        for key in keys:
            self.buffer.replace(*self.buffer.selection, key, typed=True, keystroke=True)


@given(
    st.lists(
        st.tuples(
            st.integers(0, 12_000),
            st.sampled_from([0, 1, 2, 4000]),
            st.sampled_from(["", " teh ", "xx", "\n\n", PARAGRAPH * 20]),
            st.booleans(),
        ),
        max_size=8,
    )
)
def test_after_any_edits_the_issues_are_those_of_the_whole_text(edits):
    desk = Desk(PARAGRAPH * 40)
    for start, length, text, checks in edits:
        size = len(desk.buffer.text)
        desk.buffer.replace(min(start, size), min(start + length, size), text)
        if checks:
            desk.check_span(min(start, size), min(start + 10, size))
    desk.buffer.move(0)
    assert desk.flagged() == [m.start() for m in re.finditer(r"\bteh\b", desk.buffer.text)]


def test_the_part_in_view_comes_first_and_an_edit_costs_one_slice():
    desk = Desk(PARAGRAPH * 200 + "The end.")
    size = len(desk.buffer.text)
    desk.check_span(size - 100, size)
    assert len(desk.checked) <= 2 and desk.checked[-1].endswith("The end.")
    desk.flagged()
    assert max(map(len, desk.checked)) <= SLICE
    desk.checked.clear()
    desk.buffer.move(20)
    desk.type("more ")
    desk.flagged()
    assert 0 < sum(map(len, desk.checked)) <= SLICE


def test_issues_move_with_the_text_before_it_is_checked_again():
    desk = Desk("a teh")
    desk.flagged()
    desk.type("So ")
    assert [flag.start for flag in desk.proofreader.between(0, 8)] == [5]


def test_a_word_is_flagged_only_once_it_is_finished():
    desk = Desk("")
    desk.type("in teh")
    assert (desk.flagged(), desk.proofreader.count) == ([], 0)
    desk.type(" ")
    assert desk.flagged() == [3]


def test_opening_a_fence_clears_the_issues_far_below_it():
    desk = Desk(PARAGRAPH * 40)
    assert desk.flagged()
    desk.buffer.paste("```\n")
    assert desk.flagged() == []


async def test_seeking_goes_round_the_end_in_both_directions():
    desk = Desk("teh " + "word " * 3000 + "teh end")
    last = desk.buffer.text.rindex("teh")
    assert (await desk.proofreader.seek(last, backwards=False)).start == 0
    assert (await desk.proofreader.seek(0, backwards=True)).start == last


async def test_a_slice_that_is_edited_while_it_is_checked_is_checked_again():
    desk = Desk("a teh")
    checking = asyncio.create_task(desk.proofreader.check(0, 5))
    await asyncio.sleep(0)
    desk.type("So ")
    await checking
    assert (await desk.proofreader.seek(0, backwards=False)).start == 5


def test_typed_text_is_taken_as_it_was_left_and_in_whole_words():
    desk = Desk("An open")
    typed = TypedText(desk.buffer, desk.prose)
    desk.buffer.move(7)
    desk.type("ed page, then a mistaek")
    desk.buffer.replace(desk.buffer.cursor - 2, desk.buffer.cursor, "")
    desk.type("ke. ")
    desk.buffer.paste("Pasted. ")
    desk.type("More.")
    assert typed.take(str.split) == ["page,", "then", "a", "mistake.", "More."]
    assert typed.take(str.split) == []


def test_typed_text_is_judged_with_what_stands_before_it():
    desk = Desk("My password is ")
    typed = TypedText(desk.buffer, desk.prose)
    desk.buffer.move(15)
    desk.type("garden")
    assert typed.take(lambda text: [] if "password" in text else [text]) == []
