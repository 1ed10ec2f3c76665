"""A mixture as one model in back-off form, which is all that an ARPA file can hold."""

import numpy as np

from lm.base.arrays import Floats, Ints, in_parallel, parts_of
from lm.base.errors import ForetypeError
from lm.models.language_model import LanguageModel
from lm.ngrams.listing import trie_from_rows
from lm.ngrams.pruning import renormalised
from lm.ngrams.tables import Facts, Ngrams, Tables

_SCORED_AT_ONCE = 1 << 15


def flattened(mixture: LanguageModel) -> Ngrams:
    """Every n-gram that any of its models lists gets exactly the mixture's probability.

    The others are close: one back-off weight has to stand in for a different one in each model.
    """
    if not mixture.normalised:
        raise ForetypeError("a mixture with stupid back-off in it can't be made into one model")
    rows: list[list[Ints]] = [[np.empty((0, n), np.int32)] for n in range(1, mixture.order + 1)]
    for model in mixture.contents().leaves():
        word_of = mixture.ids(model.vocabulary.words).astype(np.int32)
        for n in range(2, model.order + 1):
            rows[n - 1].append(word_of[model.tables.trie.ngrams(n)])
    trie, _ = trie_from_rows(mixture.vocabulary, [*map(np.concatenate, rows)])

    def column(n: int) -> Floats:
        def score(part: slice) -> Floats:
            return mixture.last_word_probabilities(trie.ngrams(n, part.start, part.stop))

        parts = parts_of(len(trie.keys[n - 1]), _SCORED_AT_ONCE)
        return np.concatenate([*in_parallel(score, parts)], dtype=np.float32)

    probabilities = [column(n) for n in range(1, trie.order + 1)]
    backoffs = [np.ones_like(each) for each in probabilities[:-1]]
    tables = Tables(trie, probabilities, backoffs, mixture.casing)
    return renormalised(Ngrams(Facts(mixture.tokenize, ""), tables))
