"""One module for each kind of markup, imported when a document of that kind is first read."""

from functools import lru_cache
from importlib import import_module

from lm.text.markup.syntax import Syntax

_CLASSES = {
    "markdown": "markdown.Markdown",
    "html": "html.Html",
    "mail": "messages.Mail",
    "commit": "messages.Commit",
    "data": "text.Data",
}


@lru_cache(maxsize=100)
def syntax_of(kind: str, comment: str = "#") -> Syntax:
    module, name = _CLASSES.get(kind, "text.Text").split(".")
    make = getattr(import_module(f"{__name__}.{module}"), name)
    syntax: Syntax = make(comment) if kind == "commit" else make()
    return syntax
