"""Perplexity by order and smoothing, on one split of one corpus and with one vocabulary."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lm.base.arrays import Ints
from lm.base.errors import ForetypeError
from lm.models.language_model import perplexity_of
from lm.models.model import Model
from lm.ngrams.corpus import WordChoice, read
from lm.ngrams.counting import count
from lm.ngrams.estimators import SMOOTHINGS, TUNERS
from lm.ngrams.tables import Facts
from lm.ngrams.training import check_order, check_smoothing, from_counts, tuned
from lm.text.stream import Text, encode_pages, with_tokenizer
from lm.text.vocabulary import START, UNKNOWN, Vocabulary
from lm.toolkit.compression import CHARACTERS, Sample, written_sentences
from lm.toolkit.spelling_out import spell_out

if TYPE_CHECKING:
    from lm.neural import Transformer

_TENTHS = 10  # one of the sentences for tuning, one for testing, and the rest for training
_OPENING = 3 * _TENTHS * CHARACTERS  # ample to hold that much of the test


class Result(NamedTuple):
    smoothing: str
    order: int
    perplexity: float | None  # None if it gives mere scores
    settings: dict[str, Any]  # as tuned on the held-out part
    bits: float | None = None  # per character, if there is a neural model to set beside it


class Comparison(NamedTuple):
    training_tokens: int
    held_out_tokens: int
    test_tokens: int
    vocabulary: int  # V
    unknown_rate: float  # in the test part
    results: list[Result]
    characters: int = 0  # of the test, that bits were measured on
    neural_bits: float | None = None


def compare(
    text: Text,
    orders: Sequence[int] = (1, 2, 3, 4),
    smoothings: Sequence[str] = SMOOTHINGS,
    tokenize: str | None = None,
    *,
    held_out: Text | None = None,
    test: Text | None = None,
    seed: int = 0,
    min_count: int = 2,
    neural: "Transformer | None" = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Comparison:
    """Train on `text`, tune on `held_out` and test on `test`.

    For each of the last two that is not given, a random tenth of the sentences is set aside. Words
    seen less than `min_count` times in training are <unk> in all three. With a `neural` model,
    all are measured in bits per character too, on the first sentences of the test.
    """
    for order, smoothing in product(orders or [0], smoothings):
        check_order(order)
        check_smoothing(smoothing)
    text, tokenize = with_tokenizer(text, tokenize)
    opening: list[str] = []  # of the text that the test comes from
    if neural and test is None:
        text = _keeping_the_start(text, opening)
    elif neural and test is not None:
        test = _keeping_the_start(test, opening)
    vocabulary, training, held, tested = _parts(text, held_out, test, tokenize, min_count, seed)
    excerpt = _excerpt("".join(opening), tested, vocabulary, tokenize) if neural else None
    every_order, spelled = count(training, vocabulary, max(orders)), None
    results = []
    for smoothing, order in product(smoothings, orders):
        counts, facts = every_order.up_to(order), Facts(tokenize, smoothing)
        model = Model.of(
            from_counts(counts, tuned(counts, facts, held) if smoothing in TUNERS else facts)
        )
        perplexity = perplexity_of(model.log_probabilities(tested)) if model.normalised else None
        bits = None
        if excerpt and model.normalised:
            spelled = spelled or spell_out(model, excerpt.sentences)
            bits = excerpt.bits(spelled.log10(model).sum())
        results.append(Result(smoothing, order, perplexity, model.settings, bits))
        progress(len(results) / len(smoothings) / len(orders))
    a, b, c = (int((part != START).sum()) for part in (training, held, tested))
    found = Comparison(
        a, b, c, len(every_order.predicted), int((tested == UNKNOWN).sum()) / c, results
    )
    if neural and excerpt:
        return found._replace(characters=len(excerpt.text), neural_bits=excerpt.neural_bits(neural))
    return found


def _parts(
    text: Text, held_out: Text | None, test: Text | None, tokenize: str, min_count: int, seed: int
) -> tuple[Vocabulary, Ints, Ints, Ints]:
    """The vocabulary, and in its ids the parts to train, to tune and to test on."""
    ids, seen, _ = read(text, tokenize)
    set_aside = [at for at, given in enumerate((test, held_out)) if given is None]
    tenth = _tenths(ids, seed) if set_aside else np.zeros(len(ids), np.int8)
    training = ids[~np.isin(tenth, set_aside)]
    frequency = np.bincount(training, minlength=len(seen))
    trained = [seen[word] for word in frequency.nonzero()[0].tolist()]
    vocabulary = WordChoice(trained, min_count).among(seen, frequency, "whitespace")
    word_of = vocabulary.ids(seen.words).astype(np.int32)

    def part(at: int, given: Text | None, name: str) -> Ints:
        if given is None:
            words: Ints = word_of.take(ids[tenth == at])
        elif not len(words := np.concatenate([*encode_pages(given, tokenize, vocabulary)])):
            raise ForetypeError(f"the {name} text has no words")
        return words

    return vocabulary, word_of.take(training), part(1, held_out, "held-out"), part(0, test, "test")


def _tenths(ids: Ints, seed: int) -> Ints:
    """Which tenth each token's sentence is dealt to."""
    starts = (ids == START).nonzero()[0]
    if len(starts) < _TENTHS:
        raise ForetypeError(f"comparing needs {_TENTHS} sentences or more, not {len(starts)}")
    tenths = [at % _TENTHS for at in range(len(starts))]
    Random(seed).shuffle(tenths)
    return np.repeat(np.array(tenths, np.int8), np.diff(starts, append=len(ids)))


def _keeping_the_start(text: Text, kept: list[str]) -> Iterator[Any]:
    room = _OPENING
    for item in [text] if isinstance(text, str) else text:
        if room > 0:
            written = (item if isinstance(item, str) else " ".join(item))[:room]
            kept.append(written if written.endswith("\n") else f"{written}\n\n")
            room -= len(kept[-1])
        yield item


def _excerpt(opening: str, test: Ints, vocabulary: Vocabulary, tokenize: str) -> Sample:
    """The first of the test's sentences as they were written, which ids alone don't tell."""
    test = test[:_OPENING]
    wanted = Counter(
        tuple(each[1:-1].tolist()) for each in np.split(test, (test == START).nonzero()[0])
    )

    def chosen() -> Iterator[str]:
        for written, forms in written_sentences(opening, tokenize):
            if wanted[ids := tuple(vocabulary.ids(forms).tolist())]:
                wanted[ids] -= 1
                yield written

    return Sample.of(chosen(), tokenize, CHARACTERS)
