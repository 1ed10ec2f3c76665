import os
import threading
import unicodedata

import pytest

import lm
from corpora.bundle import BUNDLED, DEFAULT_MIX
from corpora.library import Library
from corpora.library.fitting import fit
from corpora.library.mix import parse_mix
from corpora.readers import read_prose
from lm import ForetypeError

OWLS = "Owls hunt mice at night. Owls sleep by day.\n"
BEES = "Bees make honey in summer. Bees sleep in winter.\n"
FRENCH = """\
Le garçon a mangé une crêpe près de la fenêtre. Le garçon a mangé une pomme.
Elle préfère le café de l’hôtel. Le café est près de la fenêtre.
"""


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def add(library, tmp_path):
    def add(name, text, **options):
        path = tmp_path / "source.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return library.add(name, [path], **options)

    return add


def own(library):
    return {entry.name: entry for entry in library.entries() if not entry.bundled}


def test_reading_creates_nothing(library, home):
    assert [entry.name for entry in library.entries()] == list(BUNDLED)
    assert library.chosen() is None
    assert [model.name for model in library.model().models] == list(DEFAULT_MIX)
    assert not home.exists()


def test_an_added_corpus_is_listed_and_usable(library, add, tmp_path):
    steps = []
    report = add("owls", OWLS, order=2, progress=lambda fraction, stage: steps.append(fraction))
    entry = own(library)["owls"]
    assert (entry.order, entry.words, entry.has_counts) == (2, report.words, True)
    assert entry.description == str(tmp_path / "source.txt")
    assert library.load("owls").next_words(["hunt"], 1)[0][0] == "mice"
    assert steps == sorted(steps)
    assert steps[-1] == 1


def test_every_way_of_saving_gives_the_same_model(library, add):
    saved = [FRENCH.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    saved += [FRENCH.replace("\n", "\r\n"), unicodedata.normalize("NFD", FRENCH)]
    for content in saved:
        add("french", content, replace=True)
        model = library.load("french")
        assert model.ngram_counts == lm.train(FRENCH).ngram_counts
        assert model.score(FRENCH) == pytest.approx(lm.train(FRENCH).score(FRENCH))


def test_a_french_corpus_suggests_and_spells_in_french(library, add):
    add("french", FRENCH * 5)
    assistant = lm.Assistant(library.model({"french": 1}))
    assert assistant.suggest("Le garçon a ")[0].word == "mangé"
    assert assistant.correct("Le café est près de la fenêrte.") == "Le café est près de la fenêtre."


def test_adding_later_is_like_adding_at_once(library, add):
    first, second = add("both", OWLS), add("both", BEES)
    assert (first.extended, second.extended) == (False, True)
    assert first.words + second.words == own(library)["both"].words
    together = lm.train([OWLS, BEES])
    assert library.load("both").score(OWLS + BEES) == pytest.approx(together.score(OWLS + BEES))
    with pytest.raises(ForetypeError, match="has order 3"):
        add("both", OWLS, order=4)
    add("both", BEES, order=4, replace=True)
    assert "owls" not in library.load("both").vocabulary


@pytest.mark.parametrize("file", ["owls.ftm", "owls.arpa", "owls.arpa.gz", "owls.lm", "owls.lm.gz"])
def test_a_model_joins_the_library(library, add, tmp_path, file):
    model = lm.train(OWLS, tokenize="whitespace")
    model.save(tmp_path / file, counts=False)
    library.add("owls", [tmp_path / file])
    (tmp_path / file).unlink()
    assert library.load("owls").score("Owls hunt") == pytest.approx(model.score("Owls hunt"), 1e-4)
    with pytest.raises(ForetypeError, match="owls keeps no counts"):
        add("owls", BEES)


@pytest.mark.parametrize(
    "name", ["", "../up", "a/b", "a:1", ".a", "NUL", "Prose", "a" * 51, "OWLS"]
)
def test_unsafe_and_taken_names_are_refused(library, add, name):
    add("owls", OWLS)
    with pytest.raises(ForetypeError):
        add(name, BEES)
    assert list(own(library)) == ["owls"]


def test_a_failure_leaves_the_library_as_it_was(library, add, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    add("owls", OWLS)
    before = {path: path.read_bytes() for path in library.folder.iterdir()}
    with pytest.raises(ForetypeError, match="a binary file"):
        add("owls", b"\0\1", replace=True)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises((OSError, ForetypeError), match="No space"):
        add("owls", BEES)
    assert {path: path.read_bytes() for path in library.folder.iterdir()} == before


def test_two_additions_at_once_are_both_kept(library, add, tmp_path):
    (tmp_path / "wasps.txt").write_text("Wasps make paper.")
    waiting = threading.Event()
    options = {"progress": lambda fraction, stage: stage == "Waiting" and waiting.set()}
    other = threading.Thread(
        target=Library().add, args=["both", [tmp_path / "wasps.txt"]], kwargs=options
    )

    def meanwhile(fraction, stage):
        if stage == "Saving":
            other.start()
            assert waiting.wait(60)

    add("both", BEES, progress=meanwhile)
    other.join()
    assert {"bees", "wasps"} <= set(library.load("both").vocabulary)


def test_secrets_stay_out_of_a_corpus_and_are_counted(library, tmp_path):
    (tmp_path := tmp_path / "notes").mkdir()
    notes = {
        "a.txt": f"{OWLS}\nThe wifi password is Quince.\n",
        "b.md": f"# Passwords\n\n- bank: quince\n\n# Bees\n\n{BEES}",
        "c.html": "<h2>Passwords</h2>\n<p>The bank wants quince from me.</p>",
        "d.eml": "Subject: Hi\n\nYour door code is quince.",
        "e.jsonl": '{"text": "api_key = quince"}\n{"password": "quince jelly"}',
        "f.eml": "Subject: Re: Wifi password\n\nquince",
        "g.eml": "Subject: PIN\nContent-Type: text/html\n\n<p>quince</p>",
        "passwords.txt": "quince",
    }
    for name, text in notes.items():
        (tmp_path / name).write_text(text)
    report = library.add("notes", [tmp_path])
    vocabulary = library.load("notes").vocabulary
    assert ("quince" in vocabulary, "owls" in vocabulary, "honey" in vocabulary) == (0, 1, 1)
    assert report.secret_lines == 10
    assert report.skipped == [
        f"{tmp_path / 'passwords.txt'}: named like a file of settings or secrets"
    ]
    assert "Quince" in "".join(read_prose([tmp_path / "a.txt"]))


def test_what_a_killed_process_left_is_swept_up(library, add):
    add("owls", OWLS)
    left = library.folder / ".bees.ftm.00.partial"
    left.touch()
    os.utime(left, (0, 0))
    add("bees", BEES)
    assert not left.exists()


def test_a_damaged_corpus_is_listed_named_and_removable(library, add):
    add("owls", OWLS)
    library.choose({"owls": 1})
    (library.folder / "owls.ftm").write_bytes(b"junk")
    assert own(library)["owls"].order == 0
    with pytest.raises(ForetypeError, match=r"owls\.ftm"):
        library.model()
    library.remove("owls")
    assert (own(library), library.chosen()) == ({}, None)


def test_the_choice_persists_and_follows_removal(library, add):
    add("owls", OWLS)
    add("bees", BEES)
    library.choose({"owls": 3, "bees": 1})
    assert Library().model().weights == [0.75, 0.25]
    assert Library().model({"bees": 1, "owls": 0}).name == "bees"
    library.remove("owls")
    assert Library().chosen() == {"bees": 1}
    with pytest.raises(ForetypeError, match=r"no corpus is called owls; there are .*bees"):
        library.load("owls")
    with pytest.raises(ForetypeError, match="bundled"):
        library.remove("prose")


@pytest.mark.parametrize(
    ("stored", "cause"), [('{"version": 2, "mix": []}', "newer Foretype"), ("[", "damaged")]
)
def test_an_unreadable_choice_is_named(library, home, stored, cause):
    home.mkdir()
    (home / "mix.json").write_text(stored)
    with pytest.raises(ForetypeError, match=rf"mix\.json: .*{cause}"):
        library.chosen()


def test_parse_mix():
    choices = ["a", "b:0.5", r"C:\models\c.ftm", "dir:1/d.ftm:2"]
    assert parse_mix(choices) == {"a": 1, "b": 0.5, r"C:\models\c.ftm": 1, "dir:1/d.ftm": 2}


@pytest.mark.parametrize("choice", ["a:-1", "a:nan", "a:inf", "a:0", "a:half", "a:0,5", "a:"])
def test_bad_weights_are_refused(choice):
    with pytest.raises(ForetypeError, match="weight"):
        parse_mix([choice])


def test_fitting_moves_weight_to_the_corpus_that_suits(library, add):
    add("owls", OWLS)
    add("bees", BEES)
    mixture = library.mixture({"owls": 0, "bees": 1})
    result = fit(mixture, OWLS * 6 + BEES)
    assert result.weights["owls"] > 0.7
    assert sum(result.weights.values()) == pytest.approx(1)
    assert result.after < result.before
    with pytest.raises(ForetypeError, match="too little text"):
        fit(mixture, OWLS)


def test_fitting_is_measured_on_text_that_it_did_not_see(library, add):
    add("owls", OWLS)
    add("bees", BEES)
    result = fit(library.mixture({"owls": 1, "bees": 1}), "Owls hunt. " * 3 + "Bees make honey.")
    assert result.after > result.before
