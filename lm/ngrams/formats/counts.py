"""Count files: `w1 w2<TAB>count` as in SRILM and Web 1T, and Google Books' counts by year."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from lm.base.arrays import Ints, in_parallel
from lm.base.errors import ForetypeError, ModelFileError
from lm.ngrams.corpus import CASED, WordChoice
from lm.ngrams.counting import Counts
from lm.ngrams.formats import writing
from lm.ngrams.formats.reading import Lines, Portion, Spellings, portions
from lm.ngrams.formats.writing import Field, numerals
from lm.ngrams.listing import counts_from_rows
from lm.ngrams.tables import Ngrams
from lm.ngrams.trie import MAX_ORDER
from lm.text.casing import Casing
from lm.text.chunks import fold
from lm.text.vocabulary import MARKERS, Vocabulary

LARGEST_TOTAL = 10**15  # sums of counts are exact in floating point up to here
# After the n-gram: year, matches and one or two other counts; or, since 2020, many such triples.
_BOOKS_LINE = re.compile(
    rb"([^\t]++)(?:\t\d{4}\t(\d{1,18})(?:\t\d++){1,2}|((?:\t\d{1,4},\d{1,18},\d++)++))\s*+"
)
_BOOKS_MATCHES = re.compile(rb",(\d+),")
_BOOKS_TAG = re.compile(rb"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|ROOT|X|\.)_?(?: |$)|=>")


def write(model: Ngrams, path: str | Path) -> None:
    counts, trie = model.counts, model.tables.trie

    def layout(n: int, ngrams: slice, words: list[Field]) -> tuple[list[Field], bytes]:
        return [*words, numerals(counts[n - 1][ngrams])], b" " * (n - 1) + b"\t\n"

    each = (writing.ngram_lines(trie, n, partial(layout, n)) for n in range(1, model.order + 1))
    writing.write(path, chain.from_iterable(each))


def read(
    names: list[str],
    order: int | None,
    tokenize: str,
    choice: WordChoice,
    blocks_of: Callable[[str], Iterable[bytes]],
) -> tuple[Counts, Casing | None]:
    """The sum of some files, up to `order` or else to their highest."""
    forms, rows, numbers = _read(names, blocks_of)
    if order is not None and order > len(rows):
        raise ForetypeError(f"{', '.join(names)}: no n-grams as long as order {order}")
    counts, casing = _counts(forms, rows, numbers, choice, tokenize)
    if not counts.counts[0][len(MARKERS) :].any():
        raise ModelFileError(f"{', '.join(names)}: no counts of any word")
    return counts.up_to(order or len(rows)), casing


def _read(
    names: list[str], blocks_of: Callable[[str], Iterable[bytes]]
) -> tuple[list[str], list[Ints], list[Ints]]:
    """The words as they are written; and for each order, rows of their numbers, and the counts."""
    spellings, total = Spellings(), 0.0
    rows = [[np.empty((0, n), np.int32)] for n in range(1, MAX_ORDER + 1)]
    numbers = [[np.empty(0, np.int64)] for _ in rows]
    every_portion = (
        portion for name in names for portion in _plain(portions(name, blocks_of(name)))
    )
    for lines in in_parallel(Lines.of, every_portion):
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


def _plain(rest: Iterator[Portion]) -> Iterator[Portion]:
    """A file's portions in the plain form. Its first line says which form it is in."""
    by_year = None
    for portion in rest:
        if by_year is None and (text := portion.data.lstrip()):
            by_year = bool(_BOOKS_LINE.fullmatch(text[: text.index(b"\n")]))
        yield _without_years(portion) if by_year else portion


def _without_years(portion: Portion) -> Portion:
    """Entries tagged with parts of speech are left out: they repeat what the plain ones count."""
    lines = portion.data.split(b"\n")
    for at, line in enumerate(lines):
        found = _BOOKS_LINE.fullmatch(line)
        if line.strip() and not found:
            raise portion.error(
                portion.first_line + at, "expected counts by year, as on the first line"
            )
        lines[at] = b""
        if found and not _BOOKS_TAG.search(found[1]):
            ngram = found[1].replace(b"_START_", b"<s>").replace(b"_END_", b"</s>")
            count = int(found[2]) if found[2] else sum(map(int, _BOOKS_MATCHES.findall(found[3])))
            lines[at] = b"%s\t%d" % (ngram, count)
    return replace(portion, data=b"\n".join(lines))


def _counts(
    written: list[str], rows: list[Ints], numbers: list[Ints], choice: WordChoice, tokenize: str
) -> tuple[Counts, Casing | None]:
    forms = written if tokenize in CASED else [fold(word) or word for word in written]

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


def is_excerpt(counts: Counts) -> bool:
    """Whether some context is counted more often than all that is listed after it."""
    for keys, shorter, longer in zip(
        counts.trie.keys[1:], counts.counts, counts.counts[1:], strict=False
    ):
        listed = np.bincount(keys.contexts(), longer, len(shorter))
        if ((listed > 0) & (listed < shorter)).any():
            return True
    return False
