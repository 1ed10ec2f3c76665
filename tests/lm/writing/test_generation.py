import re
from collections import Counter

import pytest
from pytest import approx

import lm

STORY = """
Then Ada said, "Owls hunt at night (and sleep by day)." We saw 3 of them near NASA; it rained.
"Is it late?" I asked Ada. The well-fed owl, I think, didn't say: it flew to https://example.org.
"""
COLOURS = "the red\n" * 6 + "the green\n" * 3 + "the blue\n"


@pytest.fixture(scope="module")
def story():
    return lm.train(STORY, 2)


@pytest.fixture(scope="module")
def colours():
    return lm.train(COLOURS, 2, "mle", "whitespace")


def drawn(model, **settings):
    made = Counter(lm.generate(model, "the", seed, **settings).strip(" .") for seed in range(300))
    return {word: times / 300 for word, times in made.items()}


@pytest.mark.parametrize("prompt", ["", "purple walrus", "Then ", 'I said, "', "It (", "Done."])
def test_output_is_prose(story, prompt):
    for seed in range(40):
        made = lm.generate(story, prompt, seed)
        text = prompt + made
        assert re.search(r"\w", made) and re.search(r'[.!?]"?$', text)
        assert not re.search(r"[<>]|  | [,.;:!?)]|\( |[,;:][,.;:]|\b(i|ada|nasa)\b", text), text
        assert (text.count("("), text.count('"') % 2) == (text.count(")"), 0), text
        assert text.lstrip('"')[0].isupper() or prompt


def test_the_seed_decides_the_text(story):
    made = [lm.generate(story, "purple walrus", seed) for seed in (1, 1, 2)]
    assert made[0] == made[1] != made[2]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("", "Owls don't sleep."),
        ("Owls", " don't sleep."),
        ("owls ", "don't sleep."),
        ("It is late.", " Owls don't sleep."),
        ("A title\n\n", "Owls don't sleep."),
        ("“Owls", " don’t sleep.”"),
        ("[owls", " don't sleep]."),
    ],
)
def test_fits_what_it_follows_and_ends_a_sentence_though_the_model_has_no_marks(prompt, expected):
    model = lm.train("OWLS DON'T SLEEP", 2, "mle", "whitespace")
    assert lm.generate(model, prompt, temperature=0) == expected


def test_goes_on_where_the_model_would_only_stop():
    assert re.search(r"\w", lm.generate(lm.train("Owls sleep.", 2, "mle"), "Owls sleep", 1))


def test_words_are_drawn_by_their_probability(colours):
    assert drawn(colours) == approx({"red": 0.6, "green": 0.3, "blue": 0.1}, abs=0.06)


def test_temperature_top_k_and_top_p(colours):
    assert drawn(colours, temperature=0.5)["red"] == approx(36 / 46, abs=0.06)
    assert set(drawn(colours, top_k=2)) == set(drawn(colours, top_p=0.8)) == {"red", "green"}
    assert set(drawn(colours, top_p=0.5)) == set(drawn(colours, temperature=0)) == {"red"}


def test_length_and_order():
    model = lm.train("a b c d e f\nx c y\n" + "c y\n" * 3, 3, "mle", "whitespace")
    assert lm.generate(model, "a", temperature=0, length=3) == " b c d..."
    assert lm.generate(model, "a", temperature=0, order=2) == " b c y."


def test_banned_and_offensive_words_never_appear(colours):
    assert set(drawn(colours, banned=colours.ids(["red", "blue"]))) == {"green"}
    rude = lm.train("oh shit\n" * 9 + "oh dear", 2, "mle", "whitespace")
    assert lm.generate(rude, "oh", temperature=0) == " dear."


def test_beam_search_finds_the_best_sentence_where_the_best_word_misleads():
    model = lm.train("go a x\ngo a y\ngo a z\n" + "go b\n" * 2, 2, "mle", "whitespace")
    found = lm.continuations(model, "go", 3)
    assert [10**each.log10 for each in found] == approx([0.4, 0.2, 0.2])
    assert (found[0].text, lm.generate(model, "go", temperature=0)) == (" b.", " a x.")


def test_both_a_small_and_a_large_corpus_show_in_an_even_mix(manual):
    mixture = lm.Mixture([lm.train(manual), lm.train("Walruses bask on the ice floe. " * 170)])
    made = " ".join(lm.generate(mixture, "", seed) for seed in range(20)).lower()
    assert "floe" in made and re.search(r"object|class|function|value", made)


def test_a_model_of_characters_spells():
    model = lm.train("owls hunt", 3, "mle", "characters")
    assert lm.generate(model, "ow", 1) == "ls hunt"


@pytest.mark.parametrize(
    "settings", [{"temperature": -1}, {"top_p": 0}, {"top_k": -1}, {"length": 0}, {"order": 0}]
)
def test_refuses_bad_settings(story, settings):
    with pytest.raises(lm.ForetypeError, match="must be"):
        lm.generate(story, **settings)


def test_a_boost_multiplies_what_was_seen_by_a_factor_for_each_word_of_context():
    model = lm.train("owls hunt mice\ncats hunt birds", order=3, tokenize="whitespace")
    context, words = model.ids(["owls", "hunt"]).tolist(), model.ids(["mice", "birds", "cats"])
    boosted = model.informed_distribution(context, boost=3).distribution
    assert boosted[words] / model.distribution(context)[words] == pytest.approx([9, 3, 1])


@pytest.mark.parametrize("prompt", ["", "We own", "We own 7 hens"])
def test_never_writes_an_n_gram_that_the_model_forbids(prompt):
    model = lm.train("We own 7 hens. We own 9 hens. We see https://example.org daily.", 2, "mle")
    for seed in range(20):
        assert model.score(prompt + lm.generate(model, prompt, seed)) > -10


def test_trails_off_where_every_way_on_is_banned():
    model = lm.train("We own hens.", 2, "mle")
    assert lm.generate(model, "We", 1, banned=model.ids(["hens"])) == " own..."
