"""Count files: `w1 w2<TAB>count` as in SRILM and Web 1T, and Google Books' counts by year."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lm.base.arrays import Ints, in_parallel
from lm.base.errors import ForetypeError, ModelFileError
from lm.models.model import Facts, Model
from lm.ngrams.corpus import WordChoice
from lm.ngrams.counting import Counts
from lm.ngrams.formats import writing
from lm.ngrams.formats.reading import Lines, Page, Spellings, file_blocks, pages
from lm.ngrams.formats.writing import Field, numerals
from lm.ngrams.listing import counts_from_rows
from lm.ngrams.training import check_order, check_smoothing, from_counts
from lm.ngrams.trie import MAX_ORDER
from lm.text.casing import Casing
from lm.text.chunks import fold
from lm.text.stream import Text
from lm.text.tokens import check_tokenizer
from lm.text.vocabulary import MARKERS, Vocabulary

LARGEST_TOTAL = 10**15  # sums of counts are exact in floating point up to here
_UNSMOOTHED = ("mle", "add-one", "add-k")
# After the n-gram: year, matches and one or two other counts; or, since 2020, many such triples.
_BOOKS_LINE = re.compile(
    rb"([^\t]++)(?:\t\d{4}\t(\d{1,18})(?:\t\d++){1,2}|((?:\t\d{1,4},\d{1,18},\d++)++))\s*+"
)
_BOOKS_MATCHES = re.compile(rb",(\d+),")
_BOOKS_TAG = re.compile(rb"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|ROOT|X|\.)_?(?: |$)|=>")


def write(model: Model, path: str | Path) -> None:
    counts, trie = model.counts, model.tables.trie

    def layout(n: int, ngrams: slice, words: list[Field]) -> tuple[list[Field], bytes]:
        return [*words, numerals(counts[n - 1][ngrams])], b" " * (n - 1) + b"\t\n"

    each = (writing.ngram_lines(trie, n, partial(layout, n)) for n in range(1, model.order + 1))
    writing.write(path, chain.from_iterable(each))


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
    forms, rows, numbers = _read(names, read)
    if order is not None and order > len(rows):
        raise ForetypeError(f"{', '.join(names)}: no n-grams as long as order {order}")
    counts, casing = _counts(forms, rows, numbers, choice, tokenize)
    facts = Facts(tokenize, smoothing, vocabulary=choice.kind, settings=settings)
    counts = counts.up_to(order or len(rows))
    if not counts.counts[0][len(MARKERS) :].any():
        raise ModelFileError(f"{', '.join(names)}: no counts of any word")
    model = from_counts(counts, facts, casing, held_out)
    if smoothing in _UNSMOOTHED and _is_excerpt(counts):
        model.notes.append("the counts leave out some n-grams, whose probability goes to no word")
    return model


def _read(
    names: list[str], read: Callable[[str], Iterable[bytes]]
) -> tuple[list[str], list[Ints], list[Ints]]:
    """The words as they are written; and for each order, rows of their numbers, and the counts."""
    spellings, total = Spellings(), 0.0
    rows = [[np.empty((0, n), np.int32)] for n in range(1, MAX_ORDER + 1)]
    numbers = [[np.empty(0, np.int64)] for _ in rows]
    every_page = (page for name in names for page in _plain(pages(name, read(name))))
    for lines in in_parallel(Lines.of, every_page):
        lines.require_utf8()
        lines.require(lines.sizes > 1, "expected words, a tab and a count")
        counts = lines.column(lines.sizes - 1, np.int64, "a whole number last, as the count")
        lines.require(lines.sizes <= MAX_ORDER + 1, f"more words than the limit of {MAX_ORDER}")
        lines.require(counts >= 0, "a count can't be negative")
        so_far = total + np.cumsum(counts, dtype=float)
        lines.require(so_far <= LARGEST_TOTAL, f"the counts add up to over {LARGEST_TOTAL:.0e}")
        total = so_far.max(initial=total)
        for n in np.unique(lines.sizes - 1).tolist():
            rows[n - 1].append(spellings.rows(lines[lines.sizes == n + 1].spans(0, n), n))
            numbers[n - 1].append(counts[lines.sizes == n + 1])
    if not total:
        raise ModelFileError(f"{', '.join(names)}: no counts of any word")
    order = max(n for n, parts in enumerate(rows, 1) if len(parts) > 1)
    return (
        spellings.forms(),
        [*map(np.concatenate, rows[:order])],
        [*map(np.concatenate, numbers[:order])],
    )


def _plain(rest: Iterator[Page]) -> Iterator[Page]:
    """A file's pages in the plain form. Its first line says which form it is in."""
    by_year = None
    for page in rest:
        if by_year is None and (text := page.data.lstrip()):
            by_year = bool(_BOOKS_LINE.fullmatch(text[: text.index(b"\n")]))
        yield _without_years(page) if by_year else page


def _without_years(page: Page) -> Page:
    """Entries tagged with parts of speech are left out: they repeat what the plain ones count."""
    lines = page.data.split(b"\n")
    for at, line in enumerate(lines):
        found = _BOOKS_LINE.fullmatch(line)
        if line.strip() and not found:
            raise page.error(page.first_line + at, "expected counts by year, as on the first line")
        lines[at] = b""
        if found and not _BOOKS_TAG.search(found[1]):
            ngram = found[1].replace(b"_START_", b"<s>").replace(b"_END_", b"</s>")
            count = int(found[2]) if found[2] else sum(map(int, _BOOKS_MATCHES.findall(found[3])))
            lines[at] = b"%s\t%d" % (ngram, count)
    return replace(page, data=b"\n".join(lines))


def _counts(
    written: list[str], rows: list[Ints], numbers: list[Ints], choice: WordChoice, tokenize: str
) -> tuple[Counts, Casing | None]:
    forms = written if tokenize == "whitespace" else [fold(word) or word for word in written]

    def over(vocabulary: Vocabulary) -> Counts:
        word_of = vocabulary.ids(forms).astype(np.int32)
        return counts_from_rows(vocabulary, [word_of[each] for each in rows], numbers)

    counts = over(Vocabulary.of(forms))
    if choice.kind != "open":
        counts = over(choice.among(counts.trie.vocabulary, counts.counts[0], tokenize))
    if tokenize != "prose":
        return counts, None
    vocabulary = counts.trie.vocabulary
    uses = np.bincount(rows[-1][:, -1], numbers[-1], len(forms))
    return counts, Casing.observed(vocabulary, written, vocabulary.ids(forms), uses)


def _is_excerpt(counts: Counts) -> bool:
    """Whether some context is counted more often than all that is listed after it."""
    for keys, shorter, longer in zip(
        counts.trie.keys[1:], counts.counts, counts.counts[1:], strict=False
    ):
        listed = np.bincount(keys.contexts(), longer, len(shorter))
        if ((listed > 0) & (listed < shorter)).any():
            return True
    return False
