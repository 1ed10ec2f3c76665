"""The comments that switch checking off: Foretype's own, cspell's and codespell's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lm.text.markup.sheet import Region, Span

_SWITCH = r"""(?ix) \b(?:
    foretype:[ \t]*(?P<own>ignore|off|on)
  | (?:cspell|spell-?checker)::?[ \t]*
        (?: (?P<cspell>disable-next-line|disable-next|disable-line|disable|enable)
          | (?:ignore(?:-?words?)?|words?)[ \t](?P<words>.*) )
  | codespell:(?P<codespell>ignore-next-line|ignore-begin|ignore-end|ignore)
)(?![\w-])"""
_ACTIONS = {
    "ignore": "line", "disable-line": "line",
    "disable-next-line": "next", "disable-next": "next", "ignore-next-line": "next",
    "off": "off", "disable": "off", "ignore-begin": "off",
    "on": "on", "enable": "on", "ignore-end": "on",
}  # fmt: skip
_OPENS_COMMENT = r"(?:^|[#%;(\[]|//|/\*|--|\.\.)[ \t]*\Z"
_NEAR = 200  # characters that are searched for the line below a switch


class Switch(NamedTuple):
    start: int  # with `end`, what it hides by itself: its line, or its own words
    end: int
    action: str  # "line", "next", "off", "on" or "words"
    words: tuple[str, ...] = ()

    def shifted(self, by: int) -> "Switch":
        return self._replace(start=self.start + by, end=self.end + by)


def switches_in(text: str, regions: Sequence[Region]) -> Iterator[Switch]:
    """One that code quotes, or that a sentence speaks of, does nothing."""
    lowered = text.lower()
    if "foretype:" not in lowered and "spell" not in lowered:
        return
    roles = {"code": bytearray(len(text)), "comment": bytearray(len(text))}
    for start, end, role in regions:
        if role in roles:
            roles[role][start:end] = b"\1" * (end - start)
    for match in re.finditer(_SWITCH, text):
        start, end = match.span()
        if match["words"] is not None:
            yield Switch(start, end, "words", tuple(re.findall(r"\w[\w'’]*", match["words"])))
            continue
        first, last = _line_at(text, start)
        before, after = text[max(first, start - _NEAR) : start], text[end : min(last, end + _NEAR)]
        set_off = re.search(_OPENS_COMMENT, before) or not after.strip()
        if roles["code"][start] or not (roles["comment"][start] or set_off):
            continue
        action = _ACTIONS[match[match.lastgroup or 0].lower()]
        if match["own"] and action == "line" and not re.search(r"\w", before + after):
            action = "next"  # alone on its line, it can only mean the one below
        yield Switch(*((first, last) if action in ("line", "next") else (start, end)), action)


def unchecked(switches: Iterable[Switch], text: str) -> list[Span]:
    """The spans that the switches hide, in order and apart."""
    spans, off = [], None
    for start, end, action, _ in switches:
        if action == "next" and (below := re.compile(r"\S").search(text, end, end + _NEAR)):
            end = _line_at(text, below.start())[1]
        elif action == "off" and off is None:
            off = start
        elif action == "on" and off is not None:
            start, off = off, None
        spans.append((start, end))
    merged: list[Span] = []
    for start, end in sorted(spans if off is None else [*spans, (off, len(text))]):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _line_at(text: str, offset: int) -> Span:
    end = text.find("\n", offset)
    return text.rfind("\n", 0, offset) + 1, len(text) if end < 0 else end
