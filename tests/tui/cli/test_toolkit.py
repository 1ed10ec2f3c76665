"""train, eval, compare, classify, generate and convert."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

import lm

OWLS = "Owls hunt mice at night. Owls hunt voles. Owls sleep by day.\n"
BEES = "Bees make honey. Bees visit the café garden by day.\n"


@pytest.fixture
def result(foretype):
    """Run a command that must succeed, with owls.txt and bees.txt at hand."""
    Path("owls.txt").write_text(OWLS, encoding="utf-8")
    Path("bees.txt").write_text(BEES, encoding="utf-8")

    def run(command, stdin=None):
        done = foretype(*command.split(), stdin=stdin)
        assert done.exit_code == 0, done.stderr
        return json.loads(done.stdout) if "--json" in command else done

    return run


def test_train_gives_the_model_that_python_does_and_reports_on_stderr(result):
    done = result("train owls.txt - -o m.ftm --order 2", stdin=BEES)
    assert done.stdout == "" and "fallback discounts" in done.stderr and "m.ftm" in done.stderr
    assert lm.load("m.ftm").score(OWLS) == lm.train([OWLS, BEES], 2).score(OWLS)


def test_train_says_when_it_could_not_keep_to_the_memory_cap(result):
    assert "more than --memory" in result("train owls.txt -o m.ftm --memory 1M").stderr
    assert "more than --memory" not in result("train owls.txt -o m.ftm --memory 0.5G").stderr


def test_train_takes_settings_and_vocabulary_options(result):
    Path("words.txt").write_text("Owls\r\n\r\nhunt\r\n")
    result("train owls.txt -o a.ftm --smoothing interpolated --lambdas .1,.3,.5 --max-words 2")
    tuned = result(
        "train owls.txt -o b.ftm --smoothing add-k --held-out bees.txt --vocabulary words.txt"
    )
    a, b = lm.load("a.ftm"), lm.load("b.ftm")
    assert (a.settings, a.vocabulary.words[3:]) == ({"lambdas": [0.1, 0.3, 0.5]}, [".", "owls"])
    assert b.vocabulary.words[3:] == [".", "hunt", "owls"]
    assert f"tuned k: {b.settings['k']}" in tuned.stderr


def test_counts_go_out_and_come_back_in_any_encoding(result):
    result("train bees.txt -o bees.ftm --tokenize whitespace")
    result("convert bees.ftm -o bees.counts")
    text = Path("bees.counts").read_text(encoding="utf-8")
    Path("sent.gz").write_bytes(gzip.compress(text.encode("utf-16")))
    result("train --counts sent.gz -o again.ftm")
    assert lm.load("again.ftm").score(BEES) == lm.load("bees.ftm").score(BEES)


def test_convert_smooths_anew_shrinks_and_mixes(result):
    result("train owls.txt -o owls.ftm")
    result("train bees.txt -o bees.arpa.gz")
    result("convert owls.ftm -o small.ftm --smoothing katz --prune 2 --quantise 8")
    small = lm.load("small.ftm")
    assert (small.smoothing, small.ngram_counts[1:], small.has_counts) == ("katz", (3, 1), False)
    result("convert owls.ftm:3 bees.arpa.gz:1 -o mix.arpa")
    mixture = lm.Mixture([lm.load("owls.ftm"), lm.load("bees.arpa.gz")], [3, 1])
    assert lm.load("mix.arpa").prob("day", ["by"]) == approx(mixture.prob("day", ["by"]))


def test_an_imported_model_joins_the_library(result):
    result("train owls.txt -o owls.arpa --tokenize whitespace")
    result("corpus add imported owls.arpa")
    assert result("generate Owls -m imported -t 0 --length 1").stdout == "Owls hunt...\n"


def test_eval(result):
    result("train owls.txt -o m.ftm")
    found = result("eval - -m m.ftm --json --words", stdin="Owls hunt bees.")
    assert found["perplexity"] == approx(lm.load("m.ftm").perplexity("Owls hunt bees."))
    assert (found["unknown_rate"], found["top_k"]["1"]) == approx((1 / 5, 2 / 3))
    assert found["savings"] == approx(8 / 15)
    assert [word["order"] for word in found["words"]] == [2, 3, 1, 1, 2]
    shown = result("eval bees.txt -m m.ftm --words").stdout
    assert "1-gram  honey  (unknown)" in shown and "Keystrokes saved" in shown


def test_eval_says_why_there_is_no_perplexity(result):
    result("train owls.txt -o stupid.ftm --smoothing stupid-backoff")
    result("train owls.txt -o mle.ftm --smoothing mle")
    assert result("eval bees.txt -m stupid.ftm --json")["perplexity"] is None
    assert "scores, not probabilities" in result("eval bees.txt -m stupid.ftm").stdout
    assert "probability 0 for" in result("eval bees.txt -m mle.ftm").stdout


def test_compare_prints_a_table_and_a_chart(result):
    Path("both.txt").write_text((OWLS + BEES) * 20, encoding="utf-8")
    shown = result("compare both.txt --order 2").stdout
    assert all(name in shown for name in lm.SMOOTHINGS) and "█" in shown
    found = result("compare both.txt --order 2 --smoothing katz --seed 3 --json")["results"]
    assert [(each["smoothing"], each["order"]) for each in found] == [("katz", 1), ("katz", 2)]


def test_classify_takes_models_and_text_as_classes(result):
    result("train owls.txt -o owls.ftm")
    lines = result("classify --lines - -m owls.ftm -m bees.txt", stdin="Mice sleep.\n\nHoney!\n")
    assert [line.split()[:2] for line in lines.stdout.splitlines()] == [
        ["<stdin>:1", "owls"],
        ["<stdin>:3", "bees"],
    ]
    (found,) = result("classify bees.txt -m owls.txt -m bees.txt --tokenize characters --json")
    assert (found["file"], found["class"]) == ("bees.txt", "bees")


def test_classify_takes_each_file_of_a_folder_by_itself(result):
    Path("notes").mkdir()
    for name, data in ("a.txt", b"Honey!"), ("b.bin", b"\0\1"), ("c.txt", b"Mice sleep."):
        Path("notes", name).write_bytes(data)
    done = result("classify notes -m owls.txt -m bees.txt")
    assert [line.split()[1] for line in done.stdout.splitlines()] == ["bees", "owls"]
    assert "b.bin" in done.stderr


def test_generate(result):
    result("train owls.txt -o m.ftm --smoothing mle")
    first, second = (result("generate Owls -m m.ftm --seed 4 -n 3").stdout for _ in range(2))
    assert first == second and all(line in OWLS for line in first.splitlines())
    best = result("generate Owls hunt -m m.ftm --best 2 --json")
    assert {each["text"] for each in best} == {"Owls hunt voles.", "Owls hunt mice at night."}
    result("words block hunt")
    assert result("generate Owls -m m.ftm -t 0").stdout == "Owls sleep by day.\n"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train empty.txt -o m.ftm", "empty.txt: no words"),
        ("train photo.jpg -o m.ftm", "photo.jpg: a binary file"),
        ("train gone.txt -o m.ftm", "gone.txt: No such file"),
        ("train owls.txt -o photo.jpg", "exists and is no model"),
        ("train empty.txt -o empty.txt", "would replace an input"),
        ("train owls.txt -o no/m.ftm", "no folder"),
        ("train owls.txt -o .", "not a regular file"),
        ("train owls.txt -o m.ftm --k 2", "kneser-ney has no setting called k"),
        ("train owls.txt -o m.ftm --memory lots", "such as 500M"),
        ("train --counts owls.txt -o m.ftm", "owls.txt: line 1: expected a whole number"),
        ("eval owls.txt -m gone.ftm", "gone.ftm: No such file"),
        ("eval owls.txt -m photo.jpg", "photo.jpg: not a Foretype model"),
        ("compare owls.txt", "10 sentences or more"),
        ("classify owls.txt -m bees.txt", "two or more classes"),
        ("classify empty.txt -m owls.txt -m bees.txt", "empty.txt: no words"),
        ("generate --best 2 --seed 1", "nothing at random"),
        ("convert owls.txt -o m.ftm", "owls.txt: not a Foretype model"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(result, refused, command, message):
    Path("empty.txt").touch()
    Path("photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)))
    assert message in refused(*command.split())
    assert not Path("m.ftm").exists() and Path("owls.txt").read_text() == OWLS


@pytest.mark.skipif(sys.platform == "win32", reason="no limit on the size of files to set")
@pytest.mark.parametrize("memory", ["1M", "3G"])
def test_running_out_of_disk_leaves_nothing(foretype, program, memory):
    import resource

    Path("long.txt").write_text(" ".join(f"w{n}" for n in range(5000)))
    done = subprocess.run(
        [
            *program,
            "train",
            "long.txt",
            "-o",
            "m.ftm",
            "--tokenize",
            "whitespace",
            "--memory",
            memory,
        ],
        env=os.environ | {"TMPDIR": str(Path.cwd()), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and done.stderr.endswith("File too large\n")
    assert [path.name for path in Path().iterdir()] == ["long.txt"]


@pytest.mark.parametrize(("tokenize", "best"), [("characters", "k"), ("cased-characters", "K")])
def test_a_model_of_characters_predicts(foretype, tokenize, best):
    options = "--order", 10, "--tokenize", tokenize, "--smoothing", "mle"
    foretype("train", "-", "-o", "m.ftm", *options, stdin="Hong Kong")
    assert foretype("predict", "-m", "m.ftm", "Hong ").stdout.split() == [best, "100.0%"]


def test_predict_says_what_its_figures_are_and_can_give_the_models_own(foretype):
    lm.train("we go\nwe go\nwe\nwe", 2, "mle", "whitespace").save("m.ftm")
    assert "shares among the words" in foretype("predict", "-m", "m.ftm", "we ").stderr
    plain = foretype("predict", "-m", "m.ftm", "--plain", "we")
    assert plain.stdout.split() == ["</s>", "50.0%", "go", "50.0%"]
    assert "P(token | context)" in plain.stderr


def test_an_empty_vocabulary_is_refused(refused):
    Path("words").touch()
    assert "words: no words" in refused("train", "-", "-o", "m", "--vocabulary", "words", stdin="a")


def test_savings_are_the_same_however_accents_are_coded(foretype):
    def measured(text):
        return json.loads(foretype("eval", "-", "-m", "m.ftm", "--json", stdin=text).stdout)

    lm.train("Un été à Paris.").save("m.ftm")
    assert measured("Un e\u0301te\u0301 a\u0300 Paris.") == measured("Un été à Paris.")


def test_eval_counts_the_vocabulary_as_add_one_does(foretype):
    model = lm.train("a b c", 2, "add-one", "whitespace")
    model.save("m.ftm")
    size = json.loads(foretype("eval", "-", "-m", "m.ftm", "--json", stdin="a").stdout)[
        "vocabulary"
    ]
    assert size == 5 == round(1 / model.prob("a", ["never"]))


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ("kneser-ney --discount 0.75", {"discount": [0.75]}),
        ("stupid-backoff --factor 0.3", {"factor": 0.3}),
        ("add-k --k 2 --unigram-prior", {"k": 2, "unigram_prior": True}),
        ("mle --plain", {"plain": True}),
    ],
)
def test_train_takes_the_textbooks_settings(foretype, options, settings):
    foretype("train", "-", "-o", "m.ftm", "--smoothing", *options.split(), stdin="a b a c")
    assert lm.load("m.ftm").settings == settings
