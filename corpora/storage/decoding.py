"""Bytes to text and back, exactly. A declared charset wins, and chardet decides the rest."""

import codecs
import re
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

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
_WITHOUT_MARK = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
_UNICODE = tuple(_MARKS.values())
# With all that it knows to choose from, chardet takes "£5" for DOS and "don’t" for Czech.
_LEGACY = (
    "cp1252", "mac-roman", "cp1250", "iso8859-2", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255",
    "cp1256", "cp874", "cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949",
)  # fmt: skip
_DECLARATION = re.compile(
    rb"(?:\s*(?=<).{0,4000}?<(?:meta\b[^<>]{0,200}charset|\?xml\b[^<>]{0,200}encoding)\s*=\s*"
    rb"|(?:#[^\n]*\n)?#[ \t*-]*(?:vim: set file)?(?:en)?coding[:=][ \t]*)"
    rb"""["']?([\w:.-]*\w)""",
    re.IGNORECASE | re.DOTALL,
)
_NEIGHBOURS = 2  # lines
_REST_OF_LINE = 1024  # bytes


class NotTextError(ForetypeError):
    """The bytes are not text in any encoding that we read."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name}: a binary file, not text")


class Decoded(NamedTuple):
    """A file's text, line ends untouched, and what it takes to write the same bytes again."""

    text: str
    encoding: str
    bom: bytes
    inexact: bytes = b""  # the file, if it has the rarer of two codes for some character

    @property
    def exact(self) -> bool:
        return not self.inexact

    @property
    def data(self) -> bytes:
        """The bytes that were read."""
        return self.inexact or self.encode(self.text)

    def encode(self, text: str) -> bytes:
        """`text` as this file stores it; UnicodeEncodeError if its encoding lacks a character."""
        if not self.exact:
            raise ForetypeError(f"writing it as {self.encoding} would change bytes elsewhere in it")
        return self.bom + text.encode(self.encoding)


def decode(data: bytes, encoding: str | None = None, *, name: str = "the text") -> Decoded:
    """Read `data` as text, with no byte lost. `name` is for errors."""
    bom = byte_order_mark(data)
    body = data[len(bom) :]
    encoding = _stated(bom, encoding) or _choose(body, _declared(body), name) or "utf-8"
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        problem = _stray_byte(error, encoding, name)
        raise ForetypeError(f"{problem}; mend it, or name another encoding") from None
    _require_text(text, name)
    exact = encoding in _UNICODE or text.encode(encoding, "replace") == body
    return Decoded(text, encoding, bom, b"" if exact else data)


def decode_stream(
    file: IO[bytes],
    name: str,
    encoding: str | None = None,
    declared: str | None = None,
    warn: Callable[[str], None] = lambda message: None,
) -> Iterator[str]:
    """Decode a file of any size that will not be written back, a block at a time.

    `declared` is the charset that a server or a mail's header gives. Bytes that don't fit the
    encoding become U+FFFD, and `warn` is told the line of the first.
    """
    block = file.read(BLOCK)
    bom = byte_order_mark(block)
    block, line = block[len(bom) :], 1
    encoding, declared = _stated(bom, encoding), declared or _declared(block)
    while block and not encoding:
        if not block.isascii() and not block.endswith(b"\n"):
            block += file.readline(_REST_OF_LINE)  # so that the last character is whole
        if not (encoding := _choose(block, declared, name)):
            yield block.decode("ascii")
            block, line = file.read(BLOCK), line + block.count(b"\n")
    if not encoding:
        return
    decoder = codecs.getincrementaldecoder(encoding)()
    while True:
        state = decoder.getstate()
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            warn(_stray_byte(error, encoding, name, line))
            decoder.errors = "replace"
            decoder.setstate(state)
            text = decoder.decode(block, final=not block)
        _require_text(text, name)
        if text:
            yield text
        if not block:
            return
        block, line = file.read(BLOCK), line + text.count("\n")


def check_encoding(encoding: str) -> str:
    """Python's name for an encoding that a user gave."""
    try:
        "a".encode(encoding)  # which refuses "base64" and the like too
        codec = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        codec = _codec_of(encoding) or ""
    if not codec:
        raise ForetypeError(f"'{encoding}' is not an encoding; try utf-8, cp1252 or latin-2")
    return _WITHOUT_MARK.get(codec, codec)


def byte_order_mark(data: bytes) -> bytes:
    return next((mark for mark in _MARKS if data.startswith(mark)), b"")


def _stated(bom: bytes, encoding: str | None) -> str | None:
    return _MARKS[bom] if bom else check_encoding(encoding) if encoding else None


def _declared(head: bytes) -> str | None:
    """The charset that a page, an XML file or a script names."""
    found = _DECLARATION.match(head)
    return found[1].decode() if found else None


def _codec_of(label: str) -> str | None:
    """What browsers take a charset's label for: Latin-1 is Windows-1252, and so on."""
    from chardet.output_names import PREFERRED_SUPERSET
    from chardet.registry import lookup_encoding

    codec = lookup_encoding(label)
    if codec == "shift_jis_2004":  # which is read as Windows has it
        return "cp932"
    return codec and PREFERRED_SUPERSET.get(codec, codec)


def _choose(data: bytes, declared: str | None, name: str) -> str | None:
    """The encoding of `data`; None if it is ASCII, which leaves nothing to decide."""
    # Programs write these labels whatever they send, so they hold only as far as the bytes agree.
    is_vague = not declared or re.match(r"(?i)utf-?(8|16|32)|(us-)?ascii", declared)
    codec = None if is_vague else _codec_of(str(declared))
    if data.isascii() and b"\0" not in data:
        return codec
    # One stray byte makes chardet rule UTF-8 out, which would garble every sound character.
    if b"\0" not in data and _is_mostly_utf8(data):
        return "utf-8"
    import chardet

    sample = data if b"\0" in data else _telling_lines(data)  # zeros may be UTF-16's
    encoding = chardet.detect(
        sample,
        max_bytes=len(sample),
        compat_names=False,
        include_encodings=(*_UNICODE, *([codec] if codec else _LEGACY)),
        no_match_encoding=codec or "cp1252",
    )["encoding"]
    if encoding is None:
        raise NotTextError(name)
    return encoding


def _telling_lines(data: bytes) -> bytes:
    """Those beyond ASCII. Pages of English would drown them, and a little shows the language."""
    lines = data.splitlines()
    beyond = (at for at, line in enumerate(lines) if not line.isascii())
    parts: list[bytes] = []
    done = 0
    for at in beyond:
        parts += lines[max(done, at - _NEIGHBOURS) : (done := at + _NEIGHBOURS + 1)]
    return b"\n".join(parts)


def _is_mostly_utf8(data: bytes) -> bool:
    """Whether it has UTF-8 characters, and no more stray bytes than those."""
    ascii_bytes = len(data.decode("ascii", "ignore"))
    sound = data.decode("utf-8", "ignore")
    return len(sound) - ascii_bytes >= max(len(data) - len(sound.encode()), 1)


def _stray_byte(error: UnicodeDecodeError, encoding: str, name: str, first_line: int = 1) -> str:
    before = error.object[: error.start].decode(encoding, "ignore")
    line = first_line + len(re.findall(r"\r\n?|\n", before))
    return f"{name}:{line}: the byte 0x{error.object[error.start]:02X} is not valid in {encoding}"


def _require_text(text: str, name: str) -> None:
    if "\0" in text:
        raise NotTextError(name)
