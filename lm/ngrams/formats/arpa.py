r"""The ARPA format, in which the toolkits exchange models. Numbers are log10.

\data\
ngram 1=4
ngram 2=3

\1-grams:
probability  word  [back-off weight]
...
\end\
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Array, Floats, Ints, in_parallel, run_starts
from lm.base.errors import ModelFileError
from lm.base.signatures import ARPA, NATIVE, model_format
from lm.ngrams.formats import writing
from lm.ngrams.formats.reading import LONGEST_LINE, Lines, Portion, Spellings, file_blocks, portions
from lm.ngrams.formats.writing import Field, numerals
from lm.ngrams.listing import model_from_numbers, trie_from_rows
from lm.ngrams.tables import Facts, Ngrams
from lm.ngrams.trie import MAX_ORDER
from lm.text.interning import Spans
from lm.text.tokens import TOKENIZERS
from lm.text.vocabulary import END, MARKERS, START, UNKNOWN, Vocabulary

VERSION = 1  # of our comment line
_ZERO = -99  # stands for the logarithm of 0
_NO_UNKNOWN = 1e-100  # what KenLM gives <unk> in a model that doesn't list it
_ROUNDING = 1e-3  # how far above 0 some tools leave a log probability
_LARGEST_BACKOFF = 30
_DECIMALS = 7
_DATA = re.compile(rb"^[ \t]*+\\data\\[ \t\r]*+$", re.IGNORECASE | re.MULTILINE)
_COMMENT = re.compile(
    rb"^# foretype (\d{1,9})(?: tokenize=([\w-]+) smoothing=([a-z-]*))?"
    rb"(?: unseen=((?:[01]\.\d+,?)+))?",
    re.MULTILINE,
)
_SIZE = re.compile(r"ngram (\d{1,9}) ?= ?(\d{1,18})", re.IGNORECASE)


def write(model: Ngrams, path: str | Path) -> None:
    writing.write(path, _blocks(model))


def _blocks(model: Ngrams) -> Iterator[bytes]:
    tables = model.tables
    if model.tokenize != "whitespace" or not model.normalised or model.facts.unseen:
        smoothing = "" if model.normalised else model.smoothing
        weights = ",".join(f"{weight:.12f}" for weight in model.facts.unseen)
        comment = f"# foretype {VERSION} tokenize={model.tokenize} smoothing={smoothing}"
        yield f"{comment}{weights and ' unseen='}{weights}\n".encode()
    sizes = "".join(f"ngram {n}={size}\n" for n, size in enumerate(model.ngram_counts, 1))
    yield f"\\data\\\n{sizes}".encode()

    def layout(n: int, ngrams: slice, words: list[Field]) -> tuple[list[Field], bytes]:
        fields = [_logs(tables.probabilities[n - 1][ngrams]), *words]
        separators = b"\t" + b" " * (n - 1)
        if n == model.order:
            return fields, separators + b"\n"
        return [*fields, _logs(tables.backoffs[n - 1][ngrams])], separators + b"\t\n"

    for n in range(1, model.order + 1):
        yield f"\n\\{n}-grams:\n".encode()
        yield from writing.ngram_lines(tables.trie, n, partial(layout, n))
    yield b"\n\\end\\\n"


def _logs(values: Floats) -> Field:
    logs = np.log10(values, out=np.full(len(values), float(_ZERO)), where=values > 0, dtype=float)
    return numerals(logs, _DECIMALS)


class _Entries(NamedTuple):
    """Some lines of one section."""

    order: int
    lines: Lines
    words: Spans
    probabilities: Floats
    backoffs: Floats


def read(path: str | Path) -> Ngrams:
    facts, rest = _after_preamble(str(path), portions(str(path), _unless_foreign(path)))
    sizes: list[int] = []
    spellings = Spellings()
    sections: list[list[tuple[Array, ...]]] = [[] for _ in range(MAX_ORDER)]
    for order, lines, words, *columns in in_parallel(_entries, _sections(rest, sizes)):
        known = len(spellings.written)
        rows = spellings.rows(words, order)
        if order > 1 and len(spellings.written) > known:
            lines.require(rows.max(axis=1) < known, "a word is not among the 1-grams")
        sections[order - 1].append((rows, *columns, lines.numbers))
    if not facts.suit(len(sizes)):
        raise ModelFileError(f"{path}: the weights in its comment don't suit its order")
    forms = spellings.forms()
    if MARKERS[END] not in forms:
        raise ModelFileError(f"{path}: </s> is missing from its 1-grams, so no sentence could end")
    vocabulary = Vocabulary.of(forms)
    word_of = vocabulary.ids(forms).astype(np.int32)
    listed, probabilities, backoffs, line_numbers = zip(
        *in_parallel(partial(_joined, word_of), sections[: len(sizes)]), strict=True
    )
    trie, places = trie_from_rows(vocabulary, listed)
    del listed
    for each, lines_of in zip(places, line_numbers, strict=True):
        _require_distinct(each, lines_of, path)
    model = model_from_numbers(trie, places, probabilities, backoffs, facts)
    unigrams = np.asarray(model.tables.probabilities[0])
    unigrams[START] = 0
    if MARKERS[UNKNOWN] not in forms:
        unigrams[UNKNOWN] = _NO_UNKNOWN
    return model


def _unless_foreign(path: str | Path) -> Iterator[bytes]:
    blocks = file_blocks(path)
    first = next(blocks, b"")
    found = model_format(first)
    if found == NATIVE:
        raise ModelFileError(
            f"{path}: a model in our format must be a plain file, not gzipped or piped"
        )
    if found not in (ARPA, None):
        how = ", which `compile-lm --text=yes` writes" * found.startswith("IRSTLM")
        raise ModelFileError(f"{path}: in {found}; bring the ARPA file instead{how}")
    return chain([first], blocks)


def _joined(word_of: Ints, parts: list[tuple[Array, ...]]) -> list[Array]:
    """One section's columns, with the vocabulary's ids. Its parts are let go."""
    for rows, *_ in parts:
        rows[:] = word_of.take(rows)
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    parts.clear()
    return columns


def _after_preamble(name: str, rest: Iterator[Portion]) -> tuple[Facts, Iterator[Portion]]:
    """Whatever comes before \\data\\ is comment, where we note what ARPA has no place for."""
    before = b""
    for portion in rest:
        if found := _DATA.search(portion.data):
            before += portion.data[: found.start()]
            first = Portion(name, portion.data[found.end() :], before.count(b"\n") + 1)
            return _facts(name, before), chain([first], rest)
        before += portion.data
        if len(before) > LONGEST_LINE:
            break
    raise ModelFileError(
        f"{name}: not a Foretype model file, nor ARPA in UTF-8 with a \\data\\ line"
    )


def _facts(name: str, preamble: bytes) -> Facts:
    found = _COMMENT.search(preamble)
    if not found:
        return Facts("whitespace", "")
    version, tokenize, smoothing, unseen = (part.decode() for part in found.groups(b""))
    if int(version) > VERSION:
        raise ModelFileError(
            f"{name}: made by a newer version (format {version}); upgrade Foretype"
        )
    if tokenize not in TOKENIZERS:
        raise ModelFileError(f"{name}: its comment names no tokeniser that there is")
    return Facts(tokenize, smoothing, unseen=[*map(float, re.findall(r"[01]\.\d+", unseen))])


def _sections(rest: Iterator[Portion], sizes: list[int]) -> Iterator[tuple[int, Lines]]:
    """Runs of n-gram lines, with their order. The header's sizes are added to `sizes`."""
    order = seen = 0
    for lines in in_parallel(Lines.of, rest):
        headings = (lines.characters[lines.starts[lines.firsts]] == ord("\\")).nonzero()[0].tolist()
        for start, stop in zip([-1, *headings], [*headings, len(lines)], strict=True):
            if start >= 0:
                if order and seen < sizes[order - 1]:
                    cause = (
                        f"{seen:,} {order}-grams of the {sizes[order - 1]:,} declared come before"
                    )
                    raise lines.error(start, cause)
                due = f"\\{order + 1}-grams:" if order < len(sizes) else "\\end\\"
                if not sizes or lines.text(start).lower() != due:
                    raise lines.error(start, f"expected {due if sizes else 'ngram 1=COUNT'}")
                if order == len(sizes):
                    return
                order, seen = order + 1, 0
            part = lines[start + 1 : stop]
            if not order:
                _read_sizes(part, sizes)
                continue
            if seen + len(part) > sizes[order - 1]:
                cause = f"more {order}-grams than the {sizes[order - 1]:,} declared"
                raise part.error(sizes[order - 1] - seen, cause)
            seen += len(part)
            yield order, part
    last = lines.portion.first_line + lines.portion.data.count(b"\n") - 1
    raise lines.portion.error(last, "truncated: the file stops here, with no \\end\\")


def _read_sizes(lines: Lines, sizes: list[int]) -> None:
    for at in range(len(lines)):
        found = _SIZE.fullmatch(lines.text(at))
        if not found or int(found[1]) != len(sizes) + 1:
            raise lines.error(at, f"expected ngram {len(sizes) + 1}=COUNT")
        if len(sizes) == MAX_ORDER:
            raise lines.error(at, f"the order is over the limit of {MAX_ORDER}")
        sizes.append(int(found[2]))
        if not sizes[0]:
            raise lines.error(at, "the model has no words")


def _entries(section: tuple[int, Lines]) -> _Entries:
    order, lines = section
    weighted = lines.sizes == order + 2
    shape = f"expected a probability, {order} word{'s' * (order > 1)} and perhaps a back-off weight"
    lines.require(weighted | (lines.sizes == order + 1), shape)
    if order == 1:
        lines.require_utf8()
    logs = lines.logarithms(0, "a log10 probability first")
    lines.require(logs < _ROUNDING, "a log10 probability must be 0 or less")
    weights = np.zeros(len(lines))
    weights[weighted] = lines[weighted].logarithms(order + 1, "a back-off weight last")
    lines.require(weights < _LARGEST_BACKOFF, "the back-off weight is out of range")
    probabilities = _powers(logs.clip(max=0)).astype(float if order == 1 else np.float32)
    backoffs = _powers(weights).astype(np.float32)
    return _Entries(order, lines, lines.spans(1, order), probabilities, backoffs)


def _powers(logs: Floats) -> Floats:
    return np.where(logs == _ZERO, 0, np.exp(logs.clip(-1000) * np.log(10)))


def _require_distinct(places: Ints, lines: Ints, path: str | Path) -> None:
    ordered = np.sort(places)
    repeated = ordered[~run_starts(ordered)]
    if len(repeated):
        first, second = lines[places == repeated[0]][:2]
        raise ModelFileError(f"{path}: line {second}: the same n-gram as on line {first}")
