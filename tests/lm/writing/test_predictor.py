import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm


def offered(assistant, text, k=5):
    return [each.word for each in assistant.suggest(text, k)]


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("Thank you very ", "much"),
        ("Tomor", "Tomorrow"),
        ("TOMOR", "TOMORROW"),
        ("see you on mon", "Monday"),
        ("I don’", "don’t"),
        ("I don'", "don't"),
        ("It’s late. I don", "don’t"),
        ("I love my iPh", "iPhone"),
        ("I will recie", "receive"),
        ("That is defina", "definitely"),
        ("We flew to New ", "York"),
        ("Thank you\nvery ", "much"),
        ("THANK YOU VERY ", "MUCH"),
    ],
)
def test_the_best_suggestion(assistant, text, best):
    assert offered(assistant, text)[0] == best


@pytest.mark.parametrize(
    "text",
    ["https://example.org/th", "~/src/ma", "me@exa", "call get_us", "run `git com", "```\nimpo"],
)
def test_nothing_is_offered_outside_prose(assistant, text):
    assert assistant.suggest(text) == []


def test_case_follows_the_sentence(assistant):
    assert all(word.islower() for word in offered(assistant, "Bring fruit, e.g. pe", 3))
    assert all(word[0].isupper() for word in offered(assistant, "It rained. "))
    assert all(word[0].isupper() for word in offered(assistant, "Dear Ana,\n"))


def test_suggestions_are_best_first_and_say_what_they_replace(assistant):
    suggestions = assistant.suggest("We should co", k=7)
    probabilities = [each.probability for each in suggestions]
    assert len(suggestions) == 7
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0 < sum(probabilities) <= 1
    assert {each.replaces for each in suggestions} == {2}


def test_words_that_were_shown_and_typed_past_make_room(assistant, default_model):
    shown = offered(assistant, "It was s")
    assert set(offered(lm.Assistant(default_model), "It was so")) & set(shown[1:])
    assert not set(offered(assistant, "It was so")) & set(shown[1:])


def test_a_clear_favourite_stays_though_it_is_typed_past(assistant):
    assert [offered(assistant, f"Thank you very {m}")[0] for m in ("", "m", "mu")] == ["much"] * 3


FILLER = "The train left the station in the morning and nobody noticed. " * 400


@pytest.mark.parametrize("between", ["", FILLER])
def test_a_name_from_the_document_is_offered(assistant, between):
    assert offered(assistant, f"We drove to Tarnwick. {between}Then Tarn")[0] == "Tarnwick"
    assert "Tarnwick" not in offered(assistant, f"We drove to the sea. {between}Then Tarn")


def test_a_phrase_from_the_document_is_offered_whole(assistant):
    text = "Ask the amber valley rowing club. " * 3 + "I joined the amber "
    assert assistant.phrase(text).word == "valley rowing club"
    assert assistant.phrase("I saw a ") is None


def test_a_misspelling_in_the_document_is_not_offered(assistant):
    assert "wierd" not in offered(assistant, "I heard a wierd noise. " * 3 + "A wi", 20)


def test_a_capital_does_not_make_a_misspelling_a_name(assistant):
    assert "Tusday" not in offered(assistant, "He came on Tusday. I left on Tu", 20)


def test_weights_follow_the_document():
    birds = lm.train("Owls hunt mice. Hawks hunt voles. They like forests.")
    ships = lm.train("Ships carry coal. Boats carry fish. They like harbours.")
    assistant = lm.Assistant(lm.Mixture([birds, ships]))
    assert offered(assistant, "Owls hunt mice. They like ")[0] == "forests"
    assert offered(assistant, "Ships carry coal. They like ")[0] == "harbours"


def test_offensive_words_wait_until_the_writer_uses_them(assistant):
    assert not any("shit" in word for word in offered(assistant, "Oh shi", 50))
    assert "shit" in offered(assistant, "Well, shit. Oh shi")


def test_blocked_words_are_never_offered_generated_or_flagged(assistant):
    assistant.block(["much", "teh"])
    assert "much" not in offered(assistant, "Very much so. Thank you very ")
    assert not any("much" in assistant.generate("Thank you very", seed=n).split() for n in range(5))
    assert assistant.check("I saw teh dog.") == []


def test_added_words_are_offered_as_listed(assistant):
    assistant.add_words(["McQuarrel"])
    assert "McQuarrel" in offered(assistant, "Ask mcq")


def test_french():
    model = lm.train("Le chat dort sur le canapé. L’été est très chaud à Nîmes. " * 3)
    assistant = lm.Assistant(model)
    assert offered(assistant, "Il est tr") == ["très"]
    assert offered(assistant, "chaud à ")[0] == "Nîmes"


def test_a_model_that_keeps_case_serves_too():
    model = lm.train("THE OWL FLEW HOME\nTHE OWL SLEPT", tokenize="whitespace")
    assert offered(lm.Assistant(model), "the ")[0] == "owl"


@pytest.fixture(scope="module")
def typist(default_model):
    return lm.Assistant(default_model)


@given(
    st.lists(
        st.sampled_from(["the ", "cat ", "Zorn ", "sat", ". ", ", ", "\n\n", "4 ", "’"]),
        max_size=14,
    )
)
def test_typing_up_to_a_text_gives_what_starting_there_does(typist, default_model, parts):
    text = "".join(parts) + " "
    for end in range(len(text)):
        typist.suggest(text[:end])
    fresh = lm.Assistant(default_model).suggest(text)
    assert typist.suggest(text) == [(w, pytest.approx(p, rel=1e-3), n) for w, p, n in fresh]


@given(st.text(max_size=80))
def test_any_text_gets_words_or_nothing(typist, text):
    assert all(each.word[0].isalpha() for each in typist.suggest(text))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("It is nes", "necessary"),
        ("I have had enuf", "enough"),
        ("It was a fisi", "physical"),
        ("He has a lot of nol", "knowledge"),
        ("It is an emerj", "emergency"),
        ("I have a kwes", "question"),
    ],
)
def test_completion_goes_by_sound_too(assistant, text, word):
    assert word in offered(assistant, text, 3)
