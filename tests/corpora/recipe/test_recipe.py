import json
import struct

import numpy as np
import pytest

from corpora.recipe import chat, confusions, lexicon, network, notices, texts
from corpora.recipe.sphinx import read_sphinx
from lm.english.classes import UNWRITTEN
from lm.text.vocabulary import END, START


def test_detokenising_mends_words():
    sentence = "`` I ca n't , '' she said , but we 're gon na try"
    assert texts.detokenise(sentence) == "\" I can't , \" she said , but we're gonna try"


def packed(records, widths):
    bits = at = 0
    for record in records:
        for value, width in zip(record, widths, strict=True):
            bits, at = bits | value << at, at + width
    return bits.to_bytes((at + 7) // 8 + 8, "little")


def test_a_sphinx_trie_is_read_forwards(tmp_path):
    """The words x and y, the bigram "x y" and the trigram "y x y"."""
    tables = np.zeros((3, 1 << 16), "<f4")
    tables[0, 5], tables[2, 7] = np.log([0.5, 0.25]) / np.log(1.0001)
    unigrams = struct.pack("<ffIffIffI", 0, 0, 0, 0, 0, 0, 0, 0, 1)
    (tmp_path / "model").write_bytes(
        b"Trie Language Model\3"
        + struct.pack("<4I", 2, 1, 1, 0)
        + tables.tobytes()
        + unigrams
        + packed([(0, 0, 5, 0), (0, 0, 0, 1)], (2, 16, 16, 1))
        + packed([(1, 7), (0, 0)], (2, 16))
        + b"\4\0\0\0x\0y\0"
    )
    words, rows, probabilities = read_sphinx(tmp_path / "model")
    assert (words, rows[1].tolist(), rows[2].tolist()) == (["x", "y"], [[0, 1]], [[1, 0, 1]])
    assert [*probabilities[1], *probabilities[2]] == pytest.approx([0.5, 0.25], rel=1e-5)


def test_the_network_learns_what_follows_what(monkeypatch):
    monkeypatch.setattr(network, "WIDTHS", (8, 16))
    monkeypatch.setattr(network, "BATCH", 32)
    monkeypatch.setattr(network, "RATE", 0.05)
    words = np.array([START, 3, 4, END, START, 5, 6, END] * 1500)
    model = network.train_class_model(words, np.arange(7), [-2, -1], epochs=1)
    assert model.log_odds(np.array([[START, 3], [START, 5]])).argmax(axis=1).tolist() == [4, 6]


def test_regression_trusts_the_signal_that_tells_words_apart():
    random = np.random.default_rng(0)
    signals = np.array([random.normal(-2, 2, 4000), random.normal(0, 2, 4000)])
    trials = confusions.Trials(["a>b"], np.zeros(4000, int), np.zeros(4000), signals)
    # For a signal drawn from N(-m, s**2), the true weight is 2 m / s**2.
    assert confusions.fit_signal_weights(trials) == pytest.approx([1, 0], abs=0.1)


def test_every_listed_set_can_be_checked():
    pairs = confusions.listed_pairs()
    assert pairs["there>their"] > pairs["they're>there"]
    assert all(len(side.split()) <= 2 for pair in pairs for side in pair.split(">"))


def test_a_network_begins_where_the_one_with_a_wider_window_stood(monkeypatch):
    monkeypatch.setattr(network, "WIDTHS", (8, 16))
    monkeypatch.setattr(network, "BATCH", 32)
    words = np.array([START, 3, 4, END, START, 5, 6, END] * 50)
    around = network.train_class_model(words, np.arange(7), [-1, 1], epochs=1)
    monkeypatch.setattr(network, "RATE", 0)
    ahead = network.train_class_model(words, np.arange(7), [-2, -1], epochs=1, start=around)
    expected = around.log_odds(np.array([[3, UNWRITTEN]]))
    assert ahead.log_odds(np.array([[START, 3]])) == pytest.approx(expected, abs=1e-5)


def test_chat_keeps_careful_writers_and_drops_names(tmp_path):
    said = [("careful", "I like tea. I like Zoltan."), ("hasty", "I dont."), ("hasty", "Tea!")]
    turns = [[{"sender": sender, "text": text}] for sender, text in said]
    (tmp_path / "chitchat_dataset").mkdir()
    (tmp_path / "chitchat_dataset/dataset.json").write_text(json.dumps({"a": {"messages": turns}}))
    scowl = lexicon.Scowl({}, set(), {"i", "like", "tea"})
    assert chat.conversations(tmp_path, scowl, {}, {"dont"}) == ["I like tea."]


def test_a_term_that_looks_like_a_slip_is_no_word():
    terms = {"mutex", "hte", "peple", "seperate"}
    words = lexicon.attested_words(
        lexicon.Scowl({}, set(), set()), {"people": 1e-3}, terms, {"seperate"}
    )
    assert list(words) == ["mutex", "people"]


def test_a_notice_has_the_holders_and_terms_of_the_right_files():
    debian = (
        "Format: 1.0\n\nFiles: *\nCopyright: A\nLicense: GPL-2\n\n"
        "Files: docs/* man/*\nCopyright: 2001 B\n 2002 C\nLicense: GPL-2 or Expat\n\n"
        "License: expat\n Use it.\n .\n No warranty.\n"
    )
    assert notices.terms_of(debian, "docs/*") == (
        "Copyright:\n  2001 B\n  2002 C\nLicence: Expat\n\nUse it.\n\nNo warranty."
    )
