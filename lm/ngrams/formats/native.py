"""Models and mixtures in our own format: their arrays, as they are, in a `Container`."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from lm.base import container
from lm.base.arrays import Array
from lm.base.container import Container, pack_words
from lm.base.errors import ForetypeError
from lm.ngrams.tables import Blend, Coded, Column, Facts, Ngrams, Tables
from lm.ngrams.trie import MAX_ORDER, Keys, Trie
from lm.text.casing import Casing
from lm.text.chunks import fold
from lm.text.stored import read_vocabulary
from lm.text.tokens import TOKENIZERS

MOST_MODELS = 64

_casings: WeakValueDictionary[tuple[int, int], Casing] = WeakValueDictionary()


def write(model: Ngrams | Blend, path: str | Path, counts: bool) -> None:
    arrays: dict[str, Array] = {}
    description = describe(model, "", arrays, counts)
    if _models_in(description) > MOST_MODELS:
        raise ForetypeError(f"{path}: a file holds a mixture of at most {MOST_MODELS} models")
    container.write(path, description, arrays)


def read(path: str | Path) -> Ngrams | Blend:
    file = Container(path)
    with file:
        return restore(file, "", file.description)


def describe(model: Ngrams | Blend, at: str, arrays: dict[str, Array], counts: bool) -> Any:
    """The header's entry for a model. Its arrays join `arrays`, with `at` before their names."""
    if isinstance(model, Blend):
        members = [describe(m, f"{at}{i}/", arrays, counts) for i, m in enumerate(model.members)]
        return {"members": members, "weights": model.weights, "tokenize": model.tokenize}
    tables = model.tables
    arrays[f"{at}words"] = pack_words(model.vocabulary.words)
    if tables.casing:
        arrays[f"{at}capitalised"] = tables.casing.capitalised
        arrays[f"{at}irregular"] = pack_words(sorted(tables.casing.irregular.values()))
    for n, keys in enumerate(tables.trie.keys[1:], 2):
        arrays[f"{at}keys {n}"], arrays[f"{at}pages {n}"] = keys.low, keys.pages
    kept = model.counts if counts and model.has_counts else ()
    columns = {"probabilities": tables.probabilities, "backoffs": tables.backoffs, "counts": kept}
    for name, each_order in columns.items():
        for n, column in enumerate(each_order, 1):
            if isinstance(column, Coded):
                arrays[f"{at}{name} {n} table"] = column.table
            arrays[f"{at}{name} {n}"] = column.codes if isinstance(column, Coded) else column
    facts = {name: fact for name, fact in asdict(model.facts).items() if fact or name != "unseen"}
    return {"facts": facts, "ngrams": model.ngram_counts}


def restore(file: Container, at: str, entry: Any) -> Ngrams | Blend:
    if "members" in entry:
        file.require(_models_in(entry) <= MOST_MODELS, f"it mixes over {MOST_MODELS} models")
        members = [restore(file, f"{at}{i}/", each) for i, each in enumerate(entry["members"])]
        file.require(entry["tokenize"] in TOKENIZERS, "its tokeniser is unknown")
        file.require(_are_weights(entry["weights"], len(members)), "its weights are impossible")
        return Blend(members, [*map(float, entry["weights"])], entry["tokenize"])
    facts, sizes = Facts(**entry["facts"]), [int(size) for size in entry["ngrams"]]
    texts = [facts.smoothing, *facts.notes, *dict(facts.metadata).values()]
    file.require(all(isinstance(text, str) for text in texts), "its notes are not text")
    file.require(facts.tokenize in TOKENIZERS, "its tokeniser is unknown")
    file.require(1 <= len(sizes) <= MAX_ORDER and facts.word_count >= 0, "its sizes are impossible")
    file.require(_has_sound_settings(facts), "its settings are not numbers")
    file.require(facts.suit(len(sizes)), "its back-off weights are out of range")
    counts = (
        partial(_columns, file, f"{at}counts", sizes, "iu") if f"{at}counts 1" in file else None
    )
    return Ngrams(facts, partial(_tables, file, at, sizes), counts, sizes)


def _models_in(entry: Any) -> int:
    """Each needs arrays as long as the shared vocabulary, however little of the file it takes."""
    return sum(1 + _models_in(member) for member in entry.get("members", ()))


def _are_weights(weights: list[float], count: int) -> bool:
    return len(weights) == count and min(weights) >= 0 and 0 < sum(weights) < np.inf


def _has_sound_settings(facts: Facts) -> bool:
    """All are numbers, but discounts and lambdas: lists or, for Jelinek-Mercer, lists of lists."""
    settings = dict(facts.settings)
    numbers = settings.pop("discount") if isinstance(settings.get("discount"), list) else []
    numbers = [*numbers, *(value for name, value in settings.items() if name != "lambdas")]
    for each in facts.settings.get("lambdas", ()):
        numbers += (
            each if isinstance(each, list) and facts.smoothing == "jelinek-mercer" else [each]
        )
    return all(isinstance(number, int | float) and abs(number) < 2**63 for number in numbers)


def _tables(file: Container, at: str, sizes: list[int]) -> Tables:
    with file:
        vocabulary = read_vocabulary(file, f"{at}words")
        file.require(len(vocabulary) == sizes[0], "words are missing")
        trie = Trie.of(vocabulary)
        for n, size in enumerate(sizes[1:], 2):
            keys = Keys(file.array(f"{at}keys {n}"), file.array(f"{at}pages {n}"), vocabulary.bits)
            sound = len(keys) == size and keys.is_sound(sizes[n - 2], len(vocabulary))
            file.require(sound, f"its {n}-grams are out of order or out of range")
            trie.keys.append(keys)
        probabilities = _columns(file, f"{at}probabilities", sizes, "f", most=1.001)
        backoffs = _columns(file, f"{at}backoffs", sizes[:-1], "f")
        return Tables(trie, probabilities, backoffs, _casing(file, at, sizes[0]))


def _casing(file: Container, at: str, size: int) -> Casing | None:
    if f"{at}capitalised" not in file:
        return None
    shares, _ = file.array(f"{at}capitalised"), file.array(f"{at}irregular")
    file.require(len(shares) == size, "capitals are missing")
    key = file.checksum(f"{at}capitalised"), file.checksum(f"{at}irregular")
    casing = _casings.get(key)
    if casing is None:
        irregular = {fold(form): form for form in file.words(f"{at}irregular")}
        casing = _casings[key] = Casing(shares, irregular)
    return casing


def _columns(
    file: Container, name: str, sizes: list[int], kinds: str, most: float = np.inf
) -> Sequence[Column]:
    columns: list[Column] = []
    with file:
        for n, size in enumerate(sizes, 1):
            values = file.array(f"{name} {n}")
            column: Column = values
            if f"{name} {n} table" in file:
                codes, values = values, file.array(f"{name} {n} table")
                in_table = codes.dtype.kind == "u" and (not size or codes.max() < len(values))
                file.require(in_table, f"its {name} are out of range")
                column = Coded(codes, values)
            in_range = values.min(initial=0) >= 0 and values.max(initial=0) < most
            sound = len(column) == size and values.dtype.kind in kinds and in_range
            file.require(sound, f"its {name} are out of range")
            columns.append(column)
    return columns
