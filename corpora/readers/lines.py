"""A file's decoded text, in pieces or whole, with every line end as "\\n"."""

from collections.abc import Iterator
from io import BufferedReader, IncrementalNewlineDecoder
from itertools import chain, pairwise

from corpora.readers import limits
from corpora.storage.decoding import decode_stream


def whole_lines(file: BufferedReader, name: str) -> Iterator[str]:
    """Pieces of a few megabytes, each of which ends with a line end."""
    newlines = IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for block, following in pairwise(chain(decode_stream(file, name), [None])):
        is_last = following is None
        text = rest + newlines.decode(block or "", final=is_last)
        if is_last and text and not text.endswith("\n"):
            text += "\n"
        if end := text.rfind("\n") + 1:
            yield text[:end]
        elif len(text) > limits.MAX_LINE and (end := text.rfind(" ") + 1):
            yield text[: end - 1] + "\n"
        rest = text[end:]
        limits.require_size(len(rest), limits.MAX_LINE, name, "a line with no spaces")


def whole_text(file: BufferedReader, name: str) -> str:
    pieces, size = [], 0
    for piece in decode_stream(file, name):
        pieces.append(piece)
        size += len(piece)
        limits.require_size(size, limits.MAX_DOCUMENT, name, "one document")
    return IncrementalNewlineDecoder(None, translate=True).decode("".join(pieces), final=True)
