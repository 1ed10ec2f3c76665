"""Which strings are English words, and which of them the bundled models count."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lm.text.chunks import CODE, MARKS, NUMBER, fold, is_word
from lm.text.tokens import sentences
from lm.vocabulary import Vocabulary

_LARGEST_LIST = 70  # SCOWL's larger lists hold oddities that would hide misspellings
_REGIONS = ("american", "british", "british_z", "canadian", "australian", "variant_1")


class Scowl(NamedTuple):
    spellings: dict[str, str]  # by folded form; in lower case if the word is ever written so
    regional: set[str]  # spelt otherwise in some other country
    everyday: set[str]  # lower-case words from the smaller lists


def read_scowl(package: Path) -> Scowl:
    scowl = Scowl({}, set(), set())
    lists = sorted((package / "usr/share/dict/scowl").iterdir(), key=lambda p: (p.suffix, p.name))
    for path in lists:
        (region, _, kind), size = path.stem.partition("-"), int(path.suffix[1:])
        if size > _LARGEST_LIST or region not in (*_REGIONS, "english", "special"):
            continue
        for word in path.read_text("utf-8").split():
            form = fold(word)
            if (word.endswith("'s") and kind != "contractions") or (
                size > 60 and len(word) < 5  # a short rarity is more often a slip
            ):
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
    lines = (codespell / "codespell_lib/data/dictionary.txt").read_text("utf-8").lower()
    return re.findall(r"^([a-z']+)->([a-z' ]+)(?:,.*)?$", lines, re.MULTILINE)


def choose_vocabulary(
    documents: Iterable[str], spoken: Iterable[str], scowl: Scowl, misspelt: set[str]
) -> Vocabulary:
    """The dictionary words that the sources use, and other words that many documents agree on."""
    used_in: Counter[str] = Counter()
    for document in documents:
        used_in.update({token.form for sentence in sentences(document) for token in sentence})
    squeezed = {word.replace("'", "") for word in scowl.spellings if "'" in word}

    def listed(word: str) -> bool:
        return word in scowl.spellings

    def plausible(word: str) -> bool:
        stem = word.removesuffix("'s")
        return is_word(word) and (listed(word) or (stem not in misspelt and stem not in squeezed))

    written = [word for word, n in used_in.items() if n >= (2 if listed(word) else 6)]
    said = [word for word in spoken if re.fullmatch(r"[a-z]+('[a-z]+)?", word)]
    return Vocabulary.of([*filter(plausible, [*written, *said]), *MARKS, NUMBER, CODE])
