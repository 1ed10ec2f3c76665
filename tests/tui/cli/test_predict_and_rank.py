import json
from pathlib import Path

import pytest

NBEST = """\
0 ||| hunt owls mice ||| lm: -1 ||| -1
0 ||| owls hunt mice ||| lm: -2 ||| -30

1 ||| owls sleep by day ||| lm: -1 ||| -1
1 ||| day by sleep owls ||| lm: -1 ||| -2
"""


def first_word(result):
    return result.stdout.split()[0]


def test_predict_offers_next_words_and_completions(foretype):
    assert first_word(foretype("predict", "Thank you very ")) == "much"
    assert first_word(foretype("predict", "See", "you", "tom")) == "tomorrow"


def test_predict_goes_on_from_a_finished_word(foretype):
    assert first_word(foretype("predict", "Thank you very")) == "much"
    assert first_word(foretype("predict", "Thank you very", "--complete")) != "much"


def test_predict_reads_a_pipe_and_writes_json(foretype, owls):
    result = foretype("predict", "-", "-m", owls, "-k", 1, "--json", stdin="Owls hunt m\r\n")
    (best,) = json.loads(result.stdout)
    assert (best["word"], best["replaces"]) == ("mice", 1)
    assert 0 < best["probability"] <= 1


def test_rank_expands_choices(foretype):
    ranked = json.loads(foretype("rank", "I think {there|their|they're} okay", "--json").stdout)
    assert ranked[0]["text"] == "I think they're okay"
    assert len(ranked) == 3
    assert sum(each["probability"] for each in ranked) == pytest.approx(1)


def test_rank_prints_the_most_probable_first(foretype, owls):
    lines = foretype("rank", "-m", owls, "Mice hunt owls.", "Owls hunt mice.").stdout.splitlines()
    assert [line.split(None, 2)[2] for line in lines] == ["Owls hunt mice.", "Mice hunt owls."]


@pytest.mark.parametrize(
    ("lines", "winners"),
    [
        (NBEST, ["owls hunt mice", "owls sleep by day"]),
        ("hunt owls\nowls hunt\n\nowls sleep\nsleep owls\n", ["owls hunt", "owls sleep"]),
        ("\nhunt owls\n\nowls hunt\n\n", ["hunt owls", "owls hunt"]),
    ],
)
def test_rank_reranks_lists_from_a_file_or_a_pipe(foretype, owls, lines, winners):
    Path("lists").write_bytes(lines.replace("\n", "\r\n").encode("utf-16"))
    assert foretype("rank", "-m", owls, "--best", "lists").stdout.splitlines() == winners
    assert foretype("rank", "-m", owls, "--best", stdin=lines).stdout.splitlines() == winners


def test_rank_can_add_each_candidates_own_score(foretype, owls):
    def scores(*options):
        ranked = json.loads(foretype("rank", "-m", owls, "--json", *options, stdin=NBEST).stdout)
        return {each["text"]: each["log10"] for each in ranked if each["list"] == "0"}

    alone, weighted = scores(), scores("--score-weight", 0.5)
    assert list(weighted) == ["hunt owls mice", "owls hunt mice"]
    assert weighted["owls hunt mice"] == pytest.approx(alone["owls hunt mice"] - 15)


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ([], "\n", "no sentences"),
        (["gone.txt"], None, "gone.txt: No such file"),
        ([], "A title\n" + NBEST, "<stdin>:1: expected ID ||| TEXT"),
        (["--score-weight", 1], "0 ||| owls ||| high", "<stdin>:1: expected a score"),
        (["--score-weight", "nan"], NBEST, "--score-weight"),
        (["{a|b} " * 30], None, "limit"),
        ([], ("{a|b} " * 10 + "\n") * 20, "limit"),
    ],
)
def test_rank_refuses(refused, owls, arguments, stdin, cause):
    assert cause in refused("rank", "-m", owls, *arguments, stdin=stdin)


def test_plain_predictions_are_the_models_own(foretype):
    Path("sam.txt").write_text("I am Sam\nSam I am\nI do not like green eggs and ham\n")
    foretype("train", "sam.txt", "-o", "sam.ftm", "--order", 2, "--smoothing", "mle")
    found = json.loads(foretype("predict", "--plain", "-m", "sam.ftm", "I", "--json").stdout)
    shares = {each["word"]: each["probability"] for each in found}
    assert shares == pytest.approx({"am": 2 / 3, "do": 1 / 3})
