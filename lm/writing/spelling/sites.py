"""A sentence as the checker sees it: which tokens may be questioned, and how far."""

from dataclasses import dataclass, field

from lm.ngrams.trie import MISSING
from lm.text.chunks import NUMBER, WORD
from lm.text.tokens import Sentence, Token
from lm.text.vocabulary import END, MARKERS, START
from lm.writing.spelling.readings import Reading, Readings, Style

ABSORBED = Reading((), 0, 1, MISSING, MISSING, 0, 0)  # a token that the one before it took in
_OPENERS = ('"', "(", ":", "—")
_JOINERS = ("-", "/")


@dataclass(slots=True)
class Site:
    token: Token
    typed: Reading
    current: Reading  # what it is taken to mean for now
    style: Style | None = None  # None if it is to be left alone
    known: bool = True
    in_compound: bool = False
    joins_next: bool = False  # only a space parts it from the next word
    weighed: list[tuple[float, Reading]] = field(default_factory=list)  # each with its log-odds


def sites_of(text: str, sentence: Sentence, finished: bool, readings: Readings) -> list[Site]:
    """A site for <s>, for each token and, if the sentence is over, for </s>."""

    def fixed(token: Token) -> Site:
        reading = readings.as_typed(token.form, Style.OPENING)
        return Site(token, reading, reading)

    sites = [fixed(Token(0, 0, "", MARKERS[START]))]
    opening = True
    for token in sentence:
        start, end, kind, form = token
        style = _style(text[start:end], opening) if kind == WORD and form[-1] != "." else None
        last = sites[-1]
        is_unit = last.token.kind == NUMBER and len(form) < 4 and not readings.knows(form)
        if style and (is_unit or _is_elided(text, start, end)):
            style = None
        if style:
            reading = readings.as_typed(form, style)
            site = Site(token, reading, reading, style, readings.knows(form))
            site.in_compound = last.token.end == start and last.token.form in _JOINERS
            last.joins_next = bool(last.style) and text[last.token.end : start].strip(" \r\n") == ""
        else:
            site = fixed(token)
            last.in_compound |= last.token.end == start and form in _JOINERS
        sites.append(site)
        opening = form in _OPENERS
    if finished:
        sites.append(fixed(Token(0, 0, "", MARKERS[END])))
    return sites


def _is_elided(text: str, start: int, end: int) -> bool:
    """As in thinkin' and 'tis."""
    around = text[max(0, start - 1) : end + 1].replace("’", "'")
    return around.endswith("in'") or around.startswith(("'tis", "'twas"))


def _style(word: str, opening: bool) -> Style | None:
    if word.islower():
        return Style.LOWER
    if word[1:].islower() or len(word) == 1:
        return Style.OPENING if opening else Style.CAPITAL
    return Style.UPPER if word.isupper() else None
