"""Telling what kind of file this is, by its name or else by how it begins."""

import re
from pathlib import PurePath

from corpora.readers import maildir
from corpora.readers.limits import HEAD
from corpora.storage.decoding import byte_order_mark
from lm.base.signatures import model_format
from lm.text.markup.kinds import LANGUAGES, guess, kind_of

TEXT, MARKDOWN, HTML, MAIL, JSON, COMMITS = "text", "markdown", "html", "mail", "JSON", "commits"
CODE, MODEL, LAYOUT, OFFICE = "code", "model", "layout", "office"
OTHER_MARKUP = ("rst", "latex", "typst", "org", "asciidoc")

# Where training differs from checking, whose kinds serve for the rest.
_SUFFIXES = {
    TEXT: "log",
    MAIL: "mbox mbx eml",
    JSON: "jsonl ndjson",
    MODEL: "ftm arpa",
    OFFICE: "doc docx odp ods odt pages pptx xlsx",
    CODE: "bat msf ncx opf rels",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_MEDIA_TYPE = {
    "text/markdown": MARKDOWN,
    "text/html": HTML,
    "application/xhtml+xml": HTML,
    "application/mbox": MAIL,
    "application/x-ndjson": JSON,
}
_DATED_ENVELOPE = re.compile(rb"From .{0,200} (Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{5,20}\d:\d\d")
_FIRST_HEADER = re.compile(rb"(From .*\n)?[\w-]+:")
_MAIL_HEADERS = {
    "content-type", "date", "delivered-to", "from", "message-id", "mime-version", "received",
    "return-path", "subject", "to",
}  # fmt: skip
_BEGINNINGS = {
    HTML: rb"(?is)(<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*<(!doctype html|html|head|body|div|h1|p)\b",
    JSON: rb'(\[\s*)?\{\s*"[^"\n]*"\s*:',
    LAYOUT: rb"%PDF-|\{\\rtf",
}


def by_name(name: str) -> str:
    """The kind that a file's name claims, looking through compression; "" if it claims none."""
    if maildir.is_message(name):
        return MAIL
    name = unpacked_name(name).lower()
    if kind := _BY_SUFFIX.get(PurePath(name).suffix[1:]):
        return kind
    kind = kind_of(name)
    if kind == "data" or kind in LANGUAGES:
        return CODE
    return kind if kind in (TEXT, MARKDOWN, HTML, *OTHER_MARKUP) else ""


def unpacked_name(name: str) -> str:
    return re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)


def by_media_type(media_type: str) -> str:
    return _BY_MEDIA_TYPE.get(media_type, "")


def by_content(head: bytes, claimed: str) -> str:
    """A line of markup counts only in a file that does not claim to be plain text."""
    # Every beginning is ASCII, which in UTF-16 is the same bytes with zeros between.
    start = head.removeprefix(byte_order_mark(head)).replace(b"\0", b"").lstrip()
    if model_format(head):
        return MODEL
    if begins_message(start, least_headers=3):
        return MAIL
    for kind, pattern in _BEGINNINGS.items():
        if re.match(pattern, start):
            return kind
    guessed = guess(start.decode("ascii", "replace"))
    return guessed if guessed in OTHER_MARKUP and claimed != TEXT else TEXT


def begins_message(data: bytes, least_headers: int = 1) -> bool:
    """Whether this is the start of a mail, by its envelope or by the headers that it has."""
    if _DATED_ENVELOPE.match(data):
        return True
    if not _FIRST_HEADER.match(data):
        return False
    from email.parser import BytesHeaderParser  # slow to import

    names = {name.lower() for name in BytesHeaderParser().parsebytes(data[:HEAD]).keys()}  # noqa: SIM118
    is_delivered = not names.isdisjoint(("received", "return-path", "delivered-to", "mime-version"))
    return len(names & _MAIL_HEADERS) + 2 * (is_delivered and len(names) > 1) >= least_headers


def not_prose(name: str) -> str:
    return f"{name}: code or data, not prose"
