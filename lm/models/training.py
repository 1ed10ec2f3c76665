"""Text or counts in, model out: tokenise, count, estimate."""

from collections.abc import Callable, Iterable
from itertools import count as numbers
from pathlib import Path
from typing import Any

from lm.models.model import Model
from lm.ngrams.corpus import WordChoice, read
from lm.ngrams.counting import count
from lm.ngrams.formats import counts as count_files
from lm.ngrams.formats.reading import file_blocks
from lm.ngrams.tables import Facts
from lm.ngrams.training import check_order, check_smoothing, from_counts
from lm.ngrams.trie import MAX_ORDER
from lm.text.stream import Text, with_tokenizer
from lm.text.tokens import check_tokenizer

DEFAULT_MEMORY = 3 << 30
_BASE_BYTES = 200 << 20
_BYTES_PER_WORD = 240
_UNSMOOTHED = ("mle", "add-one", "add-k")


def train(
    text: Text,
    order: int = 3,
    smoothing: str = "kneser-ney",
    tokenize: str | None = None,
    *,
    words: Iterable[str] | None = None,
    min_count: int = 1,
    max_words: int | None = None,
    closed: bool = False,
    held_out: Text | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[float], None] = lambda fraction: None,
    **settings: Any,
) -> Model:
    """Estimate an n-gram model of `text`: a str, many of them, or many lists of tokens.

    By default a str is read as prose, and tokens are taken as they stand.

    A word counts as <unk> if it is not among `words`, is seen less than `min_count` times, or is
    not one of the `max_words` commonest. A `closed` vocabulary has no <unk>. `settings`, such as
    `k` and `lambdas`, go to the estimator, or are tuned on `held_out`. If the work might take more
    than `memory` bytes, it goes to temporary files.
    """
    check_order(order)
    check_smoothing(smoothing, settings, held_out is not None)
    choice = WordChoice(words, min_count, max_words, closed)
    text, tokenize = with_tokenizer(text, tokenize)
    corpus = read(text, tokenize, choice)
    steps = numbers(1)
    _, most = memory_needed(len(corpus.ids), len(corpus.vocabulary), order)
    on_disk = most > memory
    counts = count(
        corpus.ids, corpus.vocabulary, order, on_disk, lambda: progress(next(steps) / (order + 2))
    )
    casing = corpus.casing
    del corpus
    facts = Facts(tokenize, smoothing, vocabulary=choice.kind, settings=settings)
    model = Model.of(from_counts(counts, facts, casing, held_out))
    progress(1.0)
    return model


def train_on_counts(
    paths: str | Path | Iterable[str | Path],
    order: int | None = None,
    smoothing: str = "kneser-ney",
    tokenize: str = "whitespace",
    *,
    words: Iterable[str] | None = None,
    min_count: int = 1,
    max_words: int | None = None,
    closed: bool = False,
    held_out: Text | None = None,
    read: Callable[[str], Iterable[bytes]] = file_blocks,
    **settings: Any,
) -> Model:
    """`lm.train`, from the sum of some count files. The order is by default their highest.

    With `tokenize="prose"` the words are folded to lower case. `read` gives a file's UTF-8 bytes.
    """
    names = [str(paths)] if isinstance(paths, str | Path) else list(map(str, paths))
    check_tokenizer(tokenize)
    check_order(MAX_ORDER if order is None else order)
    check_smoothing(smoothing, settings, held_out is not None)
    choice = WordChoice(words, min_count, max_words, closed)
    counts, casing = count_files.read(names, order, tokenize, choice, read)
    facts = Facts(tokenize, smoothing, vocabulary=choice.kind, settings=settings)
    model = Model.of(from_counts(counts, facts, casing, held_out))
    if smoothing in _UNSMOOTHED and count_files.is_excerpt(counts):
        model.notes.append("the counts leave out some n-grams, whose probability goes to no word")
    return model


def memory_needed(tokens: int, words: int, order: int) -> tuple[int, int]:
    """Bytes to train: with all that can be spilled on disk, and at worst with none.

    Two arrays as long as the text are read at random, so they stay. Each order adds five more.
    """
    least = _BASE_BYTES + _BYTES_PER_WORD * words + 2 * 4 * tokens
    return least, least + (2 + 5 * order) * 4 * tokens
