import copy
import struct
from math import isnan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lm
from lm.base import container
from lm.ngrams.formats import native

TEXT = "Owls hunt mice near NASA. Owls sleep by day. Mice hide."
ODD_VALUES = [None, -1, 0, 10**30, 1e308, float("nan"), "", "x", [], [[]], [1, "a"], {}, {"k": "x"}]


@pytest.fixture(scope="module")
def model():
    return lm.train(TEXT, 3, "add-k", k=0.1).quantised(counts=True)


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "owls.ftm"
    model.save(path)
    return path.read_bytes()


def use(path):
    """Everything that reads a part of the file."""
    model = lm.load(path)
    each = model.models[0] if isinstance(model, lm.Mixture) else model
    again = each.extended("Owls hide.") if each.has_counts else each
    lm.generate(model, "Owls", 1, length=5)
    return model.score(TEXT), again.score(TEXT), model.next_words(["owls"])


def test_keeps_what_is_known_of_the_model(model, tmp_path):
    model.metadata = {"origin": "a notebook"}
    model.save(tmp_path / "owls.ftm")
    loaded = lm.load(tmp_path / "owls.ftm")
    assert (loaded.name, loaded.facts) == ("owls", model.facts)
    assert (loaded.score(TEXT), loaded.casing.irregular) == (model.score(TEXT), {"nasa": "NASA"})


def test_opening_reads_no_array(saved, tmp_path, monkeypatch):
    (tmp_path / "owls.ftm").write_bytes(saved)
    monkeypatch.delattr(container.Container, "array")
    assert lm.load(tmp_path / "owls.ftm").order == 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:5], "truncated"),
        (lambda data: data[:100], "truncated"),
        (lambda data: data[:-1], "truncated"),
        (lambda data: data[:8] + struct.pack("<I", 99) + data[12:], "newer version"),
        (lambda data: data[:12] + b"\xff" * 4 + data[16:], "truncated"),
        (lambda data: data.replace(b"add-k", b"add-x"), "damaged"),
        (lambda data: data.replace(b"mice", b"mace"), "damaged"),
        (lambda data: b"\xff\xd8\xff\xe0\0\x10JFIF", "not a Foretype model"),
        (lambda data: b"mmap lm http://kheafield.com/code", "KenLM's binary format"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(saved, tmp_path, change, cause):
    (tmp_path / "bad.ftm").write_bytes(change(saved))
    with pytest.raises(lm.ModelFileError, match=f"bad.ftm: .*{cause}"):
        use(tmp_path / "bad.ftm")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(lm.ModelFileError, match=r"gone\.ftm: No such file"):
        lm.load(tmp_path / "gone.ftm")


@settings(max_examples=200)
@given(data=st.data())
def test_damage_never_changes_an_answer(saved, tmp_path_factory, damaged, data):
    good, bad = (tmp_path_factory.mktemp("fuzz") / "owls.ftm" for _ in range(2))
    good.write_bytes(saved)
    bad.write_bytes(data.draw(damaged(saved)))
    try:
        assert use(bad) == use(good)
    except lm.ModelFileError as error:
        assert "owls.ftm: " in str(error)


def spoil(value, random):
    """A copy of some JSON with one part of it replaced."""
    if not value or not isinstance(value, dict | list | tuple) or random.random() < 0.1:
        return copy.deepcopy(random.choice(ODD_VALUES))
    value = dict(value) if isinstance(value, dict) else list(value)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = spoil(value[key], random)
    return value


def spoil_array(array, random):
    if random.random() < 0.5 and len(array):
        changed = array.copy().view(np.uint8)
        changed[random.randrange(len(changed))] = random.choice([0, 1, 127, 255])
        return changed.view(array.dtype)
    other = array.astype(random.choice([np.uint8, np.int64, np.float16, np.float64]))
    return random.choice([array[:0], array[1:], array[::-1], np.zeros_like(array), other])


@settings(max_examples=500)
@given(random=st.randoms(use_true_random=True), mixed=st.booleans())
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_hostile_file_with_true_checksums_is_refused_or_harmless(
    model, tmp_path_factory, random, mixed
):
    arrays, path = {}, tmp_path_factory.mktemp("hostile") / "owls.ftm"
    description = native.describe(
        (lm.Mixture([model, model]) if mixed else model).contents(), "", arrays, True
    )
    if random.random() < 0.4:
        description = spoil(description, random)
    else:
        name = random.choice(list(arrays))
        arrays[name] = spoil_array(arrays[name], random)
    container.write(path, description, arrays)
    try:
        assert not isnan(use(path)[0])
    except lm.ForetypeError as error:
        assert "\n" not in str(error)
