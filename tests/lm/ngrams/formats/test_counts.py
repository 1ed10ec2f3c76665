import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import lm

PLAIN = "<s>\t4\nowls\t4\nhunt\t3\nsleep\t1\n<s> owls\t4\nowls hunt\t3\nowls sleep\t1\n"
BY_YEAR = (
    "_START_ owls\t1990\t4\t2\nowls hunt\t1990\t1\t1\nowls hunt\t1991\t2\t1\n"
    "owls_NOUN hunt\t1990\t1\t1\nowls _VERB_\t1990\t4\t1\nowls sleep\t2001\t1\t1\n"
)
FORMS = {
    "srilm": PLAIN,
    "web 1t": PLAIN.replace("<s>", "<S>"),
    "spaces and blank lines": "\ufeff\n" + PLAIN.replace("\t", " ").replace("\n", "\r\n\r\n"),
    "bigrams alone, repeated": "<s> owls\t4\nowls hunt\t1\nowls sleep\t1\nowls hunt\t2",
    "padded": PLAIN + "<s> <s>\t4\n",
    "books 2009": BY_YEAR.replace("\n", "\t1\n"),
    "books 2012": BY_YEAR,
    "books 2020": "_START_ owls\t1990,4,2\nowls hunt\t1990,1,1\t1991,2,1\nowls sleep\t2001,1,1\n",
}


def train(folder, data, **options):
    (folder / "owls.counts").write_bytes(data if isinstance(data, bytes) else data.encode())
    return lm.train_on_counts(folder / "owls.counts", **options)


@pytest.mark.parametrize("form", FORMS)
def test_reads_each_form(tmp_path, form):
    model = train(tmp_path, FORMS[form], smoothing="mle")
    assert model.vocabulary.words[3:] == ["hunt", "owls", "sleep"]
    found = model.prob("owls", ["<s>"]), model.prob("hunt", ["owls"]), model.prob("sleep")
    assert found == approx((1, 3 / 4, 1 / 8))


def test_files_add_up(tmp_path):
    (tmp_path / "a.txt").write_text(PLAIN)
    (tmp_path / "b.gz").write_bytes(gzip.compress(b"owls sleep\t%d\n" % (3 * 10**12)))
    model = lm.train_on_counts([tmp_path / "a.txt", tmp_path / "b.gz"], smoothing="mle")
    assert model.prob("hunt", ["owls"]) == approx(1e-12)


def test_writes_the_plain_form(tmp_path):
    lm.train("a a", 2, tokenize="whitespace").save(tmp_path / "a.counts")
    expected = "<unk>\t0\n<s>\t1\n</s>\t1\na\t2\n<s> a\t1\na </s>\t1\na a\t1\n"
    assert (tmp_path / "a.counts").read_text() == expected


@pytest.mark.parametrize("smoothing", lm.SMOOTHINGS)
@pytest.mark.parametrize("options", [{"order": 4}, {"order": 2, "min_count": 3}])
def test_counts_give_the_model_that_the_text_does(tmp_path, sample, smoothing, options):
    lm.train(sample(), 4, tokenize="whitespace").save(tmp_path / "all.counts.gz")
    model = lm.train_on_counts(tmp_path / "all.counts.gz", smoothing=smoothing, **options)
    direct = lm.train(sample(), smoothing=smoothing, tokenize="whitespace", **options)
    assert model.score(sample(50, 2)) == direct.score(sample(50, 2))


def test_as_prose_case_is_folded_and_remembered(tmp_path):
    model = train(
        tmp_path, "in Paris\t9\nIn paris\t1\nin town\t5", smoothing="mle", tokenize="prose"
    )
    assert model.prob("paris", ["in"]) == approx(2 / 3)
    assert lm.generate(model, "Born in", temperature=0, length=1) == " Paris..."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ngram\tcount\nowls\t1", "line 1: expected a whole number"),
        ("owls\t1\n\nhunt\t1.5", "line 3: expected a whole number"),
        ("owls\t1\nhunt", "line 2: expected words, a tab and a count"),
        ("owls\t-1", "line 1: a count can't be negative"),
        ("owls\t" + "9" * 18, "line 1: the counts add up to over"),
        ("owls\t" + "9" * 25, "line 1: expected a whole number"),
        ("a b c d e f g h i j k\t1", "line 1: more words than the limit of 10"),
        ("owls\t1990\t1\t1\nhunt\t3", "line 2: expected counts by year"),
        ("owls\t1\nmïce\t1".encode("latin-1"), "line 2: not UTF-8"),
        ("", "no counts"),
        ("<s>\t1", "no counts"),
    ],
)
def test_a_fault_gets_its_line_and_cause(tmp_path, text, message):
    with pytest.raises(lm.ModelFileError, match=f"owls.counts: {message}"):
        train(tmp_path, text)


@settings(max_examples=400)
@given(
    data=st.data(),
    form=st.sampled_from(list(FORMS)),
    smoothing=st.sampled_from(["katz", "kneser-ney", "witten-bell"]),
)
def test_fuzzing_gives_a_model_or_one_line(tmp_path_factory, damaged, data, form, smoothing):
    text = data.draw(damaged(FORMS[form].encode()))
    try:
        model = train(tmp_path_factory.getbasetemp(), text, smoothing=smoothing)
    except lm.ModelFileError as error:
        assert "owls.counts: " in str(error) and "\n" not in str(error)
    else:
        assert model.distribution(model.ids(["owls"]).tolist()).sum() == approx(1, abs=1e-4)
