"""Which parts of a text are safe to learn from: clean prose, and nothing else."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from lm.spelling.issues import UNKNOWN_WORD
from lm.text.chunks import PUNCTUATION, WORD, fold
from lm.text.tokens import Sentence, Token, sentences

if TYPE_CHECKING:
    from lm.spelling.checker import Checker

# What follows one of these may be a secret, however much it looks like prose.
_SECRET = re.compile(r"pass(word|phrase|code|wd)s?|pwd?|pin|mnemonic")
_MAYBE_SECRET = re.compile(r"(secret|token|credential|key|seed|login|pass|code)s?")
_INTRODUCES = ("is", "are", "was", ":", '"', "phrase", "words")


def learnable(text: str, checker: "Checker", least_uses: int) -> list[str]:
    """Runs of words and marks, cut at mistakes, secrets, numbers and code.

    A lower-case word that no dictionary has, and that looks like no misspelling, must be used
    `least_uses` times.
    """
    found = list(sentences(text))
    uses = Counter(token.form for sentence in found for token in sentence)
    wrong = {
        offset
        for issue in checker.check(text)
        if issue.kind != UNKNOWN_WORD
        for offset in range(issue.start, issue.end)
    }

    def is_clean(token: Token) -> bool:
        if token.kind != WORD or token.start in wrong:
            return token.kind == PUNCTUATION
        if checker.readings.knows(token.form):
            return True
        written = text[token.start : token.end]
        if written.istitle() and len(written) < 16:
            return True
        return uses[token.form] >= least_uses and not checker.has_close_fix(token.form)

    runs = [
        list(tokens)
        for sentence in _without_secrets(found)
        for clean, tokens in groupby(sentence, is_clean)
        if clean
    ]
    return [_written(text, run) for run in runs if any(token.kind == WORD for token in run)]


def _written(text: str, run: Sentence) -> str:
    """The tokens alone, with a space wherever anything stood between them."""
    parts = [text[run[0].start : run[0].end]]
    for before, token in pairwise(run):
        parts.append(" " * (before.end < token.start) + text[token.start : token.end])
    return "".join(parts)


def _without_secrets(found: list[Sentence]) -> Iterator[Sentence]:
    """Each sentence up to any secret. After "Password:" at the end of one, the next goes too."""
    skip = False
    for sentence in found:
        end = next((at + 1 for at in range(len(sentence)) if _names_a_secret(sentence, at)), None)
        if not skip:
            yield sentence[:end]
        skip = end is not None and (sentence[-1].form in _INTRODUCES or end == len(sentence))


def _names_a_secret(sentence: Sentence, at: int) -> bool:
    form, following = sentence[at].form, sentence[at + 1 : at + 2]
    introduced = any(token.form in _INTRODUCES for token in following)
    return bool(_SECRET.fullmatch(form) or (introduced and _MAYBE_SECRET.fullmatch(form)))


def without_words(runs: Iterable[str], forms: set[str]) -> list[str]:
    """The runs, cut wherever they have one of the words or its possessive."""
    kept = []
    for run in runs:
        folded = fold(run)
        if not any(form in folded for form in forms):
            kept.append(run)
            continue
        tokens = (token for sentence in sentences(run) for token in sentence)
        parts = groupby(
            tokens, lambda token: token.form.removesuffix("'s") in forms or token.form in forms
        )
        kept += [_written(run, list(part)) for gone, part in parts if not gone]
    return kept
