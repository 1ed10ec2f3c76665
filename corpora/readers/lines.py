"""A file's decoded text, in pieces or whole, with every line end as "\\n"."""

from collections.abc import Iterator
from io import IncrementalNewlineDecoder

from corpora.readers import limits
from corpora.readers.opened import Unpacked
from corpora.storage.decoding import decode_stream


def whole_lines(source: Unpacked) -> Iterator[str]:
    """Pieces of a few megabytes, each of which ends with a line end."""
    newlines = IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for block in _blocks(source):
        is_last = not source.file.peek(1)
        text = rest + newlines.decode(block, final=is_last)
        if is_last and text and not text.endswith("\n"):
            text += "\n"
        if end := text.rfind("\n") + 1:
            yield text[:end]
        elif len(text) > limits.MAX_LINE and (end := text.rfind(" ") + 1):
            yield text[: end - 1] + "\n"
        rest = text[end:]
        limits.require_size(len(rest), limits.MAX_LINE, source.name, "a line with no spaces")


def whole_text(source: Unpacked) -> str:
    pieces, size = [], 0
    for piece in _blocks(source):
        pieces.append(piece)
        size += len(piece)
        limits.require_size(size, limits.MAX_DOCUMENT, source.name, "one document")
    return IncrementalNewlineDecoder(None, translate=True).decode("".join(pieces), final=True)


def _blocks(source: Unpacked) -> Iterator[str]:
    file, name, charset = source.file, source.name, source.origin.charset
    return decode_stream(file, name, source.encoding, charset, source.skipped.append)
