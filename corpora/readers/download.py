"""Fetching a URL that the user gave."""

import http.client
import tempfile
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from corpora.readers import kinds, limits
from corpora.readers.opened import Opened
from lm.base.errors import ForetypeError

TIMEOUT = 30  # seconds of silence


@contextmanager
def download(url: str, name: str) -> Iterator[Opened]:
    """The body in a nameless temporary file, with its kind and charset."""
    with tempfile.TemporaryFile() as file:
        try:
            opened = _fetch(url, name, file)
        except urllib.error.HTTPError as error:
            raise ForetypeError(f"{name}: the server said {error.code} {error.reason}") from None
        except ForetypeError:
            raise
        except (OSError, ValueError, http.client.HTTPException) as error:
            reason = getattr(error, "reason", error)
            raise ForetypeError(f"{name}: could not be downloaded ({reason})") from None
        file.seek(0)
        yield opened


def _fetch(url: str, name: str, file: IO[bytes]) -> Opened:
    parts = urllib.parse.urlsplit(url)
    if parts.scheme not in ("http", "https") or parts.username:
        raise ForetypeError(f"{name}: only http and https URLs with no password are read")
    quoted = [urllib.parse.quote(part, safe="%/:=&?+,;@") for part in (parts.path, parts.query)]
    address = parts._replace(path=quoted[0], query=quoted[1]).geturl()
    request = urllib.request.Request(address, headers={"User-Agent": "Foretype"})
    with _opener().open(request, timeout=TIMEOUT) as response:
        limits.require_size(response.length or 0, limits.MAX_DOWNLOAD, name, "a download")
        while block := response.read(limits.HEAD):
            file.write(block)
            limits.require_size(file.tell(), limits.MAX_DOWNLOAD, name, "a download")
        if response.length:
            raise ForetypeError(f"{name}: the download was cut short")
        path = urllib.parse.urlsplit(response.url).path
        kind = kinds.by_media_type(response.headers.get_content_type()) or kinds.by_name(path)
        return Opened(file, kind, response.headers.get_content_charset())


def _opener() -> urllib.request.OpenerDirector:
    """The usual opener without FTP and files, so that a redirect can't lead there."""
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.UnknownHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPSHandler,
        urllib.request.HTTPRedirectHandler,
        urllib.request.HTTPDefaultErrorHandler,
        urllib.request.HTTPErrorProcessor,
    ):
        opener.add_handler(handler())
    return opener
