import pytest

import lm
from corpora import bundle


def test_the_bundle_keeps_to_its_size():
    sizes = [path.stat().st_size for path in bundle.FOLDER.iterdir()]
    assert sum(sizes) < 60e6
    assert max(sizes) < 45e6


@pytest.mark.parametrize("name", bundle.BUNDLED)
@pytest.mark.parametrize("context", [[], ["<s>"], ["it", "is"], ["of", "the", "zzzz"]])
def test_each_model_sums_to_one_but_for_its_rounding(name, context):
    model = bundle.load_bundled(name)
    assert model.distribution(model.ids(context).tolist()).sum() == pytest.approx(1, abs=0.02)


def test_the_default_models_share_one_vocabulary(default_model):
    assert all(each.vocabulary is bundle.english().vocabulary for each in default_model.models)


@pytest.mark.parametrize(
    ("sentence", "voice"),
    [
        ("Thou art a villain, and I will not stay.", "shakespeare"),
        ("She was exceedingly sorry for her sister.", "austen"),
        ("We must reduce the federal deficit.", "speeches"),
        ("The function returns a list of strings.", "technical"),
    ],
)
def test_each_voice_knows_its_own(sentence, voice):
    mix = lm.Mixture([bundle.load_bundled(name) for name in bundle.BUNDLED])
    perplexities = dict(zip(bundle.BUNDLED, mix.member_perplexities(sentence), strict=True))
    assert min(perplexities, key=perplexities.get) == voice


def test_only_english_text_gets_the_english_dictionary():
    english = lm.train("The cat sleeps in the house, and the dog is in the garden.")
    french = lm.train("Le chat dort dans la maison, et le chien est dans le jardin.")
    assert bundle.with_language(english).language is bundle.english()
    assert bundle.with_language(french).language is None
