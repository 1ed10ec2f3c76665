"""Which strings are English words, and which of them the bundled models count."""

import gzip
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgpack

from lm.text.chunks import CODE, MARKS, NUMBER, fold, is_word
from lm.text.tokens import sentences
from lm.text.vocabulary import Vocabulary
from lm.writing.spelling.dictionary import RARE
from lm.writing.spelling.nearby import WordFinder

_LARGEST_LIST = 70  # SCOWL's larger lists hold oddities that would hide misspellings
_MISSPELLINGS = "codespell_lib/data/dictionary.txt"
_WORDFREQ = "wordfreq/data/{}.msgpack.gz"
_LEAST_ON_THE_WEB = 5e-8
_SHORTEST_TERM = 4
_REGIONS = ("american", "british", "british_z", "canadian", "australian", "variant_1")


class Scowl(NamedTuple):
    spellings: dict[str, str]  # by folded form; in lower case if the word is ever written so
    regional: set[str]  # spelt otherwise in some other country
    everyday: set[str]  # lower-case words from the smaller lists


def read_scowl(package: Path, misspelt: set[str]) -> Scowl:
    scowl = Scowl({}, set(), set())
    lists = sorted((package / "usr/share/dict/scowl").iterdir(), key=lambda p: (p.suffix, p.name))
    for path in lists:
        (region, _, kind), size = path.stem.partition("-"), int(path.suffix[1:])
        if size > _LARGEST_LIST or region not in (*_REGIONS, "english", "special"):
            continue
        for word in path.read_text("utf-8").split():
            form = fold(word)
            # A rarity that is short, or is also a known misspelling, is more often a slip.
            doubtful = (size > 60 and len(word) < 5) or (size > 50 and word in misspelt)
            if doubtful or (word.endswith("'s") and kind != "contractions"):
                continue
            if form not in scowl.spellings or (word == form and size <= 60):
                scowl.spellings[form] = word
            if region in _REGIONS:
                scowl.regional.add(form)
            if word == form and size <= 50 and kind in ("words", "contractions"):
                scowl.everyday.add(form)
    return scowl


def read_misspellings(codespell: Path) -> list[tuple[str, str]]:
    """Pairs of what was typed and what was meant."""
    lines = (codespell / _MISSPELLINGS).read_text("utf-8").lower()
    return re.findall(r"^([a-z']+)->([a-z' ]+)(?:,.*)?$", lines, re.MULTILINE)


def read_sole_fixes(codespell: Path) -> dict[str, str]:
    """The misspellings that are listed with one word only."""
    lines = (codespell / _MISSPELLINGS).read_text("utf-8").lower()
    return dict(re.findall(r"^([a-z']+)->([a-z']+)$", lines, re.MULTILINE))


def without_apostrophes(scowl: Scowl) -> set[str]:
    return {word.replace("'", "") for word in scowl.spellings if "'" in word}


def read_wordfreq(package: Path, name: str = "large_en") -> dict[str, float]:
    """The file lists words by frequency, in steps of a hundredth of a power of ten."""
    _, *steps = msgpack.unpackb(gzip.decompress((package / _WORDFREQ.format(name)).read_bytes()))
    return {word: 10 ** (-step / 100) for step, words in enumerate(steps) for word in words}


def read_terms(cspell_lists: Iterable[Path], wordnet: Path) -> set[str]:
    """The words of software from cspell's lists, and of science and law from WordNet's entries."""
    entries = [
        line.partition(" ")[0]
        for index in wordnet.glob("index.*")
        for line in index.read_text("utf-8").splitlines()
    ]
    for path in (path for package in cspell_lists for path in package.glob("dict/*.txt*")):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        # "#" opens a comment, and "!" marks a spelling as wrong.
        entries += [line for line in data.decode().splitlines() if line[:1] not in "#!"]
    return {word for entry in entries for word in re.findall("[a-z]{2,}", entry.lower())}


def attested_words(
    scowl: Scowl, on_the_web: dict[str, float], terms: set[str], misspelt: set[str]
) -> dict[str, float]:
    """One that only the web or a term list vouches for must not look like a slip."""
    neighbours = WordFinder([word for word, share in on_the_web.items() if share > 1e-6])

    def stands_on_its_own(word: str, share: float) -> bool:
        if share < _LEAST_ON_THE_WEB or word in misspelt or not re.fullmatch("[a-z]{2,}", word):
            return False
        near = neighbours.near(word, 1 + (len(word) > 6))
        allowed = 300 if share > 1e-6 else 30
        return all(on_the_web[other] < allowed * share for other, _ in near)

    def is_distinct(term: str) -> bool:
        return len(term) >= _SHORTEST_TERM and term not in misspelt and not neighbours.near(term, 1)

    new_terms = filter(is_distinct, terms - scowl.spellings.keys())
    found = dict.fromkeys([*scowl.spellings, *new_terms], RARE)
    found |= {
        word: max(RARE, share / 2)
        for word, share in on_the_web.items()
        if word in found or stands_on_its_own(word, share)
    }
    return dict(sorted(found.items()))


def choose_vocabulary(
    documents: Iterable[str], elsewhere: Iterable[str], scowl: Scowl, misspelt: set[str]
) -> Vocabulary:
    """The dictionary words that the sources use, and other words that many documents agree on."""
    used_in: Counter[str] = Counter()
    for document in documents:
        used_in.update({token.form for sentence in sentences(document) for token in sentence})

    def listed(word: str) -> bool:
        return word in scowl.spellings

    def plausible(word: str) -> bool:
        stem = word.removesuffix("'s")
        return is_word(word) and (listed(word) or stem not in misspelt)

    written = [word for word, n in used_in.items() if n >= (2 if listed(word) else 6)]
    other = [word for word in elsewhere if re.fullmatch(r"[a-z]+('[a-z]+)?", word)]
    return Vocabulary.of([*filter(plausible, [*written, *other]), *MARKS, NUMBER, CODE])
