import json
from pathlib import Path

import pytest

from corpora.bundle import DEFAULT_MIX
from corpora.library import Library
from corpora.profile import Profile

BEES = "Bees make honey in summer. Bees sleep in winter.\n"


@pytest.fixture
def bees(foretype):
    assert foretype("corpus", "add", "bees", "-", "--order", 2, stdin=BEES).exit_code == 0
    return "bees"


def weights(foretype):
    entries = json.loads(foretype("corpus", "list", "--json").stdout)
    return {entry["name"]: entry["weight"] for entry in entries if entry["weight"]}


def test_list_shows_size_order_and_origin(foretype, bees):
    row = foretype("corpus", "list").stdout.splitlines()[-1].split()
    assert (row[0], row[3], row[5:]) == ("bees", "2", ["kB", "standard", "input"])


def test_add_reports_what_it_skipped_and_adds_to_what_exists(foretype, bees):
    Path("notes").mkdir()
    Path("notes/a.md").write_text("Wasps *make* paper")
    Path("notes/b.png").write_bytes(b"\x89PNG\0")
    result = foretype("corpus", "add", bees, "notes")
    assert result.stdout == "Added 3 words to bees.\n"
    assert "b.png: a binary file" in result.stderr


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", [], "a.txt: no words"),
        (b"___", [], "a.txt: no words"),
        (b"\xff\xd8\0", [], "a.txt: a binary file"),
        (b"Owls hunt.", ["--order", 11], "order must be from 1 to 10"),
    ],
)
def test_add_refuses(refused, home, content, options, cause):
    Path("a.txt").write_bytes(content)
    assert cause in refused("corpus", "add", "mine", "a.txt", *options)
    assert not (home / "corpora").exists()


def test_the_mix_in_force(foretype, refused, home, owls, bees):
    def suggested(*options):
        return foretype("predict", "They sleep ", *options).stdout.split()[0]

    assert weights(foretype) == pytest.approx(DEFAULT_MIX)
    (home / "settings.toml").write_text("[mix]\nbees = 2")
    assert suggested() == "in"
    foretype("corpus", "use", owls)
    assert (suggested(), suggested("-m", bees)) == ("by", "in")
    foretype("corpus", "use", "owls:3", "bees")
    assert "no corpus is called wasps" in refused("corpus", "use", "wasps")
    assert weights(foretype) == {"owls": 0.75, "bees": 0.25}
    foretype("corpus", "use", "--default")
    assert weights(foretype) == {"bees": 1}


def test_remove(foretype, refused, owls):
    assert foretype("corpus", "remove", owls).exit_code == 0
    assert "no corpus is called owls" in refused("corpus", "remove", owls)
    assert Path("owls.txt").exists()


def test_tune_keeps_better_weights(foretype, refused, owls, bees):
    Path("mine.txt").write_text(BEES * 4)
    foretype("corpus", "use", owls)
    assert "no weights to fit" in refused("corpus", "tune", "mine.txt")
    foretype("corpus", "use", owls, bees)
    assert "perplexity" in foretype("corpus", "tune", "mine.txt", "--dry-run").stdout
    assert weights(foretype)["bees"] == 0.5
    result = json.loads(foretype("corpus", "tune", "mine.txt", "--json").stdout)
    assert result["after"] < result["before"]
    assert weights(foretype)["bees"] == pytest.approx(result["weights"]["bees"])
    assert result["weights"]["bees"] > 0.9


def test_words_are_listed_by_kind_and_forgotten(foretype):
    foretype("words", "add", "Tarnwick", "owlet")
    foretype("words", "block", "moist")
    foretype("words", "confuse", "bear", "bare")
    assert foretype("words", "learning", "on").stdout == "Learning is on.\n"
    Profile().record(["owlet calls", "calls"])
    foretype("words", "forget", "owlet")
    assert [line.split() for line in foretype("words", "list").stdout.splitlines()] == [
        ["added", "Tarnwick"],
        ["blocked", "moist"],
        ["confusions", "bear", "bare"],
        ["learned", "calls", "2"],
    ]
    foretype("words", "forget", "--learned")
    assert json.loads(foretype("words", "list", "--json").stdout)["learned"] == {}


def test_words_move_to_another_machine(foretype, monkeypatch, tmp_path):
    foretype("words", "import", "-", stdin="# mine\r\ncafé\r\n\r\nTarnwick\r\n".encode("cp1252"))
    foretype("words", "export", "words.txt")
    assert Path("words.txt").read_bytes() == foretype("words", "export").stdout_bytes
    monkeypatch.setenv("FORETYPE_HOME", str(tmp_path / "other"))
    foretype("words", "import", "words.txt")
    assert foretype("words", "list", "--only", "added").stdout == "café\nTarnwick\n"


def test_a_blocked_word_is_not_predicted(foretype, owls):
    assert "mice" in foretype("predict", "-m", owls, "Owls hunt ").stdout
    foretype("words", "block", "mice")
    assert "mice" not in foretype("predict", "-m", owls, "Owls hunt ").stdout


def test_add_says_what_it_left_out_and_train_leaves_out_nothing(foretype):
    Path("notes.txt").write_text("Owls hunt mice.\n\nPasswords:\nquince\nmedlar\n")
    assert "Left out 3 lines" in foretype("corpus", "add", "notes", "notes.txt").stderr
    foretype("train", "notes.txt", "-o", "notes.ftm")
    assert "medlar" not in Library().load("notes").vocabulary
    assert "medlar" in Library().load("notes.ftm").vocabulary


def test_encoding_overrules_the_guess(foretype, refused):
    Path("greek.txt").write_bytes(b"caf\xe9")
    foretype("corpus", "add", "greek", "greek.txt", "--encoding", "iso-8859-7")
    foretype("words", "import", "greek.txt", "--encoding", "iso-8859-7")
    assert "cafι" in Library().load("greek").vocabulary
    assert foretype("words", "list", "--only", "added").stdout == "cafι\n"
    assert "not an encoding" in refused("words", "import", "greek.txt", "--encoding", "greekish")


def test_export_needs_force_to_write_over_another_file(foretype, refused):
    Path("diary.txt").write_text("Dear diary")
    assert "give --force" in refused("words", "export", "diary.txt")
    assert Path("diary.txt").read_text() == "Dear diary"
    assert foretype("words", "export", "diary.txt", "--force").exit_code == 0
    assert "[words]" in Path("diary.txt").read_text()


def test_a_damaged_journal_is_named_and_blocks_nothing(foretype, home):
    home.mkdir()
    (home / "learned.sqlite").write_bytes(b"junk" * 100)
    result = foretype("predict", "Thank ")
    assert (result.exit_code, result.stdout.split()[0]) == (0, "you")
    assert "learned.sqlite was damaged" in result.stderr


def test_a_crash_exits_with_2(foretype, monkeypatch):
    monkeypatch.setattr(Library, "entries", lambda self: 1 / 0)
    assert foretype("corpus", "list").exit_code == 2
