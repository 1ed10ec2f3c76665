"""The source texts, each as a list of documents of plain prose."""

import gzip
import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from corpora.readers import html_prose
from corpora.recipe.packages import Packages

# Each Debian package of manuals, and which of its pages to read.
MANUALS = {
    "ant-doc": "^(?!.*/api/)",
    "apache2-doc": "/manual/en/",
    "cmake-doc": "/(guide|manual|command)/",
    "erlang-doc": "/doc/(?!html)",
    "gradle-doc": "/userguide/",
    "libjs-jquery-ui-docs": "",
    "llvm-14-doc": "/html/(?!AMDGPU)",
    "nodejs-doc": "/api/(?!all)",
    "php-twig-doc": "",
    "postgresql-doc-15": "",
    "python-celery-doc": "",
    "python-django-doc": "",
    "python-djangorestframework-doc": "",
    "python-flask-doc": "",
    "python-pandas-doc": "/(user_guide|getting_started|development|whatsnew)/",
    "python-pytest-doc": "",
    "python-requests-doc": "",
    "python-scrapy-doc": "",
    "python-sklearn-doc": "/stable/(?!modules/generated|auto_examples)",
    "python-sqlalchemy-doc": "",
    "python-tornado-doc": "",
    "python-werkzeug-doc": "",
    "python3.11-doc": "",
    "rust-doc": "/html/(book|nomicon|reference|rust-by-example|rustc|rustdoc|e[a-z-]+)/(?!print)",
    "sphinx-doc": "",
    "sqlite3-doc": "^(?!.*(requirements|_crossref|keyword_index))",
    "tomcat10-docs": "",
    "twisted-doc": "^(?!.*/api/)",
}
# Packages whose change log is their commit messages.
LOGS = "curl libfontconfig1 libpixman-1-0 libx11-6 libxcb1 openssh-client sudo xserver-common"
_LONGEST_LOG = 4_000_000
_LOG_FURNITURE = re.compile(
    r"^(?:[^\s-].*|.*(?:@|://|\s\|\s|files? changed|-(?:[Bb]y|ID):).*"
    r"|\t(?:\* |\[|\S+[,:]$|\S+/\S+[,:]).*|\s*\(cherry.*)$",
    re.MULTILINE,
)
_NOT_PROSE = re.compile(r"/_modules/|genindex|modindex")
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


def _distinct(documents: Iterable[Iterable[str]]) -> list[str]:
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

    return _distinct(map(sentences, sorted(nltk.glob("masc_tagged/*/*.txt"))))


def framenet(nltk: Path) -> list[str]:
    def sentences(path: Path) -> list[str]:
        found = re.findall(r"<text>([^<]*)</text>", _read(path))
        return [detokenise(html.unescape(sentence)) for sentence in found]

    return _distinct(map(sentences, sorted(nltk.glob("framenet_v17/lu/*.xml"))))


def wordnet(nltk: Path) -> list[str]:
    files = sorted(nltk.glob("wordnet31/data.*"))
    return _distinct(re.findall(r'[;:] "([^"\n]{15,})"', _read(path)) for path in files)


def product_reviews(nltk: Path) -> list[str]:
    files = sorted(nltk.glob("product_reviews_[12]/*.txt"))
    reviews = (review for path in files for review in _read(path).split("[t]"))
    return _distinct(map(detokenise, re.findall(r"##(.*)", review)) for review in reviews)


def film_reviews(nltk: Path) -> list[str]:
    files = sorted(nltk.glob("movie_reviews/*/*.txt"))
    return _distinct(map(detokenise, _read(path).splitlines()) for path in files)


def speeches(nltk: Path) -> list[str]:
    files = sorted([*nltk.glob("state_union/*-*.txt"), *nltk.glob("inaugural/*-*.txt")])
    lines = (_STAGE_NOISE.sub("", path.read_text("latin-1")).splitlines() for path in files)
    return _distinct([line for line in speech if not line.isupper()] for speech in lines)


def _books(nltk: Path, *names: str) -> list[str]:
    files = [path for name in names for path in sorted(nltk.glob(f"gutenberg/{name}-*.txt"))]
    books = (path.read_text("latin-1").replace("_", "").split("\n\n")[1:] for path in files)
    return _distinct(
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

    return _distinct(map(speech, play.iter("SPEECH")) for play in plays)


def manuals(packages: Packages) -> list[str]:
    """Whole sentences only: headings, menus and tables would teach the wrong habits."""

    def paragraphs(page: Path) -> Iterator[str]:
        for paragraph in html_prose(_read(page)).split("\n\n"):
            words = paragraph.split()
            if len(words) >= 4 and words[-1][-1] in ".?!:":
                yield " ".join(words)

    pages = (
        page
        for name, wanted in MANUALS.items()
        for root in [packages.debian(name)]
        for page in sorted(root.rglob("*.html"))
        for path in [page.relative_to(root).as_posix()]
        if re.search(wanted, path) and not _NOT_PROSE.search(path) and not page.is_symlink()
    )
    return _distinct(map(paragraphs, pages))


def commit_messages(packages: Packages) -> list[str]:
    """Without authors, dates, file lists and trailers, or the "area: " before a subject."""

    def paragraphs(name: str) -> Iterator[str]:
        log = packages.debian(name) / "usr/share/doc" / name / "changelog.gz"
        text = gzip.decompress(log.read_bytes())[:_LONGEST_LOG].decode(errors="replace")
        for paragraph in re.split(r"\n\s*\n", _LOG_FURNITURE.sub("", text)):
            words = re.sub(r"^[\s-]*(\S+: )*", "", paragraph).split()
            if len(words) >= 3 and sum(map(str.isalpha, words)) > len(words) / 2:
                yield " ".join(words)

    return _distinct(map(paragraphs, LOGS.split()))
