"""Bits per character: a measure that models with different vocabularies can share."""

from collections.abc import Iterable, Iterator
from math import log2
from typing import TYPE_CHECKING, NamedTuple

from lm.base.errors import ForetypeError
from lm.models.language_model import LanguageModel
from lm.neural.scoring import text_log10
from lm.text.forms import without_code
from lm.text.tokens import sentences
from lm.toolkit.spelling_out import spell_out

if TYPE_CHECKING:
    from lm.neural import Transformer

CHARACTERS = 10_000  # which a transformer reads in a few seconds


class Compression(NamedTuple):
    characters: int
    ngrams: float | None  # bits per character; None if the model gives mere scores
    neural: float | None  # None if there was no transformer


class Sample(NamedTuple):
    """The sentences that every model is given, with single spaces."""

    sentences: list[str]
    text: str

    @classmethod
    def of(cls, found: Iterable[str], tokenize: str, characters: int) -> "Sample":
        kept = []
        for sentence in found:
            kept.append(" ".join(sentence[:characters].split()))
            if (characters := characters - len(sentence) - 1) <= 0:
                break
        if not kept:
            raise ForetypeError("the text has no words to score")
        return cls(kept, (" " if tokenize == "prose" else "\n").join(kept))

    def bits(self, log10: float) -> float:
        return -float(log10) * log2(10) / len(self.text)

    def neural_bits(self, transformer: "Transformer") -> float:
        return self.bits(text_log10(transformer, self.text))


def bits_per_character(
    model: LanguageModel,
    text: str,
    neural: "Transformer | None" = None,
    characters: int = CHARACTERS,
) -> Compression:
    """On the sentences that make up the first so many characters. Unknown words are spelled out."""
    found = written_sentences(text[: 10 * characters], model.tokenize)
    excerpt = Sample.of((written for written, _ in found), model.tokenize, characters)
    log10 = spell_out(model, excerpt.sentences).log10(model).sum()
    return Compression(
        len(excerpt.text),
        excerpt.bits(log10) if model.normalised else None,
        excerpt.neural_bits(neural) if neural else None,
    )


def written_sentences(text: str, tokenize: str) -> Iterator[tuple[str, list[str]]]:
    """Each as it stands, and as its tokens' forms."""
    text = without_code(text) if tokenize == "prose" else text
    for tokens in sentences(text, tokenize):
        yield text[tokens[0].start : tokens[-1].end], [token.form for token in tokens]
