"""One word's distribution, narrowed by each letter that is typed."""

from collections.abc import Callable

import numpy as np

from lm.base.arrays import Floats, Ints, largest
from lm.text.chunks import fold
from lm.writing.prediction.slips import meant_prefixes
from lm.writing.prediction.words import Words

# Set by trial, not fitted.
PASSED_OVER = 0.005  # how much of its claim to a place a word keeps once it is typed past
_FAVOURITE = 0.45  # but one with this share stays, since the writer may not have looked
_SLIP = 0.002  # the chance of one particular slip in a prefix
THIN = 1e-5  # completions with less probability than this, in all, make a slip worth looking for

Choice = tuple[int, float]  # a word, and its share among the words that begin so


class Narrowing:
    def __init__(
        self,
        words: Words,
        scores: Floats,
        case_evidence: tuple[Floats, Floats] | None,
        passes: Callable[[int], bool],
    ) -> None:
        """`passes` has the last say on a word that only the writer has used."""
        self._words, self.scores = words, scores
        self._case_evidence, self._passes = case_evidence, passes
        self._shown: dict[str, list[int]] = {}  # for each prefix that was asked about

    def shown(self, typed: str, k: int) -> list[Choice]:
        """A writer who types on has seen what was shown, so its places go to other words first."""
        passed = {
            word
            for before, words in self._shown.items()
            for word in words
            if before != typed and typed.startswith(before)
        }

        def claim(choice: Choice) -> float:
            word, share = choice
            return share * PASSED_OVER if word in passed and share < _FAVOURITE else share

        ranked = self.ranked(typed, k + min(len(passed), 2 * k))
        chosen = set(sorted(ranked, key=claim, reverse=True)[:k])
        self._shown[typed] = [word for word, _ in chosen]
        return [choice for choice in ranked if choice in chosen]

    def ranked(self, typed: str, k: int) -> list[Choice]:
        """The likeliest words that begin so, best first."""
        prefix, known = fold(typed), self._words.known
        if not prefix:
            words, scores = None, self.scores
        else:
            words, scores = self._starting(prefix, typed[0].isupper())
        total = float(scores.sum())
        if words is not None and total < THIN and len(prefix) > 2 and len(words) < 5:
            words, scores = self._with_slips(prefix, words, scores)
            total = float(scores.sum())
        best = largest(scores, k + 2)
        ids = best if words is None else words[best]
        found = list(zip(ids.tolist(), scores[best].tolist(), strict=True))
        refused = [word for word, _ in found if word >= known and not self._passes(word)]
        if refused:
            self.scores[refused] = 0
            return self.ranked(typed, k)
        # The word as it stands is worth a place only while it is the likeliest reading.
        itself = self._words.find(prefix)
        return [(w, score / total) for w, score in found if w != itself or score > total / 2][:k]

    def _starting(self, prefix: str, capital: bool) -> tuple[Ints, Floats]:
        span = self._words.vocabulary.starting(prefix)
        words, scores = np.arange(span.start, span.stop), self.scores[span]
        if self._case_evidence:
            scores = scores * self._case_evidence[capital][span]
        novel = self._words.novel_starting(prefix)
        if len(novel):
            novel = novel[novel < len(self.scores)]
            return np.concatenate([words, novel]), np.concatenate([scores, self.scores[novel]])
        return words, scores

    def _with_slips(self, prefix: str, words: Ints, scores: Floats) -> tuple[Ints, Floats]:
        found = self._words.vocabulary.starting_any(meant_prefixes(prefix))
        others = np.array(sorted(found.difference(words.tolist())), np.int64)
        return np.append(words, others), np.append(scores, _SLIP * self.scores[others])
