"""The manuals and commit logs of free software, each as a list of documents of plain prose."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corpora.readers import html_prose
from corpora.recipe.packages import Packages
from corpora.recipe.texts import distinct


class Origin(NamedTuple):
    project: str
    package: str  # Debian's
    pages: str = ""  # a pattern for those to read
    terms: str = "*"  # the first of the "Files" that its terms cover in Debian's copyright file
    terms_in: str = ""  # the package with that file, if it is another


MANUALS = (
    Origin("Apache Ant", "ant-doc", "^(?!.*/api/)"),
    Origin("Apache HTTP Server", "apache2-doc", "/manual/en/"),
    Origin("Apache Tomcat", "tomcat10-docs"),
    Origin("Bottle", "python-bottle-doc"),
    Origin("Celery", "python-celery-doc", terms="docs/*"),
    Origin("CMake", "cmake-doc", "/(guide|manual|command)/", terms_in="cmake-data"),
    Origin("The Debian Administrator's Handbook", "debian-handbook", "/en-US/"),
    Origin("Django", "python-django-doc"),
    Origin("Django REST framework", "python-djangorestframework-doc"),
    Origin("Erlang/OTP", "erlang-doc", "/doc/(?!html)"),
    Origin("Flask", "python-flask-doc"),
    Origin("jQuery UI", "libjs-jquery-ui-docs"),
    Origin("LLVM", "llvm-14-doc", "/html/(?!AMDGPU)"),
    Origin("Nim", "nim-doc"),
    Origin("Node.js", "nodejs-doc", "/api/(?!all)"),
    Origin("pandas", "python-pandas-doc", "/(user_guide|getting_started|development|whatsnew)/"),
    Origin("PostgreSQL", "postgresql-doc-15"),
    Origin("pytest", "python-pytest-doc"),
    Origin("Requests", "python-requests-doc"),
    Origin(
        "Rust",
        "rust-doc",
        "/html/(book|nomicon|reference|rust-by-example|rustc|rustdoc|e[a-z-]+)/(?!print)",
        terms="C*.md",
    ),
    Origin("scikit-learn", "python-sklearn-doc", "^(?!.*(/generated/|auto_examples))"),
    Origin("SciPy", "python-scipy-doc", "/(tutorial|dev)/"),
    Origin("Scrapy", "python-scrapy-doc"),
    Origin("Sphinx", "sphinx-doc"),
    Origin("SQLAlchemy", "python-sqlalchemy-doc"),
    Origin("SQLite", "sqlite3-doc", "^(?!.*(requirements|_crossref|keyword_index))"),
    Origin("SymPy", "python-sympy-doc"),
    Origin("Tornado", "python-tornado-doc"),
    Origin("Twig", "php-twig-doc"),
    Origin("Twisted", "twisted-doc", "^(?!.*/api/)"),
    Origin("Werkzeug", "python-werkzeug-doc"),
)
# Packages whose change log is their commit messages.
LOGS = (
    Origin("curl", "curl"),
    Origin("Fontconfig", "libfontconfig1"),
    Origin("libX11", "libx11-6"),
    Origin("OpenSSH", "openssh-client"),
    Origin("pixman", "libpixman-1-0"),
    Origin("sudo", "sudo"),
    Origin("XCB", "libxcb1"),
    Origin("The X.Org server", "xserver-common"),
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

    def pages(origin: Origin) -> list[Path]:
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

    def paragraphs(origin: Origin) -> Iterator[str]:
        log = packages.debian(origin.package) / "usr/share/doc" / origin.package / "changelog.gz"
        text = gzip.decompress(log.read_bytes())[:_LONGEST_LOG].decode(errors="replace")
        for paragraph in re.split(r"\n\s*\n", _LOG_FURNITURE.sub("", text)):
            words = re.sub(r"^[\s-]*(\S+: )*", "", paragraph).split()
            if len(words) >= 3 and sum(map(str.isalpha, words)) > len(words) / 2:
                yield " ".join(words)

    return distinct(map(paragraphs, LOGS))
