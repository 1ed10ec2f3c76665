"""Each kind of mistake that people make, with its fix and its reason."""

import pytest

CASES = [
    ("WHere is the key?", "WHere", "Where", "takes only one capital"),
    ("Then i went home.", "i", "I", "takes a capital"),
    ("Now i'm hungry.", "i'm", "I'm", "takes a capital"),
    ("See you on thursday.", "thursday", "Thursday", "takes a capital"),
    ("She flew to paris.", "paris", "Paris", "takes a capital"),
    ("DO NOT REMVOE THE COVER.", "REMVOE", "REMOVE", "are swapped"),
    ("YOU CANT PARK YOUR CAR HERE.", "CANT", "CAN'T", "CAN'T"),
    ("THEIR IS NO WAY OUT.", "THEIR", "THERE", "often mixed up"),
    ("We went to to the shop.", "to to", "to", "typed twice"),
    ("Open the\nthe window.", "the\nthe", "the", "typed twice"),
    ("The the door is shut.", "The the", "The", "typed twice"),
    ("She can;t come.", "can;t", "can't", "a semicolon for its apostrophe"),
    ("She doesnt care.", "doesnt", "doesn't", "needs its apostrophe"),
    ("It is i nthe box.", "i nthe", "in the", "a space in the wrong place"),
    ("I wan tto go.", "wan tto", "want to", "a space in the wrong place"),
    ("Put it inthe box.", "inthe", "in the", "a space missing"),
    ("It was some thing else.", "some thing", "something", "a space in it"),
    ("I wud like some tea.", "wud", "would", "sounds like"),
    ("We have had enuff of this.", "enuff", "enough", "sounds the same"),
    ("It is a speshul day.", "speshul", "special", "sounds like"),
    ("I have a kwestion for you.", "kwestion", "question", "sounds like"),
    ("It was a good exmple.", "exmple", "example", "“a” left out"),
    ("It was a good exampple.", "exampple", "example", "an extra “p”"),
    ("It was a good examplr.", "examplr", "example", "“r” for “e”"),
    ("Thank you very mush.", "mush", "much", "one slip away"),
]


@pytest.mark.parametrize(("text", "written", "meant", "why"), CASES)
def test_is_found_with_a_reason(checker, text, written, meant, why):
    (issue,) = checker.check(text)
    assert (text[issue.start : issue.end], issue.alternatives[0]) == (written, meant)
    assert why in issue.reason
    assert "\n" not in issue.reason


@pytest.mark.parametrize(
    "text",
    [
        "Both IDs are on the two PCs.",
        "For each i in the list, add i to the sum.",
        "See parts (i) and (ii).",
        "They may march in the rain.",
        "NATO and UNHCR sent staff.",
        "He said that that was what he had had in mind.",
        "It was a very very long day.",
        "Bora Bora is far away.",
        "Pay by cheque.",
    ],
)
def test_its_look_alike_is_right(checker, text):
    assert checker.check(text) == []


def test_a_run_of_misspellings_is_mended_together(checker):
    assert checker.correct("Peeple shud lissen.") == "People should listen."


def test_a_word_with_no_fix_has_a_reason_too(checker):
    (issue,) = checker.check("It fell into a zqxplorth.")
    assert issue.reason.startswith("Not in the dictionary")
