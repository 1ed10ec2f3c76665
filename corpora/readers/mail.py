"""What the senders of mail wrote themselves: no headers, quotations, signatures or attachments."""

import email
import html
import mailbox
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from email.message import Message
from io import BytesIO
from pathlib import Path

from corpora.readers import kinds, limits
from corpora.readers.lines import whole_lines
from corpora.readers.markup import html_prose
from corpora.readers.opened import Unpacked
from corpora.storage.decoding import NotTextError, byte_order_mark, check_encoding, decode_stream
from lm.base.errors import ForetypeError
from lm.text.markup import as_prose
from lm.writing.learning.announcers import announcers

_ENVELOPE = b"From \n"
# All after it is left out, though a checker would read on: a list's footer often follows.
_SIGNATURE = re.compile(r"^(-- *|Sent from my \w+ *)$", re.MULTILINE)


def mail_prose(source: Unpacked) -> Iterator[str]:
    """The prose of an mbox, or of a single message. A garbled message costs only itself."""
    head = source.file.peek(limits.HEAD)
    # Each message names its own charset, so the mailbox is bytes unless an editor has saved it.
    is_resaved = bool(byte_order_mark(head)) or b"\n" not in head
    if not is_resaved and b"\0" in head[:100]:
        raise NotTextError(source.name)
    for number, data in enumerate(_messages(source, is_resaved), 1):
        name = f"{source.name}: message {number}"
        try:
            message = _parsed(data)
            texts = list(_texts(message, source._replace(name=name), _label(message)))
        except limits.LimitError:
            raise
        except ForetypeError:
            source.skipped.append(f"{name} is in an encoding that can't be read")
        except RecursionError:
            source.skipped.append(f"{name} has parts nested too deep")
        else:
            yield _own_words("\n\n".join(texts)) + "\n\n"


def _own_words(text: str) -> str:
    text = re.sub(r"(?m)^>From ", "From ", "\n".join(text.splitlines()))
    return as_prose(_SIGNATURE.split(text, maxsplit=1)[0], "mail")


def _messages(source: Unpacked, is_resaved: bool) -> Iterator[bytes]:
    head = source.file.peek(limits.HEAD)
    if not is_resaved and not re.search(rb"(?m)^From ", head) and len(head) < limits.HEAD:
        yield source.file.read()
        return
    with ExitStack() as stack:
        path = source.origin.path
        if is_resaved or not path or not head.startswith(b"From "):
            path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "mbox")
            _copy_as_mbox(source, path, is_resaved)
        box = stack.enter_context(closing(mailbox.mbox(path, create=False)))
        message = bytearray()
        for number, key in enumerate(box.iterkeys()):
            with closing(box.get_file(key, from_=True)) as file:
                data = file.read(limits.MAX_DOCUMENT + 1)
            source.file.read(len(data))  # which moves the progress bar
            # `mailbox` also splits at a sentence that begins with "From", if it was not escaped.
            if number == 0 or kinds.begins_message(data):
                if message.strip():
                    yield bytes(message)
                message.clear()
                data = data.partition(b"\n")[2]
            message += data + b"\n"
            limits.require_size(len(message), limits.MAX_DOCUMENT, source.name, "one message")
        yield bytes(message)


def _copy_as_mbox(source: Unpacked, path: Path, is_resaved: bool) -> None:
    """`mailbox` reads only files on a disk, and only from the first line that begins "From "."""
    with path.open("wb") as copy:
        copy.write(_ENVELOPE)
        if is_resaved:
            copy.writelines(text.encode() for text in whole_lines(source))
        else:
            shutil.copyfileobj(source.file, copy)


def _parsed(data: bytes) -> Message:
    """Spaces at the ends of lines would spoil the headers, and only flowed text needs them."""
    is_flowed = re.search(rb"(?i)format=.?flowed", data)
    lines = data.lstrip().splitlines()
    return email.message_from_bytes(
        b"\n".join(line if is_flowed and line.strip() else line.rstrip() for line in lines)
    )


def _label(message: Message) -> str:
    """A subject such as "Wifi password" announces what the body holds."""
    subject = re.sub(r"(?i)^((re|fwd?): *)+", "", " ".join(str(message["subject"]).split()))
    return subject if announcers(subject) else ""


def _texts(part: Message, source: Unpacked, label: str) -> Iterator[str]:
    """The text of each part that a mail program would show in the body."""
    media_type, inner = part.get_content_type(), part.get_payload()
    if part.get_content_disposition() == "attachment":
        return
    if media_type == "text/plain":
        yield source.sieved(f"{label}\n{_unwrapped(_text(part, source), part)}").partition("\n")[2]
    elif media_type == "text/html":
        page = source.sieved(f"{html.escape(label)}<p>{_text(part, source)}", "html")
        page = page.partition("<p>")[2]
        yield html_prose(page, source.name, dropped=["blockquote"])
    elif part.get_content_maintype() == "multipart" and isinstance(inner, list):
        parts = [each for each in inner if isinstance(each, Message)]
        if media_type != "multipart/alternative":
            yield from (text for each in parts for text in _texts(each, source, label))
            return
        for each in sorted(parts, key=lambda each: each.get_content_type() != "text/plain"):
            if texts := [text for text in _texts(each, source, label) if text.strip()]:
                yield from texts
                return


def _text(part: Message, source: Unpacked) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    charset = part.get_content_charset()
    if charset and "unknown" not in charset and not data.isascii():
        check_encoding(charset)
    encoding = None if charset else source.encoding
    return "".join(
        decode_stream(BytesIO(data), source.name, encoding, charset, source.skipped.append)
    )


def _unwrapped(text: str, part: Message) -> str:
    """In flowed text (RFC 3676), a line that ends with a space goes on in the next."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    deletes_space = str(part.get_param("delsp")).lower() == "yes"
    lines: list[str] = []
    for line in text.splitlines():
        if line.startswith(">") or line == "-- ":
            lines.append(f"\n{line}\n" if lines and not lines[-1].endswith("\n") else f"{line}\n")
            continue
        line = re.sub(r"^ >*", "", line)  # the space says that this ">" is no quotation
        lines.append(line[: -1 if deletes_space else None] if line.endswith(" ") else f"{line}\n")
    return "".join(lines)
