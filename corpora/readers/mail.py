"""What the senders of mail wrote themselves: no headers, quotations, signatures or attachments."""

import email
import re
from collections.abc import Iterator
from email.message import Message
from io import BufferedReader, BytesIO

from corpora.readers import kinds, limits
from corpora.readers.lines import whole_lines
from corpora.readers.markup import html_prose
from corpora.storage.decoding import NotTextError, byte_order_mark, decode

_SEPARATOR = re.compile(kinds.MBOX_SEPARATOR)
# Mail programs put these labels on any of the encodings that `decode` tells apart.
_LOOSE_CHARSETS = {None, "us-ascii", "iso-8859-1", "windows-1252", "utf-8", "unknown-8bit"}
_REST_IS_NOT_THEIRS = re.compile(
    r"^(--$|-{2,9} ?(Original|Forwarded) message|-{10,30} ?Forwarded|Begin forwarded message"
    r"|From: .*\n(Sent|Date|To): |diff --git |Sent from my \w+$|-----BEGIN PGP SIGNATURE)",
    re.MULTILINE | re.IGNORECASE,
)
_QUOTED_OR_CODE = re.compile(
    r"^On .{0,200}(\n.{0,200})?\bwrote:$"
    r"|^(?=.*+(?<=:)\n\n?[ \t]*>).{0,200}\b(wrote|writes|a écrit|schrieb.*|escribió) ?:$"
    r"|^[ \t]*>.*"
    r"|^```(?s:.*?)(^```|\Z)",
    re.MULTILINE,
)


def mail_prose(file: BufferedReader, name: str, skipped: list[str]) -> Iterator[str]:
    """The prose of an mbox, or of a single message. A garbled message costs only itself."""
    for number, data in enumerate(filter(None, _messages(file, name)), 1):
        try:
            text = _body(email.message_from_bytes(data), name)
        except limits.LimitError:
            raise
        except (ValueError, LookupError, RecursionError):
            if number == 1 and b"\0" in data:
                raise NotTextError(name) from None
            skipped.append(f"{name}: message {number} is in an encoding that can't be read")
            continue
        yield own_words(re.sub(r"(?m)^>From ", "From ", text)) + "\n\n"


def own_words(text: str) -> str:
    text = "\n".join(line.rstrip() for line in text.splitlines())
    rest = _REST_IS_NOT_THEIRS.search(text)
    return _QUOTED_OR_CODE.sub("", text[: rest.start() if rest else None]).strip()


def _messages(file: BufferedReader, name: str) -> Iterator[bytes]:
    # Each message names its own charset, so the mailbox is bytes unless an editor has saved it.
    lines: Iterator[bytes] = iter(lambda: file.readline(limits.MAX_LINE), b"")
    head = file.peek(limits.HEAD)
    if byte_order_mark(head) or b"\n" not in head:
        lines = (line for text in whole_lines(file, name) for line in BytesIO(text.encode()))
    message = bytearray()
    for line in lines:
        if line.startswith(b"From ") and _SEPARATOR.match(line):
            yield bytes(message).lstrip()
            message.clear()
        else:
            message += line.rstrip() + b"\n"
            limits.require_size(len(message), limits.MAX_DOCUMENT, name, "one message")
    yield bytes(message).lstrip()


def _body(message: Message, name: str) -> str:
    parts = {part.get_content_type(): part for part in reversed(list(_inline_parts(message)))}
    if "text/plain" in parts:
        return _text(parts["text/plain"], name)
    if "text/html" in parts:
        return html_prose(_text(parts["text/html"], name), name, dropped=["blockquote"])
    return ""


def _inline_parts(part: Message) -> Iterator[Message]:
    if part.get_content_disposition() == "attachment":
        return
    if part.get_content_maintype() != "multipart":
        yield part
        return
    for inner in part.get_payload():
        if isinstance(inner, Message):
            yield from _inline_parts(inner)


def _text(part: Message, name: str) -> str:
    data, charset = part.get_payload(decode=True), part.get_content_charset()
    assert isinstance(data, bytes)
    if charset in _LOOSE_CHARSETS:
        return decode(data, name=name).text
    return data.decode(str(charset), "replace")
