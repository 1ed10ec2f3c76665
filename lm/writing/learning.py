"""Which parts of a text are safe to learn from: clean prose, and nothing else."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from lm.text.chunks import PUNCTUATION, WORD, fold
from lm.text.tokens import Sentence, Token, sentences
from lm.text.vocabulary import MARKERS, UNKNOWN
from lm.writing.spelling.issues import UNKNOWN_WORD

if TYPE_CHECKING:
    from lm.writing.spelling.checker import Checker

# What follows one of these may be a secret, however much it looks like prose.
_SECRET = re.compile(r"pass(word|phrase|code|wd)s?|pwd?|pin|mnemonic")
_MAYBE_SECRET = re.compile(r"(secret|token|credential|key|seed|login|pass|code)s?")
_PASSPHRASE = re.compile(r"\b\w++(?:-\w++){3,}")
_HABITUAL, _LONGEST_NAME, _LONGEST_SECRET = 4, 16, 5
_INTRODUCES = ("is", "are", "was", ":", '"', "phrase", "words")


class Sieve:
    """Picks out what is safe to learn. It counts strange words, since use earns them trust."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def learnable(self, text: str, checker: "Checker", least_uses: int) -> list[str]:
        """The sentences that hold no secret, with placeholders for mistakes, numbers and code.

        A lower-case word that no dictionary has must have been used `least_uses` times, and must
        not look like a misspelling. A slip on the keys doesn't recur, but a wrong habit does, so
        no amount of use lets one of the usual misspellings through.
        """
        found = list(_without_secrets(list(sentences(text))))
        self._uses.update(
            token.form for each in found for token in each if not checker.readings.knows(token.form)
        )
        wrong = {
            offset
            for issue in checker.check(text)
            if issue.kind != UNKNOWN_WORD
            for offset in range(issue.start, issue.end)
        }
        wrong.update(at for match in _PASSPHRASE.finditer(text) for at in range(*match.span()))

        def is_clean(token: Token) -> bool:
            written, uses = text[token.start : token.end], self._uses[token.form]
            if not uses or (written.istitle() and len(written) < _LONGEST_NAME):
                return token.start not in wrong
            habitual = uses >= _HABITUAL
            if uses < least_uses or (token.start in wrong and not habitual):
                return False
            return not checker.has_close_fix(token.form, uses if habitual else 1)

        return [
            _written(text, sentence, is_clean)
            for sentence in found
            if any(token.kind == WORD and is_clean(token) for token in sentence)
        ]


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


def _without_secrets(found: list[Sentence]) -> Iterator[Sentence]:
    """Less each sentence that speaks of a secret, and the next if it may be the secret itself."""
    warned = announced = False
    for sentence in found:
        speaks = any(_names_a_secret(sentence, at) for at in range(len(sentence)))
        if not (speaks or announced or (warned and len(sentence) <= _LONGEST_SECRET)):
            yield sentence
        warned, announced = speaks, speaks and sentence[-1].form not in ".!?"


def _names_a_secret(sentence: Sentence, at: int) -> bool:
    form, following = sentence[at].form, sentence[at + 1 : at + 2]
    introduced = any(token.form in _INTRODUCES for token in following)
    return bool(_SECRET.fullmatch(form) or (introduced and _MAYBE_SECRET.fullmatch(form)))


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
