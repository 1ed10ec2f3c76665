import gzip
import re
from math import isnan, log10

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import lm
from lm.ngrams.formats import reading

ARPA = """\
\\data\\
ngram 1=6
ngram 2=4
ngram 3=2

\\1-grams:
-1.5\t<unk>\t-0.25
-99\t<s>\t-0.5
-0.75\t</s>
-0.5\towls\t-0.125
-0.625\thunt\t0.25
-1.25\tmice

\\2-grams:
-0.25\t<s> owls\t-0.0625
-0.375\towls hunt\t-1
-0.125\tmice </s>
-2\t<unk> mice

\\3-grams:
-0.03125\t<s> owls hunt
-0.01\thunt hunt mice

\\end\\
"""
# Worked by hand: the longest match, plus the back-off weight of each longer context that is listed.
SCORES = {
    "<s> owls": -0.25,
    "<s> owls hunt": -0.03125,
    "mice owls hunt": -0.375,
    "<s> owls mice": -0.0625 - 0.125 - 1.25,
    "owls hunt mice": -1 + 0.25 - 1.25,
    "owls voles": -0.125 - 1.5,
    "voles mice": -2,
    "hunt hunt mice": -0.01,  # though neither its start nor its end is listed
    "hunt hunt": 0.25 - 0.625,
    "hunt mice </s>": -0.125,
}
PREAMBLE = "## A toolkit's banner\nBeginning of data mark: \\data\\\n\\1-grams:\np_1 wd_1\n\n"


def backwards(section):
    heading, *lines = section[0].split("\n")
    return "\n".join([heading, *lines[::-1]])


DIALECTS = {
    "plain": str.encode,
    "gzipped": lambda text: gzip.compress(text.encode()),
    "banner and spaces": lambda text: (PREAMBLE + text.replace("\t", "  ")).encode(),
    "unsorted": lambda text: re.sub(r"\\\d-grams:(\n.+)+", backwards, text).encode(),
    "blank lines": lambda text: text.replace("\n", " \n\n").encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "shouted markers": lambda text: re.sub("<.*?>", lambda m: m[0].upper(), text).encode(),
    "exponents": lambda text: re.sub(r"-\d\.\d+", lambda m: f"{float(m[0]):E}", text).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


def load(folder, data):
    (folder / "owls.arpa").write_bytes(data if isinstance(data, bytes) else data.encode())
    return lm.load(folder / "owls.arpa")


def scores(model, case=str):
    found = {ngram: [w if "<" in w else case(w) for w in ngram.split()] for ngram in SCORES}
    return {ngram: log10(model.prob(words[-1], words[:-1])) for ngram, words in found.items()}


@pytest.mark.parametrize("block", [7, 1 << 20])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_reads_each_dialect(tmp_path, monkeypatch, dialect, block):
    monkeypatch.setattr(reading, "_BLOCK", block)
    assert scores(load(tmp_path, DIALECTS[dialect](ARPA))) == approx(SCORES, abs=1e-6)


def test_an_upper_case_model_scores_as_it_stands_and_suggests_in_lower_case(tmp_path):
    model = load(tmp_path, ARPA.upper())
    assert scores(model, str.upper) == approx(SCORES, abs=1e-6)
    assert lm.Assistant(model).suggest("Owls ")[0].word == "hunt"


def test_without_unk_an_unknown_word_scores_as_in_kenlm(tmp_path):
    text = re.sub(".*<unk>.*\n", "", ARPA).replace("1=6", "1=5").replace("2=4", "2=3")
    for name in "again.ftm", "again.arpa":
        load(tmp_path, text).save(tmp_path / name)
        assert log10(lm.load(tmp_path / name).prob("voles")) == approx(-100)


def test_an_order_may_be_empty(tmp_path):
    text = re.sub(r".*\t\S+ \S+ \S+\n", "", ARPA).replace("3=2", "3=0")
    assert log10(load(tmp_path, text).prob("hunt", ["<s>", "owls"])) == approx(-0.0625 - 0.375)


def test_writes_what_kenlm_reads(tmp_path):
    lm.train("a a b", 2, "mle", "whitespace").save(tmp_path / "m.ARPA")
    assert (tmp_path / "m.ARPA").read_text() == (
        "\\data\\\nngram 1=5\nngram 2=4\n\n\\1-grams:\n"
        "-99.0000000\t<unk>\t0.0000000\n-99.0000000\t<s>\t-99.0000000\n"
        "-0.6020600\t</s>\t0.0000000\n-0.3010300\ta\t-99.0000000\n-0.6020600\tb\t-99.0000000\n"
        "\n\\2-grams:\n"
        "0.0000000\t<s> a\n-0.3010300\ta a\n-0.3010300\ta b\n0.0000000\tb </s>\n\n\\end\\\n"
    )


@pytest.mark.parametrize("smoothing", ["kneser-ney", "stupid-backoff"])
@pytest.mark.parametrize("tokenize", ["prose", "whitespace", "characters"])
def test_odd_text_keeps_its_scores_through_a_round_trip(tmp_path, tokenize, smoothing):
    text = "The <unk> and <s> met.\nA\x0bB, no\xa0break <S> \\end\\ </s> Ünï\x85code -1.5\n"
    model = lm.train(text, 4, smoothing, tokenize)
    model.save(tmp_path / "odd.arpa.gz")
    asked = text + "And the rest, unseen."
    assert lm.load(tmp_path / "odd.arpa.gz").score(asked) == approx(model.score(asked))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ngram 2=4", "ngram two", "line 3: expected ngram 2=COUNT"),
        ("ngram 2=4", "ngram 2=5", "line 20: 4 2-grams of the 5 declared"),
        ("ngram 2=4", "ngram 2=3", "line 18: more 2-grams than the 3"),
        ("ngram 1=6", f"ngram 1={10**17}", "line 14: 6 1-grams of the 100,"),
        ("3=2", "3=2" + "".join(f"\nngram {n}=1" for n in range(4, 12)), "line 12: .* of 10"),
        ("-1.25\tmice", "-1,25\tmice", "line 12: expected a log10 probability"),
        ("-1.25\tmice", "nan\tmice", "line 12: .* 0 or less"),
        ("-1.25\tmice", "1.25\tmice", "line 12: .* 0 or less"),
        ("-1.25\tmice", "-1.25\tfield mice", "line 12: expected a back-off weight"),
        ("-1.25\tmice", "-1.25\tmice\t1e9", "line 12: .* out of range"),
        ("-1.25\tmice", "-1.25\t" + "m" * 5000, "line 12: a word is longer than the limit"),
        ("-1.25\tmice", "m" * (3 << 20), "line 12: longer than the limit"),
        ("mice </s>", "mice", "line 17: expected a probability, 2 words"),
        ("mice </s>", "mice run", "line 17: a word is not among the 1-grams"),
        ("mice </s>", "owls hunt", "line 17: the same n-gram as on line 16"),
        ("\\2-grams:", "\\3-grams:", r"line 14: expected \\2-grams:"),
        ("\\end\\", "", "line 24: truncated"),
        ("\\data\\", "data", "not a Foretype model file, nor ARPA"),
        ("\\data\\", "# foretype 2\n\\data\\", "newer version"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_gets_its_line_and_cause(tmp_path, old, new, message):
    with pytest.raises(lm.ModelFileError, match=f"owls.arpa: .*{message}"):
        load(tmp_path, ARPA.replace(old, new))


def test_irstlms_intermediate_format_is_refused_by_name(tmp_path):
    with pytest.raises(lm.ModelFileError, match=r"IRSTLM's intermediate .* `compile-lm"):
        load(tmp_path, f"iARPA\n\n{ARPA}")


def test_a_model_whose_sentences_cannot_end_is_refused(tmp_path):
    with pytest.raises(lm.ModelFileError, match="</s> is missing"):
        load(tmp_path, ARPA.replace("</s>", "stop"))


def test_other_encodings_and_damaged_gzip_are_named(tmp_path):
    with pytest.raises(lm.ModelFileError, match="line 12: not UTF-8"):
        load(tmp_path, ARPA.replace("mice", "mïce").encode("latin-1"))
    with pytest.raises(lm.ModelFileError, match="cut short"):
        load(tmp_path, gzip.compress(ARPA.encode())[:-40])


@settings(max_examples=400)
@given(data=st.data())
def test_fuzzing_gives_a_model_or_one_line(tmp_path_factory, damaged, data):
    try:
        model = load(tmp_path_factory.getbasetemp(), data.draw(damaged(ARPA.encode())))
    except lm.ModelFileError as error:
        assert "owls.arpa: " in str(error) and "\n" not in str(error)
    else:
        assert not isnan(model.score("owls hunt mice"))
