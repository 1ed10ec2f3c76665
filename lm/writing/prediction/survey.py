"""What a whole document has to offer, on both sides of the cursor and outside its prose."""

import re
from collections import Counter
from typing import NamedTuple

from lm.text.markup import Prose
from lm.text.vocabulary import starting
from lm.writing.prediction.lead import unfinished_word
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.words import Words

_WITH_NAMES = ("code", "diff", "quote", "header", "comment")
_NAME = re.compile(r"(?<!\w)[^\W\d]\w{3,63}(?!\w)")
_ADDRESSEE = re.compile(r"""(?:^(?:To|Cc):|>,) *"?([^<>@"\n]{1,80})"? *<""", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^[> \t]+", re.MULTILINE)


class Names:
    """Identifiers and names that no corpus has, from code, a diff or quoted mail."""

    def __init__(self, uses: Counter[str]) -> None:
        self._written = sorted(uses, key=str.lower)
        self._folded, self._uses = [name.lower() for name in self._written], uses

    def starting(self, typed: str) -> list[tuple[str, int]]:
        """Each with its uses. Those that match in case come first, and then the commonest."""
        found = self._written[starting(self._folded, typed.lower())]
        found.sort(key=lambda name: (not name.startswith(typed), -self._uses[name]))
        return [(name, self._uses[name]) for name in found if name != typed]


class Survey(NamedTuple):
    words: Words  # whose ids the memory uses
    memory: Memory
    names: Names

    @classmethod
    def of(cls, prose: Prose, cursor: int, reach: int, words: Words) -> "Survey":
        """Of `reach` characters on each side of the cursor, less the word being typed there."""
        source, begun = prose.source, cursor - len(unfinished_word(prose.source, cursor))
        if begun < cursor and not source[cursor : cursor + 1].isalnum():
            prose = prose.edited(source[:begun] + source[cursor:], begun, cursor, begun)
        start, end = max(0, begun - reach), min(begun + reach, len(prose.source))
        texts = [prose.passages[at].text for at in prose.between(start, end)]
        names: Counter[str] = Counter()
        for region in prose.regions(start, end):
            if region.role in _WITH_NAMES:
                text = prose.source[max(region.start, start) : min(region.end, end)]
                names.update(_NAME.findall(text))
                if region.role == "quote" and prose.kind == "mail":
                    texts.append(_QUOTE_MARKS.sub("", text))  # a reply takes up its words
                elif region.role == "header":
                    texts += [f"Dear {name}" for name in _ADDRESSEE.findall(text)]
        known = words.vocabulary.ids([name.lower() for name in names])
        strange = {name: names[name] for name, word in zip(names, known, strict=True) if not word}
        return cls(words, Memory().with_text("\n\n".join(texts), words), Names(Counter(strange)))
