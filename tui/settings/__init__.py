"""The settings file, settings.toml. A mistake in it is named by its key."""

import math
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from corpora.storage.decoding import decode
from corpora.storage.home import config_dir
from lm.base.errors import ForetypeError
from tui.settings.actions import ACTIONS

VERSION = 1
_NAMED_KEY = (
    r"f[1-9]|f1\d|f2[0-4]|tab|enter|escape|backspace|delete|insert"
    r"|home|end|pageup|pagedown|up|down|left|right"
)
# A letter with no modifier would stop that letter from being typed.
_KEY = (
    rf"(alt\+)?(ctrl\+)?(shift\+)?(super\+)?({_NAMED_KEY})"
    r"|(alt\+ctrl|alt|ctrl|super)\+(shift\+)?[a-z0-9]|ctrl\+(space|[]\\/])|alt\+[;/]"
)


class Generation(NamedTuple):
    """How text is sampled. A `top_k` or `order` of 0 is no limit; a `seed` of 0 is none."""

    temperature: float = 0.8
    top_k: int = 0
    top_p: float = 1.0
    length: int = 40
    order: int = 0
    seed: int = 0


GENERATION_RANGES = {
    "temperature": (0.1, 3.0),
    "top_k": (0, 1000),
    "top_p": (0.05, 1.0),
    "length": (1, 200),
    "order": (0, 6),
    "seed": (0, 2**31),
}


@dataclass
class Settings:
    suggestions: int = 5
    ghost_text: bool = True
    auto_space: bool = True
    spelling: bool = True
    autocorrect: bool = False
    compact_bar: bool = False
    wrap: Collection[str] = ("commit", "mail")
    wrap_width: int = 72
    abbreviations: dict[str, str] = field(default_factory=dict)
    neural_weight: float | None = None
    theme: str = "foretype-dark"
    mix: dict[str, float] | None = None
    keys: dict[str, list[str]] = field(default_factory=dict)
    generation: Generation = field(default_factory=Generation)


def settings_path() -> Path:
    return config_dir() / "settings.toml"


def load_settings() -> Settings:
    import tomllib  # every command imports this package, and few read the file

    try:
        table = tomllib.loads(_read())
    except tomllib.TOMLDecodeError as error:
        raise ForetypeError(f"{settings_path()} is not valid TOML: {error}") from None
    if _number("version", table.pop("version", VERSION), 1, 2**31) > VERSION:
        raise mistake("version", "is that of a newer Foretype; upgrade to read this file")
    _check_names("", table, _READERS)
    return Settings(**{key: _READERS[key](key, value) for key, value in table.items()})


def save_setting(key: str, value: object) -> None:
    """Change one setting in the file, and keep its comments and layout."""
    import tomlkit  # slow to import, and seldom needed

    from corpora.storage.saving import save

    load_settings()
    document = tomlkit.parse(_read() or f"version = {VERSION}\n")
    document[key] = value
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    save(settings_path(), tomlkit.dumps(document).encode())


def mistake(key: str, problem: str) -> ForetypeError:
    return ForetypeError(f"{settings_path()}: {key} {problem}")


def _read() -> str:
    path = settings_path()
    return decode(path.read_bytes(), name=str(path)).text if path.exists() else ""


def _check_names(prefix: str, table: object, known: Collection[str] | None) -> None:
    if not isinstance(table, dict):
        raise mistake(prefix[:-1], f"must be a table, begun by the line [{prefix[:-1]}]")
    for name in table:
        if known is not None and name not in known:
            from difflib import get_close_matches

            near = get_close_matches(name, known, n=1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise mistake(prefix + name, f"is not a setting{hint}")


def _number(key: str, value: Any, least: float, most: float) -> Any:
    """Whole numbers are required where the bounds are whole."""
    whole = isinstance(least, int)
    if type(value) not in ((int,) if whole else (int, float)) or not least <= value <= most:
        kind = "a whole number" if whole else "a number"
        raise mistake(key, f"must be {kind} from {least} to {most}, not {value!r}")
    return value


def _switch(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise mistake(key, f"must be true or false, not {value!r}")
    return value


def _name(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise mistake(key, f"must be a name in quotes, not {value!r}")
    return value


def _kinds(key: str, value: Any) -> Collection[str]:
    from lm.text.markup import KINDS, check_kind

    if isinstance(value, bool):
        return KINDS if value else ()
    if not (isinstance(value, list) and all(isinstance(kind, str) for kind in value)):
        raise mistake(key, f'must be true, false or a list such as ["mail"], not {value!r}')
    try:
        return tuple(map(check_kind, value))
    except ForetypeError as error:
        raise mistake(key, f"is wrong: {error}") from None


def _abbreviations(key: str, table: Any) -> dict[str, str]:
    _check_names(f"{key}.", table, None)
    for name, meaning in table.items():
        if name.split() != [name]:
            raise mistake(f'{key}."{name}"', "must be one word")
        if not (isinstance(meaning, str) and meaning.strip()) or "\0" in meaning:
            raise mistake(f"{key}.{name}", f"must be text in quotes, not {meaning!r}")
    return dict(table)


def _mix(key: str, table: Any) -> dict[str, float] | None:
    _check_names(f"{key}.", table, None)
    for name, weight in table.items():
        if type(weight) not in (int, float) or not 0 < weight < math.inf:
            raise mistake(f"{key}.{name}", f"must be a weight above 0, not {weight!r}")
    return {name: float(weight) for name, weight in table.items()} or None


def _keys(key: str, table: Any) -> dict[str, list[str]]:
    _check_names(f"{key}.", table, ACTIONS)
    chosen: dict[str, list[str]] = {name: [] for name in table}
    owners: dict[str, str] = {}
    for name, value in table.items():
        for written in value if isinstance(value, list) else [value]:
            *modifiers, last = str(written).lower().split("+")
            press = "+".join([*sorted(modifiers), last])
            if not re.fullmatch(_KEY, press):
                raise mistake(f"{key}.{name}", f'must be a key such as "ctrl+e", not {written!r}')
            if owners.setdefault(press, name) != name:
                raise mistake(f"{key}.{name}", f"has the same key as {key}.{owners[press]}")
            chosen[name].append(press)
    return chosen


def _generation(key: str, table: Any) -> Generation:
    _check_names(f"{key}.", table, GENERATION_RANGES)
    return Generation(
        **{name: _number(f"{key}.{name}", table[name], *GENERATION_RANGES[name]) for name in table}
    )


_READERS: dict[str, Callable[[str, Any], Any]] = {
    "suggestions": lambda key, value: _number(key, value, 0, 9),
    "ghost_text": _switch,
    "auto_space": _switch,
    "spelling": _switch,
    "autocorrect": _switch,
    "compact_bar": _switch,
    "wrap": _kinds,
    "wrap_width": lambda key, value: _number(key, value, 20, 500),
    "abbreviations": _abbreviations,
    "neural_weight": lambda key, value: _number(key, value, 0.05, 0.95),
    "theme": _name,
    "mix": _mix,
    "keys": _keys,
    "generation": _generation,
}
