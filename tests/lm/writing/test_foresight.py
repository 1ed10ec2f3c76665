"""Suggestions with a tiny random transformer: how it is mixed in, and not what it says."""

import pytest

import lm
from corpora.bundle import load_bundled
from corpora.library import neural
from tests import tiny_transformer

pytestmark = pytest.mark.skipif(not neural.is_available(), reason="the neural extra is missing")
LEAD = "Thank you for the "


@pytest.fixture
def transformer():
    return tiny_transformer.install()


def words(assistant, text, k=5):
    return [each.word for each in assistant.suggest(text, k)]


def test_it_is_mixed_in_linearly(default_model, transformer):
    def shares(weight):
        assistant = lm.Assistant(default_model, neural=transformer, neural_weight=weight)
        return {word.lower(): share for word, share, _ in assistant.suggest(LEAD, 3000)}

    none, some, twice = map(shares, (0, 0.3, 0.6))
    assert some != none
    for word in ("time", "opportunity", "help"):
        assert some[word] == pytest.approx((none[word] + twice[word]) / 2, rel=0.02)


@pytest.mark.parametrize(
    "voice", [lambda: load_bundled("shakespeare"), lambda: lm.train("Merci pour le thé. " * 9)]
)
def test_a_corpus_with_a_voice_of_its_own_keeps_it(voice, transformer):
    joined, alone = lm.Assistant(voice(), neural=transformer), lm.Assistant(voice())
    assert joined.suggest(LEAD) == alone.suggest(LEAD)


def test_blocked_words_stay_out(default_model, transformer):
    favourites = words(lm.Assistant(default_model, neural=transformer), LEAD)
    assistant = lm.Assistant(default_model, neural=transformer, blocked=favourites)
    assert set(words(assistant, LEAD, 50)).isdisjoint(favourites)


def test_the_writers_words_and_learned_text_still_count(default_model, transformer):
    assistant = lm.Assistant(default_model, neural=transformer, words=["Zyxworth"])
    assert words(assistant, f"{LEAD}Zyx")[0] == "Zyxworth"
    assistant.learn("Thank you for the marmalade. " * 8)
    assert words(assistant, LEAD)[0] == "marmalade"


def test_the_kept_cache_gives_what_a_fresh_one_would(default_model, transformer):
    document = lm.Assistant(default_model, neural=transformer).document("We know that it is in ")
    document.suggest(len(document.text))
    document.edit(3, 7, "let you know")
    fresh = lm.Assistant(default_model, neural=transformer).suggest(document.text)
    kept = document.suggest(len(document.text))
    assert [each.word for each in kept] == [each.word for each in fresh]
    assert kept[0].probability == pytest.approx(fresh[0].probability, rel=0.05)
