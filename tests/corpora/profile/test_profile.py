import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import lm
from corpora.profile import Profile, journal
from lm import ForetypeError


@pytest.fixture
def profile():
    profile = Profile()
    profile.set_learning(True)
    return profile


def on_disk(home):
    return {path.name: path.read_bytes() for path in home.rglob("*")}


def test_nothing_is_learned_until_the_user_says_so(home):
    profile = Profile()
    profile.record(["Owls hunt."])
    assert (profile.learning, profile.runs(), profile.words()) == (None, [], [])
    assert not home.exists()
    profile.set_learning(False)
    profile.record(["Owls hunt."])
    assert (Profile().learning, profile.runs()) == (False, [])


def test_runs_last(profile):
    profile.record(["Owls hunt\nat night.", "  ", "The owls don’t sleep, owls say."])
    assert Profile().runs() == ["Owls hunt at night.", "The owls don’t sleep, owls say."]
    assert Profile().learned_words().most_common(1) == [("owls", 3)]


def test_a_private_profile_reads_and_never_writes(profile, home):
    profile.add(["Tarnwick"])
    profile.record(["Owls hunt."])
    before = on_disk(home)
    private = Profile(private=True)
    private.record(["Bees hum."])
    private.set_learning(False)
    private.block(["hum"])
    private.forget(["Tarnwick", "owls"])
    private.forget_learned()
    private.import_("bees\n[learned]\nBees hum.")
    assert (private.words(), private.runs()) == (["Tarnwick"], ["Owls hunt."])
    assert on_disk(home) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_only_the_owner_can_read_it(profile, home):
    profile.import_("Tarnwick\n[blocked]\nmoist\n[confusions]\nbear bare")
    assert len(on_disk(home)) == 4
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}


def test_the_oldest_runs_go_at_the_cap(profile, monkeypatch):
    monkeypatch.setattr(journal, "MAX_CHARACTERS", 35)
    for number in range(10, 30):
        profile.record([f"run {number}"])
    assert profile.runs() == [f"run {number}" for number in range(25, 30)]


def test_writers_at_once_lose_nothing(profile):
    def write(who):
        for number in range(10):
            Profile().record([f"{who} wrote {number}"])
            Profile().add([f"{who}{number}"])

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, ["ann", "bob", "cy"]))
    assert (len(set(profile.runs())), len(set(profile.words()))) == (30, 30)


def test_forgetting_leaves_no_trace(profile, home):
    profile.add(["Tarnwick", "don"])
    profile.record(["We met in Tarnwick last May.", "TARNWICK’s inn", "tarnwick", "I don't"] * 200)
    profile.forget(["tarnwick", "don"])
    assert set(profile.learned_words()) == {"We", "met", "in", "last", "May", "inn", "I", "don't"}
    assert not any(b"tarnwick" in content.lower() for content in on_disk(home).values())
    profile.forget_learned()
    assert not any(b"last May" in content for content in on_disk(home).values())


def test_a_placeholder_is_not_a_word(profile):
    profile.record(["Run <code> twice."])
    profile.forget(["code"])
    assert set(profile.learned_words()) == {"Run", "twice"}


def test_a_hyphenated_word_is_forgotten_too(profile):
    profile.record(["We met at Stoke-Newby.", "We met in Stoke."])
    profile.forget(["stoke-newby"])
    assert profile.runs() == ["We met in Stoke."]


def test_a_word_is_added_or_blocked_but_not_both(profile):
    profile.add(["Tarnwick", "moist", "moist"])
    profile.block(["Moist"])
    assert (profile.words(), profile.blocked()) == (["Tarnwick"], ["Moist"])


def test_a_list_edited_by_hand_is_respected(profile, home):
    (home / "words.txt").write_bytes("# places\r\n\r\n Tarnwick \r\ncafe\u0301".encode("utf-16"))
    assert profile.words() == ["Tarnwick", "café"]
    profile.add(["owlet"])
    profile.forget(["café"])
    assert (home / "words.txt").read_text().split() == ["#", "places", "Tarnwick", "owlet"]


def test_a_list_in_a_legacy_encoding_keeps_its_bytes(profile, home):
    (home / "words.txt").write_bytes(b"caf\xe9\n")
    profile.add(["owlet"])
    with pytest.raises(ForetypeError, match="save it as UTF-8"):
        profile.add(["부엉이ἀ"])
    assert (home / "words.txt").read_bytes() == b"caf\xe9\nowlet\n"


@pytest.mark.parametrize("word", ["", "two words", "#tag", "a\x1b[0m", "a" * 101, "[learned]"])
def test_only_words_are_added(profile, word):
    with pytest.raises(ForetypeError):
        profile.add(["fine", word])
    assert profile.words() == []


def test_export_and_import_carry_everything(profile, tmp_path, monkeypatch):
    profile.add(["Tarnwick"])
    profile.block(["moist"])
    profile.add_confusions([["bear", "bare"]])
    profile.record(["Owls hunt.", "Owls hunt."])
    exported = profile.export()
    monkeypatch.setenv("FORETYPE_HOME", str(tmp_path / "elsewhere"))
    other = Profile()
    other.import_(exported)
    other.import_(exported)
    assert (other.words(), other.blocked()) == (["Tarnwick"], ["moist"])
    assert (other.confusions(), other.runs()) == ([["bear", "bare"]], ["Owls hunt."] * 2)


def test_a_bad_import_changes_nothing(profile):
    with pytest.raises(ForetypeError, match=r"mine\.txt: .*two words or more"):
        profile.import_("Tarnwick\n[confusions]\nalone", "mine.txt")
    with pytest.raises(ForetypeError, match=r"empty\.txt: no words"):
        profile.import_("", "empty.txt")
    assert profile.words() == []


def test_newer_files_are_refused_by_name(profile, home):
    (home / "words.txt").write_text("# Foretype list, format 2.\nowl")
    with pytest.raises(ForetypeError, match=r"words\.txt: written by a newer Foretype"):
        profile.words()
    with closing(sqlite3.connect(home / "learned.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(ForetypeError, match=r"learned\.sqlite: written by a newer Foretype"):
        profile.runs()


DAMAGE = {
    "junk": lambda data: b"junk" * 100,
    "cut short": lambda data: data[:5000],
    "wiped inside": lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("use", [Profile.runs, lambda profile: profile.forget(["bees"])])
def test_a_damaged_journal_is_named_and_set_aside(profile, home, damage, use):
    profile.add(["Tarnwick"])
    profile.record(["Owls hunt."] * 500)
    path = home / "learned.sqlite"
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    with pytest.warns(UserWarning, match=r"learned\.sqlite was damaged"):
        use(profile)
    (aside,) = home.glob("learned.sqlite.damaged*")
    assert (aside.read_bytes(), len(profile.notices)) == (damaged, 1)
    assert (profile.runs(), profile.words()) == ([], ["Tarnwick"])
    profile.forget_learned()
    assert not aside.exists()


def test_uses_are_counted_without_the_word(profile, home):
    assert profile.count_uses({"vexmoor": 1, "quillet": 2}) == {"vexmoor": 1, "quillet": 2}
    assert Profile().count_uses({"vexmoor": 1}) == {"vexmoor": 2}
    assert not any(b"vexmoor" in content for content in on_disk(home).values())
    profile.forget(["vexmoor"])
    assert profile.count_uses({"vexmoor": 1, "quillet": 1}) == {"vexmoor": 1, "quillet": 3}
    profile.forget_learned()
    assert profile.count_uses({"quillet": 1}) == {"quillet": 1}
    assert Profile(private=True).count_uses({"quillet": 1}) == {}


def test_a_strange_word_is_learned_over_two_runs(profile, home, default_model):
    def run():
        later = Profile()
        later.record(later.assistant(default_model).learnable("We saw a vorquazzle today."))

    run()
    assert not any(b"vorquazzle" in content for content in on_disk(home).values())
    run()
    assert profile.runs() == ["We saw a <unk> today.", "We saw a vorquazzle today."]


def test_an_export_writes_over_an_export_and_nothing_else(profile, tmp_path):
    mine, diary = tmp_path / "mine.txt", tmp_path / "diary.txt"
    diary.write_text("Dear diary")
    profile.export_to(mine)
    profile.add(["Tarnwick"])
    profile.export_to(mine)
    with pytest.raises(ForetypeError, match=r"diary\.txt exists"):
        profile.export_to(diary)
    assert ("Tarnwick" in mine.read_text(), diary.read_text()) == (True, "Dear diary")
    profile.export_to(diary, force=True)
    assert diary.read_text() == mine.read_text()


def test_the_assistant_follows_the_profile_across_restarts(profile):
    def offered(text):
        return [suggestion.word for suggestion in Profile().assistant(model).suggest(text)]

    model = lm.train("We met in town. We met in moist weather.")
    profile.record(["We met in Tarnwick."] * 3)
    profile.add(["Quillon"])
    assert "Tarnwick" in offered("We met in Tarn")
    assert "Quillon" in offered("We met in Qui")
    assert "moist" in offered("We met in mo")
    profile.forget(["Tarnwick"])
    profile.block(["moist"])
    assert "Tarnwick" not in offered("We met in Tarn")
    assert "moist" not in offered("We met in mo")
