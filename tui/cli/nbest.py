"""Lists of candidates for `rank`: from arguments, plain lines, or Moses' n-best format."""

import re
from itertools import groupby
from typing import NamedTuple

import click

import lm
from lm.base.errors import ForetypeError
from lm.toolkit.ranking import MOST_EXPANSIONS
from tui.cli.inputs import STDIN, is_file, is_piped, name_of, read_input

HUGE = 1e100  # anything smaller can be multiplied without overflow, and is not NaN
_SEPARATOR = "|||"
_FEATURE = "Foretype0="
_LONGEST_TEMPLATE = 2000  # characters
_ESCAPES = {
    "&amp;": "&", "&apos;": "'", "&quot;": '"', "&lt;": "<", "&gt;": ">",
    "&#124;": "|", "&#91;": "[", "&#93;": "]", "&bar;": "|", "&bra;": "[", "&ket;": "]",
}  # fmt: skip
_ESCAPE = re.compile("|".join(_ESCAPES))


class Candidate(NamedTuple):
    written: str  # as it was given
    score: float = 0.0  # from the system that proposed it
    features: str = ""
    more: tuple[str, ...] = ()  # the fields after the score, such as alignments

    @property
    def text(self) -> str:
        return _unescaped(self.written)

    def text_for(self, model: lm.LanguageModel) -> str:
        """A model that was trained on Moses' own tokens knows them as they stand."""
        if model.tokenize != "whitespace" or "&" not in self.written:
            return self.text
        return " ".join(w if w in model else _unescaped(w) for w in self.written.split(" "))

    def as_moses(self, name: str, log10: float, total: float) -> str:
        features = f"{self.features} {_FEATURE} {log10:.4f}".lstrip()
        written = self.written.replace(_SEPARATOR, "&#124;" * 3)
        return f" {_SEPARATOR} ".join([name, written, features, f"{total:.4f}", *self.more])


Lists = dict[str, list[Candidate]]


def gather(arguments: tuple[str, ...], scored: bool, encoding: str | None) -> Lists:
    """If `scored`, each candidate must come with a score of its own."""
    if not arguments and not is_piped():
        raise click.UsageError("Give sentences, a file, or a pipe.")
    source = arguments[0] if arguments else STDIN
    if len(arguments) <= 1 and (source == STDIN or is_file(source)):
        lines = [
            " ".join(line.split())
            for line in re.split(r"\r\n?|\n", read_input(source, encoding).text)
        ]
        if not any(lines):
            raise ForetypeError(f"{name_of(source)}: no sentences to rank")
        if any(_SEPARATOR in line for line in lines):
            return _by_id(lines, name_of(source), scored)
        groups = [list(group) for filled, group in groupby(lines, bool) if filled]
    elif len(arguments) == 1 and re.fullmatch(r"[^\s{]*[^\s{.]\.\w{2,5}", source):
        raise ForetypeError(f"{source}: No such file or directory")
    else:
        groups = [list(arguments)]
    if scored:
        raise ForetypeError(
            f"--score-weight needs lines of ID {_SEPARATOR} TEXT {_SEPARATOR} SCORE"
        )
    return _numbered(groups)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPES[found[0]], text)


def _numbered(groups: list[list[str]]) -> Lists:
    room = MOST_EXPANSIONS + sum(map(len, groups))

    def expand(line: str) -> list[str]:
        nonlocal room
        texts = lm.expand(line) if len(line) <= _LONGEST_TEMPLATE else [line]
        if (room := room - len(texts)) < 0:
            raise ForetypeError(f"the choices add more than the limit of {MOST_EXPANSIONS:,} lines")
        return texts

    return {
        str(at): [Candidate(text) for line in group for text in expand(line)]
        for at, group in enumerate(groups, 1)
    }


def _by_id(lines: list[str], name: str, scored: bool) -> Lists:
    lists: Lists = {}
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        identifier, *fields = (field.strip() for field in line.split(_SEPARATOR))
        if not fields:
            raise ForetypeError(
                f"{name}:{number}: expected ID {_SEPARATOR} TEXT, as on other lines"
            )
        text, *rest = fields
        # Moses puts the total after the features, but a line may have either without the other.
        if len(rest) == 1 and _score(rest[0]) is not None:
            rest.insert(0, "")
        features, written, *more = [*rest, "", ""][: max(len(rest), 2)]
        score = _score(written)
        if scored and score is None:
            raise ForetypeError(
                f"{name}:{number}: expected a score, not '{(written or features)[:30]}'"
            )
        lists.setdefault(identifier, []).append(
            Candidate(text, score or 0.0, features, tuple(more))
        )
    return lists


def _score(written: str) -> float | None:
    try:
        return score if abs(score := float(written)) < HUGE else None
    except ValueError:
        return None
