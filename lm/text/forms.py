"""What a model calls the tokens of one short line, or tokens that come already cut apart."""

import re

from lm.base.errors import ForetypeError
from lm.text.chunks import CODE, MARKS, WORD, fold, read_chunk
from lm.text.markup.training import as_prose
from lm.text.tokens import OF_CHARACTERS, SPACE, as_it_stands, character_form, sentences
from lm.text.vocabulary import END, MARKERS, START

_SHORT = 5000  # characters that are quicker to read a token at a time than with arrays
_SPACES = re.compile(r"[\0- ]+")
_SPECIAL = {**{marker: marker for marker in (*MARKERS, *MARKS, CODE)}, "<UNK>": "<unk>"}


def short_sentences(text: object, tokenize: str) -> list[list[str]] | None:
    """The forms of a text that is one short line. None for any other text."""
    if not isinstance(text, str) or len(text) > _SHORT:
        return None
    line = text.rstrip("\r\n")
    if tokenize == "whitespace" and line.isprintable():
        chunks = line.split()
        has_special = "s>" in line or "<UNK>" in line
        return [[form for c in chunks for form in as_it_stands(c)] if has_special else chunks]
    if "\n" in line or "\r" in line:
        return None
    line = without_code(line) if tokenize == "prose" else line
    return [[token.form for token in each] for each in sentences(line, tokenize)]


def has_markers(line: object) -> tuple[bool, bool]:
    """Whether a text, or a list of tokens, begins with a <s> of its own, and ends with a </s>."""
    tokens = (
        line.split() if isinstance(line, str) else line if isinstance(line, list | tuple) else ()
    )
    return MARKERS[START] in tokens[:1], MARKERS[END] in tokens[-1:]


def without_code(text: str) -> str:
    """Nearly every line is prose as it stands, and need not be parsed."""
    return as_prose(text, "text") if "`" in text or "\n" in text else text


def spelling_of(token: str, tokenize: str) -> str:
    """A token as it would stand in a line of tokens. It is never cut, and prose keeps its case."""
    if not isinstance(token, str):
        raise ForetypeError(f"a token must be a str, not {type(token).__name__}")
    if tokenize in OF_CHARACTERS and len(token) == 1:
        return character_form(token, tokenize)
    if token.isalpha() or token in _SPECIAL:
        return _SPECIAL.get(token, token)
    spelling = _SPACES.sub(SPACE, token) or "<unk>"
    if tokenize == "prose" and len(pieces := read_chunk(spelling).pieces) == 1:
        return spelling if pieces[0].kind == WORD else pieces[0].form
    return spelling


def form_of(token: str, tokenize: str) -> str:
    """
    >>> [form_of(token, "prose") for token in ("Owls", "1999", "New York", "<UNK>")]
    ['owls', '<num>', 'new▁york', '<unk>']
    """
    spelling = spelling_of(token, tokenize)
    return fold(spelling) if tokenize == "prose" else spelling
