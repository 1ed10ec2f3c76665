"""Which parts of a text are safe to learn from: clean prose, and nothing else."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from lm.text.chunks import PUNCTUATION, WORD, fold
from lm.text.markup import Passage, Prose, read
from lm.text.tokens import Sentence, Token, sentences
from lm.text.vocabulary import MARKERS, UNKNOWN
from lm.writing.learning.outline import Span
from lm.writing.learning.secrets import secret_spans
from lm.writing.spelling.issues import UNKNOWN_WORD, Issue

if TYPE_CHECKING:
    from lm.writing.spelling.checker import Checker

CountUses = Callable[[Mapping[str, int]], Mapping[str, int]]

_PASSPHRASE = re.compile(r"\b\w++(?:-\w++){3,}")
_HABITUAL = 4  # uses, after which a near miss of a word is taken to be meant
_LONGEST_NAME = 16  # letters; a longer capitalised string is likelier a key than a name


class Sieve:
    """Picks out what is safe to learn. It counts strange words, since use earns them trust.

    `count_uses` adds uses to a lasting store, and gives the totals there.
    """

    def __init__(self, count_uses: CountUses | None = None) -> None:
        self._uses: Counter[str] = Counter()
        self._count_uses = count_uses

    def learnable(
        self,
        text: str | Prose,
        checker: "Checker",
        least_uses: int,
        kind: str | None = None,
        spans: Sequence[Span] | None = None,
    ) -> list[str]:
        """The sentences that hold no secret, with placeholders for mistakes, numbers and code.

        With `spans`, which are in order, only the whole words inside them count.

        A lower-case word that no dictionary has must have been used `least_uses` times, and must
        not look like a misspelling. A slip on the keys doesn't recur, but a wrong habit does, so
        no amount of use lets one of the usual misspellings through.
        """
        prose = read(text, kind) if isinstance(text, str) else text
        found = list(_open_sentences(prose, [(0, len(prose.source))] if spans is None else spans))
        forms = Counter(
            t.form for _, kept in found for each in kept for t in each if t.kind == WORD
        )
        strange = {form: uses for form, uses in forms.items() if not checker.knows(form)}
        self._uses.update(strange)
        # If one use is enough, no count is needed, and `Assistant.learn` must store nothing.
        if self._count_uses and least_uses > 1:
            self._uses |= Counter(self._count_uses(strange))
        habits = checker.habits(Counter())  # in which repeats earn no trust
        runs: list[str] = []
        for (passage, kept), evidence in zip(
            found, checker.examine([p for p, _ in found]), strict=True
        ):
            wrong = _wrong_places(passage, checker.issues(evidence, habits))
            is_clean = self._judge(passage, wrong, checker, least_uses)
            runs += (
                _written(passage, sentence, is_clean)
                for sentence in kept
                if any(token.kind == WORD and is_clean(token) for token in sentence)
            )
        return runs

    def _judge(
        self, text: str, wrong: set[int], checker: "Checker", least_uses: int
    ) -> Callable[[Token], bool]:
        def is_clean(token: Token) -> bool:
            written, uses = text[token.start : token.end], self._uses[token.form]
            if not uses or (written.istitle() and len(written) < _LONGEST_NAME):
                return token.start not in wrong
            habitual = uses >= _HABITUAL
            if uses < least_uses or (token.start in wrong and not habitual):
                return False
            return not checker.has_close_fix(token.form, uses if habitual else 1)

        return is_clean


def _open_sentences(prose: Prose, spans: Sequence[Span]) -> Iterator[tuple[str, list[Sentence]]]:
    """The text of each passage that the spans touch, with its sentences that are no secret."""
    secrets = secret_spans(prose.source, prose.kind) if spans else []
    for index in sorted({index for span in spans for index in prose.between(*span)}):
        passage = prose.passages[index]
        found = list(sentences(passage.text))
        if _touches(secrets, passage.start, passage.end):
            places = (passage.source_span(each[0].start, each[-1].end) for each in found)
            found = [s for s, at in zip(found, places, strict=True) if not _touches(secrets, *at)]
        if not _holds(spans, passage.start, passage.end):
            found = [part for each in found for part in _inside(spans, passage, each)]
        if found:
            yield passage.text, found


def _inside(spans: Sequence[Span], passage: Passage, sentence: Sentence) -> list[Sentence]:
    parts = groupby(sentence, lambda t: _holds(spans, *passage.source_span(t.start, t.end)))
    return [list(tokens) for is_inside, tokens in parts if is_inside]


def _touches(spans: Sequence[Span], start: int, end: int) -> bool:
    at = bisect_right(spans, start, key=itemgetter(1))
    return at < len(spans) and spans[at][0] < end


def _holds(spans: Sequence[Span], start: int, end: int) -> bool:
    at = bisect_right(spans, start, key=itemgetter(1))
    return at < len(spans) and spans[at][0] <= start and end <= spans[at][1]


def _wrong_places(text: str, issues: Iterable[Issue]) -> set[int]:
    """A missing capital is no reason to leave a word out."""
    spans = [
        (start, end)
        for start, end, kind, fixes in issues
        if kind != UNKNOWN_WORD and fold(fixes[0]) != fold(text[start:end])
    ]
    spans += (match.span() for match in _PASSPHRASE.finditer(text))
    return {offset for span in spans for offset in range(*span)}


def _written(text: str, sentence: Sentence, is_kept: Callable[[Token], bool]) -> str:
    """The tokens alone. One that isn't kept leaves a placeholder, which says only its kind."""
    parts, end = [], sentence[0].start
    for token in sentence:
        placeholder = MARKERS[UNKNOWN] if token.kind == WORD else token.form
        kept = token.kind == PUNCTUATION or (token.kind == WORD and is_kept(token))
        apart = end < token.start or (token.kind != PUNCTUATION and not kept)
        parts.append(" " * apart + (text[token.start : token.end] if kept else placeholder))
        end = token.end
    return "".join(parts).lstrip()


def without_words(runs: Iterable[str], forms: set[str]) -> list[str]:
    """The runs, with a placeholder wherever they have one of the words or its possessive."""

    def is_kept(token: Token) -> bool:
        return forms.isdisjoint((token.form, token.form.removesuffix("'s")))

    def cleared(run: str) -> str:
        folded = fold(run)
        if not any(form in folded for form in forms):
            return run
        return " ".join(_written(run, sentence, is_kept) for sentence in sentences(run))

    return list(map(cleared, runs))
