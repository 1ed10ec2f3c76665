"""A mix is a weight for each chosen corpus. This reads one from arguments, and stores it."""

import json
import math
from collections.abc import Iterable, Mapping
from pathlib import Path

from corpora.storage.home import make_private
from corpora.storage.versions import NewerFormatError, require_version
from lm.base.errors import ForetypeError
from lm.base.files import PRIVATE, atomic_write

Mix = dict[str, float]
VERSION = 1


def parse_mix(choices: Iterable[str]) -> Mix:
    """Read `NAME` or `NAME:WEIGHT` items. Weights are relative, and 1 unless given."""
    mix: Mix = {}
    for choice in choices:
        name, weight = _split(choice)
        mix[name] = mix.get(name, 0.0) + weight
    return checked(mix)


def checked(mix: Mapping[str, float]) -> Mix:
    for name, weight in mix.items():
        if not 0 <= weight < math.inf:
            raise ForetypeError(f"the weight of {name} must be a number, 0 or more, not {weight}")
    if not 0 < sum(mix.values()) < math.inf:
        raise ForetypeError("a mix needs at least one corpus with a weight above 0")
    return dict(mix)


def shares(mix: Mapping[str, float]) -> Mix:
    """The same mix, without its unused corpora, with weights that sum to 1."""
    total = sum(mix.values())
    return {name: weight / total for name, weight in mix.items() if weight > 0}


def read_mix(path: Path) -> Mix | None:
    try:
        stored = json.loads(path.read_bytes())
        require_version(stored["version"], VERSION, path)
        return checked(stored["mix"])
    except FileNotFoundError:
        return None
    except NewerFormatError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError):
        raise ForetypeError(f"{path}: damaged; choose again with `foretype corpus use`") from None


def write_mix(path: Path, mix: Mix) -> None:
    make_private(path.parent)
    with atomic_write(path, PRIVATE) as file:
        file.write(json.dumps({"version": VERSION, "mix": checked(mix)}, indent=2).encode() + b"\n")


def _split(choice: str) -> tuple[str, float]:
    name, _, weight = choice.rpartition(":")
    if not name or "/" in weight or "\\" in weight:  # no colon, or one inside a path
        return choice, 1.0
    try:
        return name, float(weight)
    except ValueError:
        if Path(choice).exists():
            return choice, 1.0
        raise ForetypeError(f"{choice}: the weight must be a number, as in {name}:0.5") from None
