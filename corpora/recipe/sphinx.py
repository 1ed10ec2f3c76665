"""Reading CMU Sphinx's binary trigram model. Its own ARPA export stops after the bigrams.

Little-endian: a 19-byte title, the order, three uint32 counts, 4 unused bytes; three tables of
65,536 float32 (bigram probability, bigram back-off, trigram probability; logs to base 1.0001);
unigram records; bit-packed bigrams; bit-packed trigrams; the words. The trie runs backwards: a
unigram is an n-gram's last word, and its children are the words before it.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints

_TABLE = 1 << 16
_UNIGRAM = np.dtype([("probability", "<f4"), ("backoff", "<f4"), ("children", "<u4")])


class Listing(NamedTuple):
    words: list[str]
    rows: list[Ints]  # for each order, an n-gram's word ids to a row
    probabilities: list[Floats]


def read_sphinx(path: Path) -> Listing:
    data = path.read_bytes()
    words, bigrams, trigrams = np.frombuffer(data, "<u4", 3, 20).tolist()
    tables = np.frombuffer(data, "<f4", 3 * _TABLE, 36).reshape(3, _TABLE)
    at = 36 + tables.nbytes
    unigram = np.frombuffer(data, _UNIGRAM, words + 1, at)
    at += unigram.nbytes
    word_bits = words.bit_length()
    (second, _, bigram_code, children), at = _unpack(
        data, at, bigrams + 1, (word_bits, 16, 16, trigrams.bit_length())
    )
    (first, trigram_code), at = _unpack(data, at, trigrams + 1, (word_bits, 16))

    # The header overstates the number of bigrams, so count the children instead.
    first_child: Ints = unigram["children"].astype(np.int64)
    last = np.repeat(np.arange(words), np.diff(first_child))
    pairs = np.column_stack([second[: len(last)], last])
    parent = np.repeat(np.arange(len(pairs)), np.diff(children[: len(pairs) + 1]))
    triples = np.column_stack([first[: len(parent)], pairs[parent]])
    logs = [
        unigram["probability"][:words],
        tables[0][bigram_code[: len(pairs)]],
        tables[2][trigram_code[: len(triples)]],
    ]
    return Listing(
        data[at + 4 :].decode().split("\0")[:words],
        [np.arange(words)[:, None], pairs, triples],
        [1.0001 ** each.astype(float) for each in logs],
    )


def _unpack(data: bytes, at: int, count: int, widths: tuple[int, ...]) -> tuple[list[Ints], int]:
    """The fields of `count` bit-packed records, and where the next block begins."""
    eight_at: Ints = np.ndarray(len(data) - at - 7, "<i8", data, at, strides=(1,))
    bit = np.arange(count) * sum(widths)
    fields = []
    for width in widths:
        fields.append(eight_at[bit >> 3] >> (bit & 7) & ((1 << width) - 1))
        bit += width
    return fields, at + (count * sum(widths) + 7) // 8 + 8
