"""What Foretype 0.1.0 stored still opens whole. It wrote these samples, and gave these scores.

Never write the samples again: add a folder for each release that changes a format.
"""

import shutil
from pathlib import Path

import pytest

import lm
from corpora.library import Library
from corpora.profile import Profile
from tui.editor.manuscript.drafts import abandoned_drafts
from tui.settings import load_settings

SAMPLES = Path(__file__).with_name("0.1.0")
OWLS = "Owls hunt mice at night. Owls hunt mice. Owls sleep by day in Tarnwick."
SENTENCES = ["Owls hunt mice by day.", "Bees sleep."]
SCORES = [-4.416472, -4.253551]
RUNS = ["Ask Okonjo about the <unk> at <num>.", "The owls don’t sleep."]


@pytest.fixture
def old_home(home):
    return shutil.copytree(SAMPLES / "home", home)


def scores(model):
    return pytest.approx([model.score(sentence) for sentence in SENTENCES], abs=1e-5)


def held_by(profile):
    return profile.words(), profile.blocked(), profile.confusions(), profile.runs()


@pytest.mark.parametrize("name", ["model.ftm", "model.arpa", "home/corpora/owls.ftm"])
def test_a_model(name):
    model = lm.load(SAMPLES / name)
    assert (model.ngram_counts, scores(model)) == ((14, 14, 15), SCORES)


def test_counts():
    assert scores(lm.train_on_counts(SAMPLES / "model.counts")) == [-7.693234, -4.260714]


def test_a_mixture():
    mixture = lm.load(SAMPLES / "mixture.ftm")
    assert (list(mixture.weights), scores(mixture)) == ([0.75, 0.25], [-4.735676, -2.996821])


def test_a_corpus_keeps_its_capitals_and_counts_and_takes_more_text(old_home, tmp_path):
    library = Library()
    entry = library.entries()[-1]
    assert (entry.name, entry.description, entry.words) == ("owls", "standard input", 14)
    assert lm.Assistant(library.load("owls")).suggest("By day in ")[0].word == "Tarnwick"
    (tmp_path / "bees.txt").write_text("Bees sleep in winter.")
    library.add("owls", [tmp_path / "bees.txt"])
    together = lm.train([OWLS, "Bees sleep in winter."])
    assert scores(library.load("owls")) == [together.score(each) for each in SENTENCES]


def test_the_mix(old_home):
    assert Library().chosen() == {"owls": 1, "everyday": 3}
    assert list(Library().model().weights) == [0.25, 0.75]


def test_word_lists_and_learned_text(old_home):
    profile = Profile()
    assert held_by(profile) == (["Tarnwick", "café"], ["moist"], [["bear", "bare"]], RUNS)
    assert profile.learning
    assert profile.count_uses({"vexmoor": 1}) == {"vexmoor": 1}
    profile.record(["Bees hum."])
    assert profile.runs() == [*RUNS, "Bees hum."]


def test_an_export():
    profile = Profile()
    profile.import_((SAMPLES / "export.txt").read_text("utf-8"))
    assert held_by(profile) == (["Tarnwick", "café"], ["moist"], [["bear", "bare"]], RUNS)


def test_a_draft(old_home):
    (draft,) = [stored.read() for stored in abandoned_drafts()]
    assert (draft.path, draft.cursor) == ("/letters/anna.txt", 14)
    assert draft.text == "Dear Anna,\r\nthe café is"


def test_settings(old_home):
    settings = load_settings()
    assert (settings.theme, settings.suggestions, settings.spelling) == ("foretype-light", 3, False)
    assert settings.keys == {"learning": ["f9"]}
    assert (settings.generation.temperature, settings.generation.seed) == (1.2, 7)
