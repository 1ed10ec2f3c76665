"""The manuals and commit logs of free software, each as a list of documents of plain prose."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corpora.readers import html_prose
from corpora.recipe.packages import Packages
from corpora.recipe.texts import distinct


class Publisher(NamedTuple):
    project: str
    package: str  # Debian's
    pages: str = ""  # a pattern for those to read
    terms: str = "*"  # the first of the "Files" that its terms cover in Debian's copyright file
    terms_in: str = ""  # the package with that file, if it is another


MANUALS = (
    Publisher("Apache Ant", "ant-doc", "^(?!.*/api/)"),
    Publisher("Apache HTTP Server", "apache2-doc", "/manual/en/"),
    Publisher("Apache Tomcat", "tomcat10-docs"),
    Publisher("Bottle", "python-bottle-doc"),
    Publisher("Celery", "python-celery-doc", terms="docs/*"),
    Publisher("CMake", "cmake-doc", "/(guide|manual|command)/", terms_in="cmake-data"),
    Publisher("The Debian Administrator's Handbook", "debian-handbook", "/en-US/"),
    Publisher("Django", "python-django-doc"),
    Publisher("Django REST framework", "python-djangorestframework-doc"),
    Publisher("Erlang/OTP", "erlang-doc", "/doc/(?!html)"),
    Publisher("Flask", "python-flask-doc"),
    Publisher("jQuery UI", "libjs-jquery-ui-docs"),
    Publisher("LLVM", "llvm-14-doc", "/html/(?!AMDGPU)"),
    Publisher("Nim", "nim-doc"),
    Publisher("Node.js", "nodejs-doc", "/api/(?!all)"),
    Publisher("pandas", "python-pandas-doc", "/(user_guide|getting_started|development|whatsnew)/"),
    Publisher("PostgreSQL", "postgresql-doc-15"),
    Publisher("pytest", "python-pytest-doc"),
    Publisher("Requests", "python-requests-doc"),
    Publisher(
        "Rust",
        "rust-doc",
        "/html/(book|nomicon|reference|rust-by-example|rustc|rustdoc|e[a-z-]+)/(?!print)",
        terms="C*.md",
    ),
    Publisher("scikit-learn", "python-sklearn-doc", "^(?!.*(/generated/|auto_examples))"),
    Publisher("SciPy", "python-scipy-doc", "/(tutorial|dev)/"),
    Publisher("Scrapy", "python-scrapy-doc"),
    Publisher("Sphinx", "sphinx-doc"),
    Publisher("SQLAlchemy", "python-sqlalchemy-doc"),
    Publisher("SQLite", "sqlite3-doc", "^(?!.*(requirements|_crossref|keyword_index))"),
    Publisher("SymPy", "python-sympy-doc"),
    Publisher("Tornado", "python-tornado-doc"),
    Publisher("Twig", "php-twig-doc"),
    Publisher("Twisted", "twisted-doc", "^(?!.*/api/)"),
    Publisher("Werkzeug", "python-werkzeug-doc"),
)
# Packages whose change log is their commit messages.
LOGS = (
    Publisher("curl", "curl"),
    Publisher("Fontconfig", "libfontconfig1"),
    Publisher("libX11", "libx11-6"),
    Publisher("OpenSSH", "openssh-client"),
    Publisher("pixman", "libpixman-1-0"),
    Publisher("sudo", "sudo"),
    Publisher("XCB", "libxcb1"),
    Publisher("The X.Org server", "xserver-common"),
)
_LONGEST_LOG = 4_000_000
_LOG_FURNITURE = re.compile(
    r"^(?:[^\s-].*|.*(?:@|://|\s\|\s|files? changed|-(?:[Bb]y|ID):).*"
    r"|\t(?:\* |\[|\S+[,:]$|\S+/\S+[,:]).*|\s*\(cherry.*)$",
    re.MULTILINE,
)
# A page of licences is other people's words, under other terms.
_NOT_THE_MANUAL = re.compile(r"/_modules/|genindex|modindex|licen[cs]e|copyright", re.IGNORECASE)
_DISCLAIMER = "merchantability"  # gives such a page away, whatever its name


def manuals(packages: Packages) -> list[str]:
    """Whole sentences only: headings, menus and tables would teach the wrong habits."""

    def paragraphs(page: Path) -> Iterator[str]:
        prose = html_prose(page.read_text("utf-8", errors="replace"))
        for paragraph in [] if _DISCLAIMER in prose.lower() else prose.split("\n\n"):
            words = paragraph.split()
            if len(words) >= 4 and words[-1][-1] in ".?!:":
                yield " ".join(words)

    def pages(origin: Publisher) -> list[Path]:
        root = packages.debian(origin.package)
        found = [
            page
            for page in sorted(root.rglob("*.html"))
            for path in [page.relative_to(root).as_posix()]
            if re.search(origin.pages, path) and not _NOT_THE_MANUAL.search(path)
            if not page.is_symlink()
        ]
        if not found:
            raise LookupError(f"{origin.package} has none of the pages that are wanted")
        return found

    return distinct(paragraphs(page) for origin in MANUALS for page in pages(origin))


def commit_messages(packages: Packages) -> list[str]:
    """Without authors, dates, file lists and trailers, or the "area: " before a subject."""

    def paragraphs(origin: Publisher) -> Iterator[str]:
        log = packages.debian(origin.package) / "usr/share/doc" / origin.package / "changelog.gz"
        text = gzip.decompress(log.read_bytes())[:_LONGEST_LOG].decode(errors="replace")
        for paragraph in re.split(r"\n\s*\n", _LOG_FURNITURE.sub("", text)):
            words = re.sub(r"^[\s-]*(\S+: )*", "", paragraph).split()
            if len(words) >= 3 and sum(map(str.isalpha, words)) > len(words) / 2:
                yield " ".join(words)

    return distinct(map(paragraphs, LOGS))
