"""One module for each kind of markup, imported when a document of that kind is first read."""

from functools import lru_cache
from importlib import import_module

from lm.text.markup.syntax import Syntax

_CLASSES = {
    "text": "text.Text",
    "markdown": "markdown.Markdown",
    "rst": "rst.Rst",
    "html": "html.Html",
    "latex": "latex.Latex",
    "typst": "typst.Typst",
    "org": "org.Org",
    "asciidoc": "asciidoc.AsciiDoc",
    "mail": "messages.Mail",
    "commit": "messages.Commit",
    "data": "text.Data",
}


@lru_cache(maxsize=100)
def syntax_of(kind: str, comment: str = "#") -> Syntax:
    module, name = _CLASSES.get(kind, "source.SourceCode").split(".")
    arguments = [comment] if kind == "commit" else [] if kind in _CLASSES else [kind]
    syntax: Syntax = getattr(import_module(f"{__name__}.{module}"), name)(*arguments)
    return syntax
