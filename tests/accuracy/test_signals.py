"""What each signal adds, in bits, as the public API shows it.

Each floor lies between what is measured with the signal and what is measured without it.
"""

import re
from math import log2
from pathlib import Path
from statistics import fmean

import pytest

import lm
from corpora.bundle import DEFAULT_MIX, bundled_path, load_bundled
from tests.accuracy.spelling import RIVALS
from tests.accuracy.words import WORD, plain, plain_words

MAIL, NOTES = (
    (Path(__file__).parent / "texts" / name).read_text("utf-8")
    for name in ("mail.txt", "notes.txt")
)
SENTENCES = re.split(r"(?<=[.?])\s+", f"{MAIL}{NOTES}".strip())
# Each word inside a sentence that has no commas, and what comes before it.
PLACES = [
    (sentence[: word.start()], word[0])
    for sentence in SENTENCES
    if "," not in sentence
    for word in list(WORD.finditer(sentence))[1:]
]
OFFERED, LEAST = 100, 1e-4


def bits(choices, word):
    """log2 of a word's probability among some suggestions."""
    return log2(LEAST + sum(chance for each, chance, *_ in choices if plain(each) == plain(word)))


def foreseen(model, text, word, learned=""):
    assistant = lm.Assistant(model)
    assistant.learn(learned)
    return bits(assistant.suggest(text, OFFERED), word)


def mean_foreseen(model):
    assistant = lm.Assistant(model)
    return fmean(bits(assistant.suggest(before, OFFERED), word) for before, word in PLACES)


@pytest.fixture(scope="module")
def ngrams():
    """The default mix without what is known of English."""
    models = [lm.load(bundled_path(name)) for name in DEFAULT_MIX]
    return lm.Mixture(models, list(DEFAULT_MIX.values()))


def test_word_classes_add_to_the_ngrams(default_model, ngrams):
    assert mean_foreseen(default_model) - mean_foreseen(ngrams) > 0.05


def test_weights_that_heed_the_context_beat_fixed_ones(ngrams):
    def fixed(before, word):
        shares = ngrams.distribution(ngrams.ids(["<s>", *plain_words(before)]).tolist()).copy()
        shares[ngrams.vocabulary.not_words] = 0
        share = shares[ngrams.vocabulary.id(plain(word))]
        return log2(LEAST + ((shares > share).sum() < OFFERED) * share / shares.sum())

    assert mean_foreseen(ngrams) - fmean(fixed(*place) for place in PLACES) > 0.1


def test_weights_follow_the_kind_of_text():
    mix = lm.Mixture([load_bundled("prose"), load_bundled("technical")])
    # Neither page has the word, so only the weights can tell.
    after_notes, after_mail = (foreseen(mix, f"{page}The m", "method") for page in (NOTES, MAIL))
    assert after_notes - after_mail > 0.7


def test_the_document_lifts_a_word_from_pages_back(default_model):
    def after(word):
        opening = f"My {word} sank. One {word} leaks. Her {word} is red.\n\n"
        return foreseen(default_model, f"{opening}{NOTES}\n{MAIL}\nWe sold every k", "kayak")

    assert after("kayak") - after("canoe") > 3


def test_the_document_lifts_its_phrases(default_model):
    def after(opening):
        return foreseen(default_model, f"{opening} Who has the green ", "ledger")

    together = after("The green ledger is lost, and the pen.")
    assert together - after("The green pen is lost, and the ledger.") > 3


def test_the_later_of_two_words_is_likelier(default_model):
    def after(first, last):
        text = f"My {first} sank.\n\n{MAIL[:1000]}.\n\nMy {last} sank. We sold every k"
        return foreseen(default_model, text, "kayak")

    assert after("canoe", "kayak") - after("kayak", "canoe") > 0.8


def test_learning_lifts_a_word_from_long_ago(default_model):
    def after(word):
        learned = f"My {word} sank. One {word} leaks. Her {word} is red.\n\n{NOTES}\n{MAIL}"
        return foreseen(default_model, "We sold every k", "kayak", learned)

    assert after("kayak") - after("canoe") > 2


def test_learning_lifts_a_phrase(default_model):
    def after(learned):
        return foreseen(default_model, "Who has the green ", "ledger", learned)

    together = after("The green ledger is lost, and the pen.")
    assert together - after("The green pen is lost, and the ledger.") > 2.5


def lead_of_the_meant(assistant, mistakes):
    """The mean log-odds of the word that was meant, against the best of the others."""
    leads = []
    for sentence, word, typed in mistakes:
        text = sentence[: word.start()] + typed + sentence[word.end() :]
        odds = {str(each): each.probability for each in assistant.alternatives(text, word.start())}
        meant = odds.pop(word[0], 0)
        leads.append(log2((meant + 1e-9) / (max(odds.values(), default=0) + 1e-9)))
    return fmean(leads)


def test_all_of_the_checkers_signals_speak_for_the_right_word(assistant):
    """The mixture, its members' vetoes and the word classes each give a part of the lead."""
    swaps = [
        (sentence, word, RIVALS[word[0]][0])
        for sentence in SENTENCES
        for word in WORD.finditer(sentence)
        if word[0] in RIVALS
    ]
    assert lead_of_the_meant(assistant, swaps) > 9.7


def test_the_checker_knows_which_slips_people_make(assistant):
    undoubled = [
        (sentence, word, single)
        for sentence in SENTENCES
        for word in WORD.finditer(sentence)
        if word[0].islower() and (single := re.sub(r"(\w)\1", r"\1", word[0], count=1)) != word[0]
    ]
    assert lead_of_the_meant(assistant, undoubled) > 12
