"""The general texts and the voices, each as a list of documents of plain prose."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

_CLITIC = re.compile(r" (n['’]t|['’](?:s|re|ve|ll|d|m))\b", re.IGNORECASE)
_SPLIT_WORD = re.compile(r"\b(gon|wan|got|can) (na|ta|not)\b")
_SPEAKER = re.compile(r"^\w+_\w+ : ")
_STAGE_NOISE = re.compile(r"[(\[](?:Applause|Laughter)[^)\]]*[)\]]", re.IGNORECASE)


def detokenise(sentence: str) -> str:
    """Undo what treebank-style tokenising does to words. Spaces around marks do no harm."""
    sentence = re.sub(r"``|''|`", '"', sentence).replace("-LRB-", "(").replace("-RRB-", ")")
    return _SPLIT_WORD.sub(r"\1\2", _CLITIC.sub(r"\1", _SPEAKER.sub("", sentence.strip())))


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def distinct(documents: Iterable[Iterable[str]]) -> list[str]:
    """Documents from their paragraphs, each of which is kept the first time only."""
    seen: set[str] = set()
    kept = []
    for paragraphs in documents:
        new = [p for p in dict.fromkeys(paragraphs) if p.strip() and p not in seen]
        seen.update(new)
        kept.append("\n\n".join(new))
    return [document for document in kept if document]


def masc(nltk: Path) -> list[str]:
    def sentences(path: Path) -> Iterator[str]:
        for line in _read(path).splitlines():
            yield detokenise(" ".join(token.rpartition("_")[0] for token in line.split()))

    return distinct(map(sentences, sorted(nltk.glob("masc_tagged/*/*.txt"))))


def framenet(nltk: Path) -> list[str]:
    def sentences(path: Path) -> list[str]:
        found = re.findall(r"<text>([^<]*)</text>", _read(path))
        return [detokenise(html.unescape(sentence)) for sentence in found]

    return distinct(map(sentences, sorted(nltk.glob("framenet_v17/lu/*.xml"))))


def wordnet(nltk: Path) -> list[str]:
    files = sorted(nltk.glob("wordnet31/data.*"))
    return distinct(re.findall(r'[;:] "([^"\n]{15,})"', _read(path)) for path in files)


def speeches(nltk: Path) -> list[str]:
    files = sorted([*nltk.glob("state_union/*-*.txt"), *nltk.glob("inaugural/*-*.txt")])
    lines = (_STAGE_NOISE.sub("", path.read_text("latin-1")).splitlines() for path in files)
    return distinct([line for line in speech if not line.isupper()] for speech in lines)


def _books(nltk: Path, *names: str) -> list[str]:
    files = [path for name in names for path in sorted(nltk.glob(f"gutenberg/{name}-*.txt"))]
    books = (path.read_text("latin-1").replace("_", "").split("\n\n")[1:] for path in files)
    return distinct(
        [p for p in book if not re.match(r"\s*(CHAPTER|Chapter|VOLUME)", p)] for book in books
    )


def austen(nltk: Path) -> list[str]:
    return _books(nltk, "austen")


def stories(nltk: Path) -> list[str]:
    return _books(nltk, "bryant", "burgess", "carroll", "chesterton")


def shakespeare(nltk: Path) -> list[str]:
    """The spoken lines, run together. A verse line's capital goes unless the word keeps it."""
    plays = [ElementTree.parse(path) for path in sorted(nltk.glob("shakespeare/*.xml"))]
    every_line = "\n".join(line.text or "" for play in plays for line in play.iter("LINE"))
    common = set(re.findall(r"\b[a-z]+", every_line))

    def speech(element: ElementTree.Element) -> str:
        text = "\n".join((line.text or "").strip() for line in element.iter("LINE"))
        return re.sub(
            r"(?<![.!?])\n([A-Z][a-z]*)",
            lambda m: " " + (m[1].lower() if m[1].lower() in common - {"i", "o"} else m[1]),
            text,
        ).replace("\n", " ")

    return distinct(map(speech, play.iter("SPEECH")) for play in plays)
