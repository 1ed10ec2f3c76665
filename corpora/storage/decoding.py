"""Bytes to text and back, exactly: UTF-8, UTF-16 or UTF-32 with a BOM, or Windows-1252."""

import codecs
from collections.abc import Iterator
from io import BufferedReader
from typing import NamedTuple

from lm.base.errors import ForetypeError

BLOCK = 4 << 20
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class NotTextError(ForetypeError):
    """The bytes are not text in any encoding that we read."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name}: a binary file, or text that is not UTF-8, UTF-16 with a BOM or Windows-1252"
        )


class Decoded(NamedTuple):
    """A file's text, line ends untouched, and what it takes to write the same bytes again."""

    text: str
    encoding: str
    bom: bytes

    def encode(self, text: str) -> bytes:
        """`text` as this file stores it; UnicodeEncodeError if its encoding lacks a character."""
        return self.bom + text.encode(self.encoding)


def decode(data: bytes, name: str) -> Decoded:
    """Read `data` as text. `name` is for the error that binary data raises."""
    from charset_normalizer import from_bytes

    # With no sample to judge, the first encoding that fits every byte wins. Judging by how the
    # text looks goes wrong on short texts, such as "£5".
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise NotTextError(name)
    bom = byte_order_mark(data) if match.bom else b""
    return Decoded(str(match), _MARKS[bom] if bom else codecs.lookup(match.encoding).name, bom)


def byte_order_mark(data: bytes) -> bytes:
    return next((mark for mark in _MARKS if data.startswith(mark)), b"")


def decode_stream(file: BufferedReader, name: str) -> Iterator[str]:
    """Decode a file of any size, a block at a time."""
    bom = file.read(len(byte_order_mark(file.peek(4))))
    while block := file.read(BLOCK):
        block += _rest_of_character(block, file, _MARKS.get(bom, "utf-8"))
        yield decode(bom + block, name).text


def _rest_of_character(block: bytes, file: BufferedReader, encoding: str) -> bytes:
    """Read on to the end of the character that `block` stops in, so that it decodes alone."""
    rest = b""
    if encoding == "utf-8":
        while len(rest) < 3 and b"\x80" <= file.peek(1)[:1] <= b"\xbf":
            rest += file.read(1)
    elif encoding.startswith("utf-16") and not block[-2:].decode(encoding, "ignore"):
        rest = file.read(2)  # the second half of a surrogate pair
    return rest
