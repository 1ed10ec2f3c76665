import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm

MISTAKES = {
    "I think their leaving at noon.": "I think they're leaving at noon.",
    "They sold there boat.": "They sold their boat.",
    "Put it over they're.": "Put it over there.",
    "I think there okay": "I think they're okay",
    "I think their okay": "I think they're okay",
    "by the way, are their likely to": "by the way, are there likely to",
    "Their are two midterms": "There are two midterms",
    "I recieved you're mesage alot later then expected.": (
        "I received your message a lot later than expected."
    ),
    "a letter form my bank": "a letter from my bank",
    "a peace of cake": "a piece of cake",
    "Its going well.": "It's going well.",
    "You should of told me.": "You should have told me.",
    "Didnt it rain?": "Didn't it rain?",
    "I dont know": "I don't know",
    "im going home": "I'm going home",
    "DEFINATELY": "DEFINITELY",
    "dosen’t": "doesn’t",
    "It’s late and I dont care.": "It’s late and I don’t care.",
    "a glass of watet": "a glass of water",
    "an mbrella": "an umbrella",
    "It is not nessesary.": "It is not necessary.",
    "go tothe shop": "go to the shop",
    "a wonder ful day": "a wonderful day",
    "seebyou soon": "see you soon",
    "Yes, Room 12 is avalable!": "Yes, Room 12 is available!",
    "See https://example.org/teh/page for teh list": (
        "See https://example.org/teh/page for the list"
    ),
    "They sold\nthere boat.": "They sold\ntheir boat.",
    "They sold there\r\nboat.": "They sold their\r\nboat.",
    "Thank you very mush for coming.": "Thank you very much for coming.",
}


@pytest.mark.parametrize(("typed", "meant"), MISTAKES.items())
def test_catches(checker, typed, meant):
    assert checker.correct(typed) == meant
    assert checker.check(meant) == []


@pytest.mark.parametrize(
    "text",
    [
        "Are there fresh towels upstairs?",
        "She stood there holding a ladder.",
        "Where were the spare keys?",
        "Ask Priya or Siobhan at JPL.",
        "Pay $40 by the 3rd.",
        "build 7fa3teh09c",
        "The façade was repainted.",
        "a grey harbour",
        "The colour of the center is gray.",
        "'We won’t go,' she said.",
        "Run `mkfs -t vfat` in /usr/local/bin, then call getUserName.",
        "The archivist's co-ordinator is non-committal.",
        "Like so:\n\n```\nteh = recieve\n```\n",
        "That was sooooo good.",
        "I would like to",
        "I was just thinkin' that 'tis late.",
        "She is naïve.",
        "It is 56 µm wide and holds 3 dal of oil.",
        "The text is tokenised first.",
        "Can you send it pls?",
    ],
)
def test_allows(checker, text):
    assert checker.check(text) == []


def test_spans_and_kinds(checker):
    text = "🙂🙂 a smal dog ate there food with a zqxplorth"
    assert [(text[i.start : i.end], i.kind) for i in checker.check(text)] == [
        ("smal", "misspelt"),
        ("there", "confused"),
        ("zqxplorth", "unknown"),
    ]
    assert checker.correct(text).endswith("zqxplorth")


def test_a_word_that_the_document_uses_is_left_alone_unless_it_is_a_usual_misspelling(checker):
    assert checker.check("Load the frobnix. The frobnix is ready.") == []
    assert len(checker.check("I recieve mail. You recieve mail. We recieve mail.")) == 3


def test_a_word_that_a_corpus_uses_is_left_alone(default_model, checker):
    text = "Feed the grobble first."
    assert checker.check(text)
    assert (
        lm.Assistant(lm.Mixture([default_model, lm.train("A grobble sleeps.")])).check(text) == []
    )


def test_added_words_are_left_alone_until_forgotten(assistant):
    assistant.add_words(["Smal"])
    assert assistant.check("a smal dog") == []
    assistant.forget(["smal"])
    assert assistant.correct("a smal dog") == "a small dog"


def test_users_add_confusion_sets(default_model, checker):
    text = "We drank a cup of trolley."
    assistant = lm.Assistant(default_model, confusions=[["trolley", "coffee"]])
    assert checker.correct(text) == text
    assert assistant.correct(text) == "We drank a cup of coffee."


def test_alternatives_include_the_word_itself_and_share_the_probability(checker):
    alternatives = checker.alternatives("I think there okay", 9)
    assert alternatives[0].text == "they're"
    assert {"there", "their"} <= {each.text for each in alternatives}
    assert sum(each.probability for each in alternatives) == pytest.approx(1)
    assert (alternatives[0].start, alternatives[0].end) == (8, 13)


def test_a_right_word_is_its_own_best_alternative(checker):
    assert checker.alternatives("There are two of them.", 0)[0].text == "There"
    assert checker.alternatives("one , two", 4) == []


def test_french_spelling_comes_from_a_french_corpus():
    french = lm.Assistant(lm.train("Le chat dort dans la maison. Il est très content. " * 5))
    assert french.correct("Elle est contente.") == "Elle est contente."
    assert (
        french.correct("Il est tres content dans la maisn.")
        == "Il est très content dans la maison."
    )


@given(
    st.text(max_size=60)
    | st.lists(st.sampled_from([*MISTAKES, " ", "\n"]), max_size=4).map("".join)
)
def test_issues_never_overlap_and_checking_again_gives_the_same(checker, text):
    issues = checker.check(text)
    edges = [edge for issue in issues for edge in (issue.start, issue.end)]
    assert edges == sorted(edges)
    assert checker.check(text) == issues
    for offset in range(0, len(text), 7):
        assert all(0 <= each.probability <= 1 for each in checker.alternatives(text, offset))
