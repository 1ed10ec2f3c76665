import pytest

import lm
from lm.writing.learning import Sieve


def offered(assistant, text):
    return [each.word for each in assistant.suggest(text)]


def test_learned_phrases_and_words_are_offered(assistant):
    assistant.learn("Please send the quarterly zorblax report to Okonjo.")
    assert offered(assistant, "Here is the quarterly ")[0] == "zorblax"
    assert offered(assistant, "Ask Okon")[0] == "Okonjo"


def test_misspellings_are_not_learned(assistant):
    for _ in range(3):
        assistant.learn("a wierd noise")
    assistant.learn("a wierd noise. " * 3)
    assert "wierd" not in offered(assistant, "a wi") + offered(assistant, "a wie")


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("We met at noon, as planned.", ["We met at noon, as planned."]),
        ("I heard a wierd noise.", ["I heard a <unk> noise."]),
        ("They sold there boat.", ["They sold <unk> boat."]),
        ("Use sk-9fQ2xLm0 or call 555-0100 now", ["Use <code> or call <num> now"]),
        ("Mail me@example.org about `rm -rf` today", ["Mail <code> about <code> today"]),
        ("Type red-horse-lamp-tree", ["Type <unk>- <unk>- <unk>- <unk>"]),
        ("My password is purple horse battery.", []),
        ("Use Sparkleplenty as the password.", []),
        ("Your password is below.\n\nMarmalade", []),
        ("Password:\n\npurple horse\n\nSee you soon", ["See you soon"]),
        ("The key is purple horse.", []),
        ("Turn the key slowly.", ["Turn the key slowly."]),
        ("we met on friday", ["we met on friday"]),
        ("Passwords:\nowl\nmouse\n\nThat is all for now.", ["That is all for now."]),
        ("Try xqzvkwp once", ["Try <unk> once"]),
    ],
)
def test_only_clean_prose_is_fit_to_store(assistant, text, runs):
    assert assistant.learnable(text) == runs


@pytest.mark.parametrize(
    ("kind", "text", "runs"),
    [
        ("data", "greeting: Hello there", []),
        ("markdown", "Owls *hunt*.\n\n```\nnot this\n```", ["Owls hunt."]),
        ("mail", "> Do they hunt?\n\nOwls hunt.", ["Owls hunt."]),
    ],
)
def test_the_kind_says_what_is_prose(assistant, kind, text, runs):
    assert Sieve().learnable(text, assistant.knowledge.checker, 2, kind) == runs


def test_only_whole_typed_words_count_and_a_heading_far_above_is_seen(assistant):
    text = "# Passwords\n\n" + "- owl\n" * 200 + "- quince\n\n# Birds\n\nBarn owls hunt at night."
    spans = [(text.index(a), text.index(z)) for a, z in [("quince", "# Birds"), ("arn", "ght")]]
    runs = Sieve().learnable(text, assistant.knowledge.checker, 2, "markdown", spans)
    assert runs == ["owls hunt at"]


def test_use_earns_a_strange_word_trust_but_never_a_usual_misspelling(assistant):
    for _ in range(8):
        assistant.learn("Restart the serverd now. I recieve mail.")
    assert "serverd" in offered(assistant, "Restart the serv")
    assert "recieve" not in offered(assistant, "I rec")


def test_a_forgotten_word_goes_and_its_neighbours_stay(assistant):
    assistant.learn("Ask Okonjo about Vexley.")
    assistant.forget(["okonjo"])
    assert "Okonjo" not in offered(assistant, "Ask Okon")
    assert "Vexley" in offered(assistant, "Ask Vex")


def test_what_was_learned_outlasts_a_change_of_model(assistant):
    assistant.learn("Ask Okonjo about it.")
    assistant.model = lm.train("Owls hunt mice.")
    assert offered(assistant, "Ask Okon") == ["Okonjo"]
