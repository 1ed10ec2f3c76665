"""The words and file names that announce a secret."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

# A name may be part of an identifier: db_password, apiKey, API_SECRET.
_OPENS = r"(?-i:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_CLOSES = r"(?-i:(?![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_SURE = (
    rf"pass[ _-]?(?:words?|phrases?|codes?|wd){_CLOSES}"
    rf"|{_OPENS}(?:pwd?s?|psk|cvv|(?-i:PINs?)|pin[ _-]numbers?|maiden name"
    r"|security (?:answer|question)s?"
    r"|(?:api|access|activation|auth|bearer|client|encryption|gpg|licen[cs]e|master|private|product"
    r"|recovery|refresh|secret|security|signing|ssh|wi-?fi|wpa2?)[\s_-]?(?:key|token|secret)s?"
    r"|(?:2fa|access|activation|alarm|backup|door|gate|one-time|pin|recovery|secret|security"
    r"|unlock|verification|wi-?fi)[\s_-]?codes?"
    rf"|(?:backup|mnemonic|recovery|secret|seed|wallet)[\s_-]?(?:phrases?|words)){_CLOSES}"
)
_DOUBTFUL = (
    rf"{_OPENS}(?:code|combination|credential|key|login|mnemonic|pass|pin|secret|seed|token)s?"
    + _CLOSES
)
_SETTING = r"(?m:^)[ \t]*(?:export |set )?(?-i:[A-Z][A-Z0-9_]+)=(?=\S)"
_NAME = re.compile(rf"(?P<sure>{_SURE}|{_SETTING})|{_DOUBTFUL}", re.IGNORECASE)
# Every name holds one of these. Finding them first is many times quicker than the pattern alone.
_STEMS = (
    b"pass", b"pw", b"psk", b"cvv", b"pin", b"maiden", b"security", b"key", b"token", b"secret",
    b"code", b"phrase", b"words", b"combination", b"credential", b"login", b"mnemonic", b"seed",
    b"=",
)  # fmt: skip
_LONGEST_NAME = 48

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


def announcers(text: str) -> Iterator[Announcer]:
    """Each name for a secret in a text, in order."""
    lowered = text.encode("ascii", "replace").lower()  # at the same length
    done = 0
    for at in sorted(at for stem in _STEMS for at in _places(lowered, stem)):
        if at < done:
            continue
        for name in _NAME.finditer(text, max(done, at - _LONGEST_NAME), at + _LONGEST_NAME):
            if name.start() <= at < name.end():
                done = name.end()
                yield Announcer(name.end() - len(name[0].lstrip()), done, bool(name["sure"]))


def is_secret_file(path: str | PurePath) -> bool:
    """Whether a file is named as settings or secrets are, like `.env` or `passwords.txt`."""
    return bool(_SECRET_FILE.fullmatch(PurePath(path).name))


def _places(data: bytes, stem: bytes) -> Iterator[int]:
    at = -1
    while (at := data.find(stem, at + 1)) >= 0:
        yield at
