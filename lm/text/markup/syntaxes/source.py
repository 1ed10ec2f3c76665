"""Source code. Its comments and docstrings are prose."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from lm.text.markup.sheet import NAME, Sheet, Span
from lm.text.markup.syntax import BLANK_LINE, Syntax
from lm.text.markup.syntaxes.comments import Comment


def _up_to(opener: str, closer: str) -> str:
    return rf"{opener}(?s:.*?)(?:{closer}|\Z)"


def _string(quote: str, stop: str = r"\n") -> str:
    return rf"{quote}(?:[^{quote}\\{stop}]++|\\(?s:.))*+{quote}?"


_TRIPLE = "|".join(rf"{q * 3}(?:[^{q}\\]++|\\(?s:.)|{q}(?!{q * 2}))*+(?:{q * 3})?" for q in "\"'")
_QUOTED, _LONG = _string('"') + "|" + _string("'"), _string('"', "")
_CHARACTER = r"'(?:[^'\\\n]|\\.)'"
_SLASHES = "//.*|" + _up_to(r"/\*", r"\*/")
_HEREDOC = _up_to(r"""<<[-~]?['"]?(?P<word>[A-Z]\w++)""", r"\n[ \t]*+(?P=word)\b")
# What a blank line may be inside of, and what may hide the opening of such a thing. That is enough
# to cut a file into blocks, so that a key costs one block's lexing, and not the file's.
_SPANS = {
    "python julia elixir": f"#.*|{_TRIPLE}|{_QUOTED}",
    "rust zig": "|".join([_SLASHES, _up_to(r'\br(?P<word>#*+)"', '"(?P=word)'), _CHARACTER, _LONG]),
    "bash fish perl powershell r ruby nix terraform": "|".join(
        [_up_to("<#", "#>"), "#.*", _HEREDOC, _up_to(r"\n=[a-z]", r"\n=(?:cut|end)"), _QUOTED]
    ),
    "lua sql haskell": "|".join(
        [_up_to(r"(?:--)?\[\[", r"\]\]"), _up_to(r"\{-", r"-\}"), "--.*", _SLASHES, _QUOTED]
    ),
    "clojure elisp lisp scheme": rf";.*|\\.|{_LONG}",
    "ocaml": _up_to(r"\(\*", r"\*\)") + f"|{_CHARACTER}|{_LONG}",
    "php": "|".join([_SLASHES, _HEREDOC, _QUOTED]),
    "erlang fortran vim": _QUOTED,
}
_LIKE_C = "|".join([_SLASHES, _TRIPLE, _QUOTED, _up_to("`", "`")])
# In these the spans are exactly the comments and strings. That is several times quicker than
# Pygments, which can't tell a docstring from another string either.
_EXACT = ("c", "go", "java", "python", "rust")

_OPENING = re.compile(
    r"/\*++!?|//[/!]*+<?|--\[=*+\[|--++(?: [|^])?|\{-\|?|\(\*++|<#|#=(?!=)|#++'?|[;%!]++"
    r"|\"{3}|'{3}|\"|"
)
_CLOSING = re.compile(r"""(?:\*/|\]=*\]|-\}|\*\)|#>|=#|"{3}|'{3})\Z""")
_MARGIN = re.compile(r"[ \t]*+(?:\*(?!\S))?")
_LINE = re.compile(r".*\n|.+")
_COMMENT = Comment()


class SourceCode(Syntax):
    has_names = True

    def __init__(self, language: str) -> None:
        self._language = language
        spans = next((_SPANS[each] for each in _SPANS if language in each.split()), _LIKE_C)
        self.landmarks = re.compile(rf"(?P<cut>{BLANK_LINE}(?=[ \t]*+[^\s=]))|{spans}")

    def past(self, opener: re.Match[str], block_start: int) -> int:
        whole = self.landmarks.match(opener.string, opener.start())
        return (whole or opener).end()

    def read(self, text: str, sheet: Sheet) -> None:
        done, lines, last = 0, list[Span](), (0, 0)
        find = self._scanned if self._language in _EXACT else self._lexed
        for start, end, is_comment in find(text):
            gap = text[done:start]
            sheet.names.update(NAME.findall(gap))
            runs_on = is_comment and lines and _is_line(text, start, end) and _is_line(text, *last)
            if gap.strip() or gap.count("\n") > 1 or not runs_on:
                sheet.within(text, _dedented(text, lines), _COMMENT.read)
                lines = []
            if gap.strip() or not is_comment:
                sheet.mark(done, start if is_comment else end, "code")
            if is_comment:
                last = start, end
                sheet.mark(start, end, "comment")
                lines += _lines_of(text, start, end)
            done = end
        sheet.within(text, _dedented(text, lines), _COMMENT.read)
        sheet.names.update(NAME.findall(text, done))
        sheet.mark(done, done + len(text[done:].rstrip()), "code")

    def _scanned(self, text: str) -> Iterator[tuple[int, int, bool]]:
        """The comments and strings, and whether each is a comment."""
        done, has_docstrings = 0, self._language == "python"
        for match in self.landmarks.finditer(text):
            start, end = match.span()
            if not match["cut"]:
                is_docstring = has_docstrings and _is_docstring(text, done, start, end)
                yield start, end, is_docstring or text[start] in "#/"
                done = end

    def _lexed(self, text: str) -> Iterator[tuple[int, int, bool]]:
        from pygments.token import Comment, String

        start = end = 0
        for at, kind, token in self._lexer.get_tokens_unprocessed(text + "\n"):
            is_comment = kind in String.Doc or (
                kind in Comment
                and kind not in (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
            )
            # Some lexers give a comment in pieces.
            if end and (not is_comment or at > end or text[end - 1 : end] == "\n"):
                yield start, min(end - (text[end - 1 : end] == "\n"), len(text)), True
                end = 0
            if is_comment and at < len(text):
                start, end = (
                    start if end else at + len(token) - len(token.lstrip()),
                    at + len(token),
                )
            elif kind in String and at < len(text):
                yield at, min(at + len(token), len(text)), False
        if end:
            yield start, min(end, len(text)), True

    @cached_property
    def _lexer(self) -> Any:
        from pygments.lexers import get_lexer_by_name

        return get_lexer_by_name(self._language, startinline=True)


def _is_docstring(text: str, done: int, start: int, end: int) -> bool:
    """Whether a string is a statement by itself, and so not an argument or a value."""
    if not text.startswith(('"""', "'''"), start):
        return False
    above, newline, indent = text[done:start].rpartition("\n")
    return (
        (bool(newline) or not done)
        and indent.strip() in ("", "r", "R", "u")
        and not above.rstrip().endswith(("(", "[", ",", "=", "\\", "+"))
        and not text[end : end + 80].lstrip().startswith((")", ",", ".", "%", "]"))
    )


def _is_line(text: str, start: int, end: int) -> bool:
    """Whether a comment is of the kind that ends with its line."""
    return text.startswith(("//", "#", ";", "%", "!", "--"), start) and "\n" not in text[start:end]


def _lines_of(text: str, start: int, end: int) -> list[Span]:
    """A comment's lines, each with its end, less the comment's marks."""
    opening = _OPENING.match(text, start, end)
    first = opening.end() if opening else start
    if text.startswith("=", start):  # Perl's and Ruby's manuals have a markup of their own
        return []
    closing = (
        None if _is_line(text, start, end) else _CLOSING.search(text, max(first, end - 8), end)
    )
    last = closing.start() if closing else end
    lines = [line.span() for line in _LINE.finditer(text, first, last)]
    if text.startswith("/*", start):
        starred = [_MARGIN.match(text, *line) for line in lines[1:]]
        lines[1:] = [
            (margin.end() if margin and "*" in margin[0] else line[0], line[1])
            for margin, line in zip(starred, lines[1:], strict=True)
        ]
    return [*lines, (end, end + 1)] if text.startswith("\n", end) else lines


def _dedented(text: str, lines: list[Span]) -> list[Span]:
    """Less the indent that they share. The first may follow an opening mark, so it has no say."""
    indents = [
        len(line) - len(line.lstrip()) if line.strip() else None
        for line in (text[start:end] for start, end in lines)
    ]
    shared = min((indent for indent in indents[1:] if indent is not None), default=0)
    if indents and indents[0] and text[lines[0][0] - 1] not in "\"'*":
        shared = min(shared, indents[0]) if len(lines) > 2 else indents[0]
    return [
        (start if indent is None else start + min(indent, shared), end)
        for (start, end), indent in zip(lines, indents, strict=True)
    ]
