import gzip
import json
import os
import subprocess
from math import log2, log10
from pathlib import Path

import pytest
from pytest import approx

import lm
from corpora.storage import decoding
from tui.cli import streaming

LINES = "a b\n\nz a\n"


@pytest.fixture
def score(foretype):
    """By add-one with a vocabulary of 5, LINES are 9/196, 1/7 and 1/280."""
    lm.train("a b a c\na b\n", 2, "add-one", "whitespace").save("m.ftm")
    return lambda *more, stdin=None: foretype("score", "-m", "m.ftm", *more, stdin=stdin).stdout


def table(output):
    return [[*map(float, line.split("\t"))] for line in output.splitlines()]


def test_each_line_gets_its_log10_perplexity_and_unknown_words(score):
    expected = [(9 / 196, 3, 0), (1 / 7, 1, 0), (1 / 280, 3, 1)]
    assert table(score(stdin=LINES)) == [
        approx([log10(p), p ** (-1 / n), unknown], abs=1e-4) for p, n, unknown in expected
    ]
    assert table(score("--no-bos", "--no-eos", stdin="a b"))[0][0] == approx(
        log10(3 / 40), abs=1e-4
    )


@pytest.mark.parametrize(
    "data",
    [
        LINES.rstrip().encode(),
        LINES.replace("\n", "\r\n").encode("utf-16"),
        LINES.replace("\n", "\r").encode("utf-8-sig"),
        b"a\rb\n \t\nz\x0ca\n",
        gzip.compress(LINES.encode()),
    ],
)
def test_the_lines_are_the_same_however_they_were_saved(score, data):
    Path("lines").write_bytes(data)
    assert score("lines") == score(stdin=LINES)


def test_lines_cross_blocks_and_files_whole(score, monkeypatch):
    expected = score(stdin=LINES * 6)
    Path("lines").write_text((LINES * 3).rstrip())
    monkeypatch.setattr(decoding, "BLOCK", 5)
    assert score("lines", "lines") == expected


def test_nothing_gives_nothing_and_blank_lines_give_lines(score):
    assert (score(stdin=""), len(table(score(stdin="\n\n")))) == ("", 2)


def test_thresholds_part_the_lines_and_leave_them_as_they_were(score, foretype):
    def kept(*options):
        return foretype("score", "-m", "m.ftm", *options, stdin="a  b\r\nz\ta\r\n").stdout_bytes

    assert (kept("--keep-below", 5), kept("--drop-below", 5)) == (b"a  b\r\n", b"z\ta\r\n")
    assert kept("--drop-below", 1, "--keep-below", 2) == b""


def test_a_field_of_json_lines_is_scored_and_the_record_is_kept(score):
    records = [json.dumps({"id": at, "body": text}) for at, text in enumerate(["a b\na b", "z"])]
    found = map(
        json.loads, score("--field", "body", "--json", stdin="\n".join(records)).splitlines()
    )
    assert [(10 ** each["log10"], each["unknown"]) for each in found] == [
        (approx((9 / 196) ** 2), 0),
        (approx(1 / 35), 1),
    ]
    assert (
        score("--field", "body", "--keep-below", 3, stdin="\n".join(records)) == records[0] + "\n"
    )


def test_a_field_that_is_null_is_an_empty_text(score):
    assert score("--field", "body", stdin='{"body": null}') == score(stdin="\n")


def test_the_difference_between_two_models_is_in_bits_for_each_token(score):
    lm.train("a b c", 1, "mle", "whitespace").save("general.ftm")
    ((*_, difference),) = table(score("--minus", "general.ftm", stdin="a b"))
    assert difference == approx(-log2(9 / 196) / 3 - 2, abs=1e-4)
    assert score("--minus", "general.ftm", "--keep-below", 0, stdin="c c\na b\n") == "a b\n"


def test_json_has_null_for_what_is_infinite(score):
    lm.train("a b", 2, "mle", "whitespace").save("m.ftm")
    found = json.loads(score("--json", "--echo", stdin="b a"))
    assert found == {"log10": None, "perplexity": None, "unknown": 0, "text": "b a"}


@pytest.mark.parametrize(
    ("options", "stdin", "cause"),
    [
        (["--field", "t"], '{"t": "a"}\n{"t":\n', "<stdin>:2: not JSON"),
        (["--field", "t"], '{"t": 1}', "<stdin>:1: no text in a field called 't'"),
        (["--minus", "austen"], "a", "tokenised alike"),
        (["--keep-below", "nan"], "a", "must be a number"),
        (["-", "gone.txt"], "a", "gone.txt: No such file"),
        (["."], None, "a folder"),
        (["m.ftm"], None, "binary"),
        ([], gzip.compress(b"a b\n" * 50)[:-9], "damaged"),
    ],
)
def test_score_refuses(score, refused, options, stdin, cause):
    assert cause in refused("score", "-m", "m.ftm", *options, stdin=stdin)


def test_a_pipe_is_answered_before_it_ends(score, program):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "bufsize": 1}
    with subprocess.Popen([*program, "score", "-m", "m.ftm"], **pipes) as process:
        for line in "a b\n", "é a\n", "c\n":
            process.stdin.write(line)
            assert process.stdout.readline() == score(stdin=line)


@pytest.mark.skipif(os.name != "posix", reason="only there can a pipe be watched")
def test_a_pipe_that_is_never_silent_is_answered_too(monkeypatch):
    monkeypatch.setattr(streaming, "_LONGEST_WAIT", -1)
    monkeypatch.setattr(streaming.select, "select", lambda watched, *rest: [watched])
    reading, writing = os.pipe()
    with os.fdopen(reading) as pipe, os.fdopen(writing, "wb", buffering=0) as source:
        monkeypatch.setattr("sys.stdin", pipe)
        source.write(b"one line that has come\nand half")
        burst = next(streaming.bursts(streaming.runs_of_lines(["-"], None)))
        assert [run.lines for run in burst] == [["one line that has come"]]
