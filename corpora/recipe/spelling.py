"""The lists and indexes that `lm.writing.spelling.lore` reads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import filterfalse
from math import inf, log
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA

from corpora.recipe.lexicon import read_sole_fixes, read_wordfreq
from corpora.recipe.sources import EDITED, Sources
from lm.base.arrays import Array
from lm.base.container import pack_words
from lm.english.letters import Letters
from lm.english.sounds import respell, sound_key
from lm.models.mixture import Mixture
from lm.text.chunks import fold, is_word
from lm.text.vocabulary import Vocabulary
from lm.writing.spelling.dictionary import COMMON, Dictionary
from lm.writing.spelling.evidence import Style
from lm.writing.spelling.habits import GB, MOST_CARE, OXFORD, US
from lm.writing.spelling.lore import LANGUAGE_BITS, LOG_STEP, deflated, hashes_of
from lm.writing.spelling.nearby import shapes_of
from lm.writing.spelling.readings import Readings

_LANGUAGES = "ca cs da de es fi fil fr hu id it nb nl pl pt ro sh sv tr vi"
_COMMON_ABROAD = 2.5e-5  # such words make up about four fifths of running text
_NEAR = 20  # a word so many times as common in one language as in another is only quoted there
_WIDEST_LIST = 80  # SCOWL's largest list is full of misspellings
_TRUSTED_LIST = 70  # up to this size, SCOWL is as good a witness as a list of misspellings
_NO_JARGON = 5 * COMMON  # a commoner word is safe to mend to, whatever the dictionaries say
_SOUNDED = COMMON / 4  # the rarest word that is looked for by its sound
_TWICE = re.compile(r"(?<!\S)([a-z]+) \1(?![\w'’-])")
_SPEECH = re.compile(r"\b(?:uh|um|yeah|you know|I mean|i)\b")  # transcripts repeat any word
_DOUBLING_RATE = 1e-4  # of a word's uses, in edited text: about that of "the" and "to"
_MEANT_TWICE = 0.3  # any word is taken to have been doubled on purpose so often
_SUREST_DOUBLING = 6.0
# How a writer who goes by ear spells each sound of the pronouncing dictionary, where it differs.
_SPELLINGS = (
    "aa:o ae:a ah:u ao:or aw:ow ay:i dh:th eh:e ey:a hh:h ih:i iy:i jh:j ow:o uh:u uw:oo zh:sh"
)
# British spellings, and what an American writes for each.
_DIFFERENCES = "our:or re:er ae:e oe:e ll:l is:iz ys:yz ce:se ogue:og mme:m ough:ow que:ck"


def arrays(sources: Sources, draft: Mixture) -> dict[str, Array]:
    """`draft` has the language's file so far."""
    dictionary, scowl = Dictionary(draft), _scowl(sources.packages.debian("scowl"))
    in_scowl = {fold(word) for words in scowl.values() for word in words}
    wider = in_scowl | sources.terms
    misspelt = {typed for typed in sources.misspelt if typed not in dictionary}
    listed = {word for word in wider - misspelt if word not in dictionary and is_word(word)}
    listed |= misspelt & {
        w for name, words in scowl.items() if name[1] <= _TRUSTED_LIST for w in words
    }
    seen = {word for word in sources.on_the_web if word.isalpha() and word.isascii()}
    seen = {word for word in seen - listed - misspelt if word not in dictionary}
    usual = {word for name, words in scowl.items() if name[1] <= 60 for word in words}
    named = {word.lower() for word in usual if not word.islower()}
    proper = {word.lower() for word in usual if word.istitle()} - usual
    everyday = set(dictionary.as_common_as(_NO_JARGON))
    hashed = {
        "listed": listed,
        "seen": seen,
        "jargon": {*filter(str.isalpha, dictionary.words)} - in_scowl - everyday,
        "proper": {word for word in proper if dictionary.frequency_of(word) > COMMON},
        "ordinary": {word for word in usual - named if dictionary.usual_form(word) != word},
    }
    dictionary.lore.sounds = _sounds(sources.pronunciations, dictionary)  # the slips need them
    return {
        **{name: np.unique(hashes_of(words)) for name, words in hashed.items()},
        **{name: pack_words(words) for name, words in _dialects(scowl).items()},
        "sounds": deflated(dictionary.lore.sounds),
        **_misspelt(misspelt, sources, dictionary.model.vocabulary),
        **_indexes(dictionary),
        **_foreign(sources),
        **_doubled(sources.documents(*EDITED)),
        **_slips(Readings(dictionary)),
    }


def _misspelt(misspelt: set[str], sources: Sources, vocabulary: Vocabulary) -> dict[str, Array]:
    words, meant = sorted(misspelt), read_sole_fixes(sources.codespell)
    hashes, firsts = np.unique(hashes_of(words), return_index=True)
    rows = vocabulary.ids([meant.get(word, "") for word in words]).astype(np.uint32)
    return {"misspelt": hashes, "misspelt for": rows[firsts]}


def _indexes(dictionary: Dictionary) -> dict[str, Array]:
    """What would otherwise be worked out at the first misspelling of every run."""
    letters = Letters.of(dictionary.words)
    return {
        "words shapes": shapes_of(dictionary.words),
        "rare shapes": shapes_of(dictionary.rare),
        **{f"letter {part}": array for part, array in letters._asdict().items()},
    }


def _scowl(package: Path) -> dict[tuple[str, int], set[str]]:
    """The words of each region and size of list, as they are written."""
    lists: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
    for path in (package / "usr/share/dict/scowl").iterdir():
        if (size := int(path.suffix[1:])) <= _WIDEST_LIST:
            words = path.read_text("utf-8").split()
            lists[path.stem.partition("-")[0], size].update(w for w in words if w[-2:] != "'s")
    return lists


def _dialects(scowl: dict[tuple[str, int], set[str]]) -> dict[str, list[str]]:
    """Each word that one dialect lacks, beside the nearest that only the other's list has."""

    def words(*regions: str, size: int = 60) -> set[str]:
        lists = (each for name, each in scowl.items() if name[0] in regions and name[1] <= size)
        return {word for each in lists for word in each if word.islower()}

    def paired(lacking: set[str], own: set[str]) -> dict[str, str]:
        by_skeleton = defaultdict(list)
        for word in sorted(own):
            by_skeleton[_skeleton(word)].append(word)
        return {
            word: min(alike, key=lambda other: OSA.distance(word, other))
            for word in sorted(lacking)
            if (alike := by_skeleton[_skeleton(word)])
        }

    american, british, oxford = words("american"), words("british"), words("british_z")
    both = words("english", size=50)
    pairs = {
        US: paired((british | oxford) - american - both, american),
        GB: paired((american | oxford) - british - both, british),
        OXFORD: paired(american - british - oxford - both, oxford),
    }
    return {
        name: list(words)
        for dialect, found in pairs.items()
        for name, words in ((f"not {dialect}", found.keys()), (dialect, found.values()))
    }


def _skeleton(word: str) -> str:
    """The same for both spellings of a word."""
    for difference in _DIFFERENCES.split():
        british, american = difference.split(":")
        word = word.replace(british, american)
    return word.replace("e", "").replace("a", "e").replace("c", "k").replace("y", "i")


def _foreign(sources: Sources) -> dict[str, Array]:
    package = sources.packages.pypi("wordfreq", "3.1.1")
    shares: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for bit, language in enumerate(_LANGUAGES.split()):
        for word, share in read_wordfreq(package, f"small_{language}").items():
            common = share > max(_COMMON_ABROAD, sources.on_the_web.get(word, 0) / _NEAR)
            if common and word.isalpha():
                shares[word][bit] = share

    def packed(share_in: dict[int, float]) -> int:
        most = max(share_in.values())
        languages = sum(1 << bit for bit, share in share_in.items() if share > most / _NEAR)
        return round(log(most) / LOG_STEP) << LANGUAGE_BITS | languages

    hashes, firsts = np.unique(hashes_of(shares), return_index=True)
    uses = np.array([*map(packed, shares.values())], np.uint32)
    return {"foreign": hashes, "foreign uses": uses[firsts]}


def _doubled(documents: list[str]) -> dict[str, Array]:
    """Doublings beyond those that slips explain are meant: "had had", "very very"."""
    uses, twice = Counter[str](), Counter[str]()
    paragraphs = (paragraph for document in documents for paragraph in document.split("\n\n"))
    for paragraph in filterfalse(_SPEECH.search, paragraphs):
        uses.update(paragraph.lower().split())
        twice.update(match[1] for match in _TWICE.finditer(paragraph))
    odds = {}
    for word, count in uses.items():
        slips = _DOUBLING_RATE * count
        meant = max(0, twice[word] - 2 * slips) + _MEANT_TWICE  # the rate varies about twofold
        if word.isalpha() and slips > _MEANT_TWICE / 10 and meant < max(1, slips):
            odds[word] = min(log(slips / meant) - MOST_CARE, _SUREST_DOUBLING)
    hashes, firsts = np.unique(hashes_of(odds), return_index=True)
    return {"doubled": hashes, "doubled odds": np.array([*odds.values()], np.float16)[firsts]}


def _sounds(pronunciations: Path, dictionary: Dictionary) -> list[str]:
    """Each word is filed under the key of its spelling, and of its sounds spelt out."""
    letters = dict(pair.split(":") for pair in _SPELLINGS.split())
    said = dict(re.findall(r"^([a-z']+) (.*)", pronunciations.read_text().lower(), re.MULTILINE))
    lines = set()
    for word in filter(is_word, dictionary.as_common_as(_SOUNDED)):
        by_ear = "".join(letters.get(sound, sound) for sound in said.get(word, "").split())
        entry = dictionary.entry(word)
        common = entry is not None and entry.frequency > COMMON and not entry.is_name
        spellings = [word, by_ear] if by_ear and common else [word]
        heard = _distinct(map(respell, spellings))
        lines |= {"\t".join([sound_key(each), word, *heard]) for each in spellings}
    return sorted(lines)


def _distinct(words: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(words))


def _slips(readings: Readings) -> dict[str, Array]:
    assert readings.dictionary.language
    vocabulary = readings.dictionary.language.vocabulary
    found = [readings.slips(word) if is_word(word) else {} for word in vocabulary]

    def best(word: str, slips: dict[str, float]) -> float:
        """The most that any of them has over the word, in lower case or opening a sentence."""
        odds = (
            readings.meaning(meant, style, slip, None).prior
            - readings.meaning(word, style, 0, None).prior
            for meant, slip in slips.items()
            for style in (Style.LOWER, Style.OPENING)
        )
        return max(odds, default=-inf)

    return {
        "best slips": np.array([*map(best, vocabulary, found)], np.float16),
        "slip counts": np.array([*map(len, found)], np.uint8),
        "slip words": vocabulary.ids([word for each in found for word in each]).astype(np.uint32),
        "slip odds": np.array([odds for each in found for odds in each.values()], np.float16),
    }
