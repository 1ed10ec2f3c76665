"""Telling a model from a text by how it begins. Importing this loads no engine."""

import re
import zlib

NATIVE_MAGIC = b"FORETYPE"
GZIP_MAGIC = b"\x1f\x8b"
HEAD = 1 << 16  # bytes that are enough to tell

NATIVE, ARPA = "Foretype's format", "ARPA"
_BEGINNINGS = {
    NATIVE: NATIVE_MAGIC + rb"(?s:.)\0\0\0",
    "KenLM's binary format": rb"mmap lm http",
    "IRSTLM's intermediate format (iARPA)": rb"\s*iARPA\s",
    "IRSTLM's quantised format (qARPA)": rb"\s*qARPA\s",
    "IRSTLM's binary format": rb"Q?blmtI? \d",
    "SRILM's binary format": rb"SRILM_BINARY_NGRAM_",
    "Sphinx's binary format": rb"Trie Language Model[\1-\7]|(?s:.{4})Darpa Trigram LM\0",
    # Any comment may come first, but a document that quotes a model is no model.
    ARPA: rb"(?i)(?:(?!```|~~~)[^\n]*+\n)*?[ \t]*+\\data\\\s++ngram\s++1\s*+=",
}


def model_format(head: bytes) -> str | None:
    """The format of the model that begins with these bytes, gzipped or not; None if it is no model.

    Only NATIVE and ARPA can be opened. The rest are known so that they can be refused by name.
    """
    if head.startswith(GZIP_MAGIC):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, HEAD)
        except zlib.error:
            return None
    head = head[:HEAD].removeprefix(b"\xef\xbb\xbf")
    return next((name for name, pattern in _BEGINNINGS.items() if re.match(pattern, head)), None)
