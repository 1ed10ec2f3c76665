"""The words and file names that announce a secret."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

# A name may be part of an identifier: db_password, apiKey, API_SECRET.
_OPENS = r"(?-i:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_CLOSES = r"(?-i:(?![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_NOUN = re.compile(
    rf"(?:(?P<sure>pass[ _-]?(?:word|phrase|code|wd)|maiden name"
    rf"|{_OPENS}(?:pwd?|psk|cvv|creds|(?-i:Bearer)|(?-i:PIN)))"
    rf"|{_OPENS}(?P<doubtful>code|combination|credential|key|login|mnemonic|pass|pin|secret"
    r"|seed(?!s)|token|wi-?fi(?=:))"
    r"|(?P<plain>answer|key|number|phrase|question|secret|token|word))"
    rf"s?{_CLOSES}",
    re.IGNORECASE,
)
# Each noun begins with one of these, and finding them is many times quicker than a search for it.
_STEMS = (
    b"answer", b"bearer", b"code", b"combination", b"cred", b"cvv", b"key", b"login", b"maiden",
    b"mnemonic", b"number", b"pass", b"phrase", b"pin", b"psk", b"pw", b"question", b"secret",
    b"seed", b"token", b"wi-fi", b"wifi", b"word",
)  # fmt: skip
# The words that make a noun sure.
_OF_KEYS = (
    "access|activation|api|auth|bearer|client|encryption|gpg|licen[cs]e|master|private|product"
    "|recovery|refresh|secret|security|signing|ssh|wi-?fi|wpa2?|(?<=-)-"  # the last is an option's
)
_QUALIFIERS = {
    **dict.fromkeys(("key", "secret", "token"), _OF_KEYS),
    **dict.fromkeys(("phrase", "word"), "backup|mnemonic|recovery|secret|seed|wallet"),
    **dict.fromkeys(("answer", "question"), "security"),
    "number": "pin",
    "pass": "admin|db|root|user|wi-?fi",
    "code": "2fa|access|activation|alarm|backup|door|gate|one-time|pin|recovery|secret|security"
    "|unlock|verification|wi-?fi",
}
_LONGEST_QUALIFIER = 14
_SETTING = re.compile(r"\n[ \t]*+((?:export |set )?[A-Z][A-Z0-9_]++=)\S")

_SECRET_FILE = re.compile(
    r"(.*\.)?env(rc)?|\.env[.-].*|[._]netrc|\.(pgpass|npmrc|pypirc|htpasswd|authinfo|my\.cnf)"
    r"|id_(rsa|dsa|ecdsa|ed25519)|.*\.(pem|key|ppk|secrets?)"
    r"|.*\.(cfg|conf|ini|properties|tfvars|toml|ya?ml)"
    r"|(.*[\W_])?(passwords?|passwd|passphrases?|credentials|secrets|logins"
    r"|(recovery|backup|seed)[ _-]?(codes|phrases?)|api[ _-]?keys?)([ _-]?\d+)?(\.\w+){0,2}",
    re.IGNORECASE,
)


class Announcer(NamedTuple):
    start: int
    end: int
    is_sure: bool  # "password" is; "key" and "code" have other meanings


def announcers(text: str) -> list[Announcer]:
    """Each name for a secret in a text, in order."""
    lowered = text.encode("ascii", "replace").lower()  # at the same length
    nouns = (_NOUN.match(text, at) for stem in _STEMS for at in _places(lowered, stem))
    found = [name for noun in nouns if noun and (name := _named_by(noun))]
    found += (Announcer(m.start(1) - 1, m.end(1) - 1, True) for m in _SETTING.finditer(f"\n{text}"))
    return sorted(found)


def is_secret_file(path: str | PurePath) -> bool:
    """Whether a file is named as settings or secrets are, like `.env` or `passwords.txt`."""
    return bool(_SECRET_FILE.fullmatch(PurePath(path).name))


def _named_by(noun: re.Match[str]) -> Announcer | None:
    start, end = noun.span()
    if qualifier := _qualifier((noun["doubtful"] or noun["plain"] or "").lower()):
        before = qualifier.search(noun.string, max(start - _LONGEST_QUALIFIER, 0), start)
        if before:
            return Announcer(before.start(), end, True)
    return None if noun["plain"] else Announcer(start, end, bool(noun["sure"]))


@cache
def _qualifier(noun: str) -> re.Pattern[str] | None:
    choices = _QUALIFIERS.get(noun)
    return re.compile(rf"{_OPENS}(?:{choices})[\s_-]?\Z", re.IGNORECASE) if choices else None


def _places(data: bytes, stem: bytes) -> Iterator[int]:
    at = -1
    while (at := data.find(stem, at + 1)) >= 0:
        yield at
