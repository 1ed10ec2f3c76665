"""One word's distribution, narrowed by each letter that is typed."""

from collections.abc import Callable
from operator import itemgetter

from lm.base.arrays import Floats, Ints, largest
from lm.text.chunks import fold
from lm.writing.prediction.slips import Slips
from lm.writing.prediction.words import Words

# Set by trial, not fitted.
PASSED_OVER = 0.005  # how much of its claim to a place a word keeps once it is typed past
_FAVOURITE = 0.45  # but one with this share stays, since the writer may not have looked
THIN = 1e-5  # completions with less probability than this, in all, make a slip worth looking for
_FAINT = 1e-4  # and this, another spelling of the same sounds
_SHORTEST_SLIP = 3  # letters
_FEW, _MANY = 5, 30  # the most completions with which to look for each
_SPARE = 2  # more words are ranked than are wanted, since some may be refused
_SORTED = 600  # up to this many scores, one sort is the quickest way to the best

Choice = tuple[int, float]  # a word, and its share among the words that begin so


class Narrowing:
    def __init__(
        self,
        words: Words,
        scores: Floats,
        case_evidence: tuple[Floats, Floats] | None,
        slips: Slips,
        passes: Callable[[int], bool],
    ) -> None:
        """`passes` has the last say on a word that only the writer has used."""
        self._words, self.scores = words, scores
        self._case_evidence, self._slips, self._passes = case_evidence, slips, passes
        self._shown: dict[str, list[int]] = {}  # for each prefix that was asked about

    def shown(self, typed: str, k: int) -> list[Choice]:
        """A writer who types on has seen what was shown, so its places go to other words first."""
        passed: set[int] = set()
        for before, words in self._shown.items():
            if before != typed and typed.startswith(before):
                passed.update(words)
        chosen = self.ranked(typed, k + min(len(passed), 2 * k))
        if len(chosen) > k:
            claims = [p * PASSED_OVER if w in passed and p < _FAVOURITE else p for w, p in chosen]
            places = sorted(range(len(chosen)), key=claims.__getitem__, reverse=True)[:k]
            chosen = [chosen[at] for at in sorted(places)]
        self._shown[typed] = [word for word, _ in chosen]
        return chosen

    def ranked(self, typed: str, k: int) -> list[Choice]:
        """The likeliest words that begin so, best first."""
        prefix, known = fold(typed), self._words.known
        span = self._words.vocabulary.starting(prefix) if prefix else slice(0, len(self.scores))
        scores = self.scores[span]
        if prefix and self._case_evidence:
            scores = scores * self._case_evidence[typed[0].isupper()][span]
        found, total = _best(scores, k + _SPARE), float(scores.sum())
        found = [(span.start + at, score) for at, score in found]
        if prefix and (novel := self._words.novel_starting(prefix, len(self.scores))):
            own = [(word, score) for word in novel if (score := self.scores.item(word))]
            found, total = found + own, total + sum(map(itemgetter(1), own))
        if total < _FAINT and len(prefix) >= _SHORTEST_SLIP and len(scores) < _MANY:
            words, chances = self._slips.meant(prefix, total < THIN and len(found) < _FEW)
            # Beside enough true completions, only a word that rivals them all gets a place.
            most, floor = (k, 0.0) if len(found) < _FEW else (1, total / 2)
            best = _best(self.scores[words] * chances, most) if len(words) else []
            others = [(words.item(at), p) for at, p in best if p > floor]
            found, total = found + others, total + sum(map(itemgetter(1), others))
        found.sort(key=itemgetter(1), reverse=True)
        del found[k + _SPARE :]
        if refused := [word for word, _ in found if word >= known and not self._passes(word)]:
            self.scores[refused] = 0
            return self.ranked(typed, k)
        # The word as it stands is worth a place only while it is the likeliest reading.
        itself = self._words.find(prefix)
        return [(w, score / total) for w, score in found if w != itself or score > total / 2][:k]


def _best(scores: Floats, k: int) -> list[Choice]:
    """The `k` highest scores that are above 0, each after its index."""
    best: Ints = scores.argsort()[: -k - 1 : -1] if len(scores) < _SORTED else largest(scores, k)
    return [each for each in zip(best.tolist(), scores[best].tolist(), strict=True) if each[1]]
