"""Sentences of tokens that know where in the text they stand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lm.base.errors import ForetypeError
from lm.text.chunks import (
    LONGEST_CHUNK,
    MAY_STOP,
    STOPS,
    WORD,
    ends_sentence,
    fold,
    read_chunk,
    remembered_chunk,
)
from lm.text.layout import BREAK, with_breaks
from lm.text.vocabulary import MARKERS, UNKNOWN

OF_CHARACTERS = ("characters", "cased-characters")
TOKENIZERS = ("prose", "whitespace", *OF_CHARACTERS)
SPACE = "▁"  # the token for a space, in a model of characters

_CHUNK = re.compile(rf"[^\0- ]+|{BREAK}+")
_LINE = re.compile(r"[^\r\n]+")
_BARE_CHUNK = re.compile(r"[^\0- ]+")
_CHARACTER = re.compile(r"[^\0- ]|(?<=[^\0- ])[\0- ]++(?=.)")


class Token(NamedTuple):
    start: int
    end: int
    kind: str
    form: str  # what a model calls it


Sentence = list[Token]


def sentences(text: str, tokenize: str = "prose") -> Iterator[Sentence]:
    """The sentences of `text`, which is prose already: `lm.text.markup` takes out what is not.

    >>> [[token.form for token in s] for s in sentences("Dr. Li’s 2 cats left. See a/b.txt")]
    [['dr.', "li's", '<num>', 'cats', 'left', '.'], ['see', '<code>']]
    """
    check_tokenizer(tokenize)
    return _prose(text) if tokenize == "prose" else _lines(text, tokenize)


def check_tokenizer(tokenize: str) -> None:
    if tokenize not in TOKENIZERS:
        raise ForetypeError(f"no tokeniser is called {tokenize!r}; use {', '.join(TOKENIZERS)}")


def as_it_stands(chunk: str) -> list[str]:
    """The token of a chunk, if any, when whitespace alone parts tokens and a line is a sentence."""
    if len(chunk) > LONGEST_CHUNK or chunk == "<UNK>":
        return [MARKERS[UNKNOWN]]
    return [] if chunk in ("<s>", "</s>") else [chunk]


def character_form(character: str, tokenize: str = "characters") -> str:
    if character[0] <= " ":
        return SPACE
    return character if tokenize == "cased-characters" else fold(character) or character


def _prose(text: str) -> Iterator[Sentence]:
    sentence: Sentence = []
    before = at = 0
    page, new = with_breaks(text), tuple.__new__  # twice as quick as calling Token
    for chunk in _CHUNK.findall(page):
        at = page.find(chunk, at)
        pieces, flags = (remembered_chunk if len(chunk) < 100 else read_chunk)(chunk)
        if pieces:
            if before & (STOPS | MAY_STOP) and sentence and ends_sentence(before, flags):
                yield sentence
                sentence = []
            for start, end, kind, form in pieces:
                sentence.append(new(Token, (at + start, at + end, kind, form)))
            before = flags
        elif sentence and chunk[0] == BREAK:
            yield sentence
            sentence = []
        at += len(chunk)
    if sentence:
        yield sentence


def _lines(text: str, tokenize: str) -> Iterator[Sentence]:
    for line in _LINE.finditer(text, text.startswith("\ufeff")):
        if tokenize in OF_CHARACTERS:
            found = _CHARACTER.finditer(text, *line.span())
            sentence = [Token(*m.span(), WORD, character_form(m[0], tokenize)) for m in found]
        else:
            found = _BARE_CHUNK.finditer(text, *line.span())
            sentence = [Token(*m.span(), WORD, form) for m in found for form in as_it_stands(m[0])]
        if sentence:
            yield sentence
