"""Telling what kind of file this is, by its name or else by how it begins."""

import re

from corpora.storage.decoding import byte_order_mark

TEXT, MARKDOWN, HTML, MAIL, JSON, COMMITS = "text", "Markdown", "HTML", "mail", "JSON", "commits"
CODE, MODEL, LAYOUT = "code", "model", "layout"

_SUFFIXES = {
    MARKDOWN: "md markdown mdown mkd mdx",
    HTML: "html htm xhtml",
    MAIL: "mbox mbx eml",
    JSON: "jsonl ndjson",
    MODEL: "ftm arpa",
    CODE: "bat c cc cfg conf cpp cs css csv go h hpp ini ipynb java js json jsx kt lock lua map "
    "ncx opf php pl ps1 py pyi rb rels rs scss sh sql svg swift toml ts tsv tsx xml yaml yml",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_MEDIA_TYPE = {
    "text/markdown": MARKDOWN,
    "text/html": HTML,
    "application/xhtml+xml": HTML,
    "application/mbox": MAIL,
    "application/x-ndjson": JSON,
}
MBOX_SEPARATOR = rb"From .{0,200} (Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{5,20}\d:\d\d"
_BEGINNINGS = {
    HTML: rb"(?is)(<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*<(!doctype html|html|head|body|div|h1|p)\b",
    MAIL: MBOX_SEPARATOR + rb"|(?i:return-path|received|delivered-to|mime-version): \S.*\n\S+: ",
    JSON: rb'(\[\s*)?\{\s*"[^"\n]*"\s*:',
    MODEL: rb"(?s:.{0,4000}?)(?m:^)\\data\\\s+ngram \d",
    LAYOUT: rb"%PDF-|\{\\rtf",
}


def by_name(name: str) -> str:
    """The kind that a file's name claims, looking through compression; "" if it claims none."""
    suffix = re.search(r"\.(\w+)$", re.sub(r"\.(gz|bz2|xz)$", "", name.lower()))
    return _BY_SUFFIX.get(suffix[1], "") if suffix else ""


def by_media_type(media_type: str) -> str:
    return _BY_MEDIA_TYPE.get(media_type, "")


def by_content(head: bytes) -> str:
    # Every beginning is ASCII, which in UTF-16 is the same bytes with zeros between.
    start = head.removeprefix(byte_order_mark(head)).replace(b"\0", b"").lstrip()
    return next((kind for kind, pattern in _BEGINNINGS.items() if re.match(pattern, start)), TEXT)


def not_prose(name: str) -> str:
    return f"{name}: code or data, not prose"
