"""What the client may set, as initialization options or under "foretype" in its settings."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from lsprotocol.types import DiagnosticSeverity

from lm.base.errors import ForetypeError

Switch = Mapping[str, bool]  # by language id; "*" stands for the others
_EVERYWHERE: Switch = {"*": True}
_SEVERITIES = {severity.name.lower(): severity for severity in DiagnosticSeverity}


class Preferences(NamedTuple):
    severity: DiagnosticSeverity = DiagnosticSeverity.Hint
    max_diagnostics: int = 200
    suggestions: int = 5
    patience: float = 1
    diagnostics: Switch = _EVERYWHERE
    completion: Switch = _EVERYWHERE
    inline_completion: Switch = _EVERYWHERE

    def updated(self, settings: object, complain: Callable[[str], None]) -> "Preferences":
        """A mistake is named by its key, and the other keys still count."""
        if isinstance(settings, dict):
            settings = settings.get("foretype", settings)
        changes = {}
        for key, value in settings.items() if isinstance(settings, dict) else ():
            field = "".join(f"_{c.lower()}" if c.isupper() else c for c in key)
            if field not in _READERS and isinstance(value, dict):
                continue  # another server's settings
            try:
                if field not in _READERS:
                    raise ForetypeError("is not a setting")
                changes[field] = _READERS[field](value)
            except ForetypeError as error:
                complain(f"foretype.{key} {error}")
        return self._replace(**changes)


def is_on(switch: Switch, language: str) -> bool:
    return switch.get(language, switch.get("*", True))


def _severity(value: Any) -> DiagnosticSeverity:
    if (severity := _SEVERITIES.get(str(value).lower())) is None:
        raise ForetypeError(f"must be one of {', '.join(_SEVERITIES)}, not {value!r}")
    return severity


def _number(least: int, most: int, kinds: tuple[type, ...] = (int,)) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if type(value) not in kinds or not least <= value <= most:
            raise ForetypeError(f"must be a number from {least} to {most}, not {value!r}")
        return value

    return read


def _switch(value: Any) -> Switch:
    table = value if isinstance(value, dict) else {} if value == [] else {"*": value}  # [] is Lua's
    if not all(isinstance(each, bool) for each in table.values()):
        raise ForetypeError("must be true, false, or a table of those by language id")
    return table


_READERS: dict[str, Callable[[Any], Any]] = {
    "severity": _severity,
    "max_diagnostics": _number(1, 100_000),
    "suggestions": _number(1, 50),
    "patience": _number(0, 100, (int, float)),
    "diagnostics": _switch,
    "completion": _switch,
    "inline_completion": _switch,
}
