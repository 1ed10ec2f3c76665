"""A document's prose as one string, for counting."""

from lm.text.markup.prose import read


def as_prose(text: str, kind: str | None = None) -> str:
    """The passages, parted by blank lines."""
    return "\n\n".join([passage.text for passage in read(text, kind).passages])
