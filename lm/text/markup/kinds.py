"""The kinds of document, and how to tell one by its name or by how it begins."""

import os
import re

from lm.base.errors import ForetypeError

# Each kind, with the endings of its files' names.
MARKUP = {
    "text": "txt text",
    "markdown": "md markdown mdown mkd mkdn mdx qmd rmd",
    "rst": "rst rest",
    "html": "html htm xhtml",
    "latex": "tex ltx latex",
    "typst": "typ",
    "org": "org",
    "asciidoc": "adoc asciidoc",
    "mail": "eml mbox mail",
    "commit": "",
    "data": "arpa bib bst cfg cls cmake conf csv desktop diff env gradle ini ipynb json json5 "
    "jsonc jsonl lock log map mk ndjson patch pem plist po pot properties service spec sty sum "
    "svg toml tsv xml xsd xsl yaml yml",
}
# The names are also those of Pygments' lexers.
LANGUAGES = {
    "bash": "sh bash zsh ksh",
    "c": "c h",
    "clojure": "clj cljs cljc",
    "cpp": "cc cpp cxx hh hpp hxx",
    "csharp": "cs",
    "css": "css",
    "dart": "dart",
    "elisp": "el",
    "elixir": "ex exs",
    "erlang": "erl hrl",
    "fish": "fish",
    "fortran": "f90 f95",
    "go": "go",
    "groovy": "groovy",
    "haskell": "hs",
    "java": "java",
    "javascript": "js mjs cjs jsx",
    "julia": "jl",
    "kotlin": "kt kts",
    "lisp": "lisp",
    "lua": "lua",
    "nix": "nix",
    "objective-c": "m mm",
    "ocaml": "ml mli",
    "perl": "pl pm",
    "php": "php",
    "powershell": "ps1 psm1",
    "python": "py pyi pyw",
    "r": "r",
    "ruby": "rb",
    "rust": "rs",
    "scala": "scala",
    "scheme": "scm",
    "scss": "scss less",
    "sql": "sql",
    "swift": "swift",
    "terraform": "tf",
    "typescript": "ts mts cts tsx",
    "vim": "vim",
    "zig": "zig",
}
KINDS = (*MARKUP, *LANGUAGES)
HEAD = 2000  # characters that a guess looks at

_BY_ENDING = {end: kind for kind, ends in (MARKUP | LANGUAGES).items() for end in ends.split()}
_BY_NAME = {
    "commit": r"[a-z]+_editmsg|merge_msg|squash_msg|edit_description|.*\.jjdescription",
    "mail": r"(neo)?mutt-[\w.-]+-[\w-]+|\.?(letter|article|followup)|pico\.\d+",
    "rst": r".*\.rst\.txt",
    "data": r"(.*[-_.])?(requirements|constraints)([-_.].*)?\.(txt|in)"
    r"|(cmakelists|cmakecache|robots|sources|top_level|entry_points|requires)\.txt|(gnu)?makefile(\..*)?|(docker|container)file.*"
    r"|(just|gem|rake|pip|proc|vagrant|jenkins)file|manifest\.in|meson\.build|go\.mod|codeowners"
    r"|git-rebase-todo|\.env(\..*)?|\.\w*(ignore|rc|config|attributes|modules|mailmap)|.*\.min\.\w+",
}
_BY_LANGUAGE_ID = {
    "plaintext": "text", "restructuredtext": "rst", "tex": "latex", "plaintex": "latex",
    "gitcommit": "commit", "git-commit": "commit", "scminput": "commit", "jjdescription": "commit",
    "shellscript": "bash", "javascriptreact": "javascript", "typescriptreact": "typescript",
    "c-sharp": "csharp", "objc": "objective-c", "emacs-lisp": "elisp", "quarto": "markdown",
    "make": "data", "makefile": "data", "dockerfile": "data", "gitrebase": "data",
    "git-rebase": "data", "dosini": "data", "bibtex": "data", "requirements": "data",
}  # fmt: skip

_OPENING = re.compile(
    r"""\s*+(?:
        (?P<html> (?i: (?:<\?xml[^>]*+>\s*+)? <(?:!doctype\ html|html|head|body)\b ) )
      | (?P<mail> (?:From\ .*\n)? (?=(?:[\w-]++:.*\n(?:[ \t].*\n)*+){2})
            (?:[\w-]++:.*\n(?:[ \t].*\n)*+)*? (?:From|To|Subject|Received|Return-Path):\  )
      | (?P<python> \#!.*python ) | (?P<bash> \#!.*\b(?:ba|z|k|da)?sh\b )
      | (?P<asciidoc> =\ \w.*\n(?:.+\n){0,2}:[\w-]+: )
    )""",
    re.VERBOSE,
)
_TELLING_LINE = re.compile(
    r"""\n(?=[\\.\#\[`:Oi])(?:
        (?P<latex> \\(?:documentclass|usepackage|chapter|(?:sub)*section)\*?[\[{] )
      | (?P<rst> \.\.\ (?:[\w:-]+::|_[\w -]+:) )
      | (?P<org> \#\+(?i:title:|author:|options:|startup:|begin_) | :PROPERTIES: )
      | (?P<asciidoc> \[source[,\]] | (?:ifdef|include|image)::\S*\[ )
      | (?P<typst> \#(?:set\ \w+\(|let\ [\w-]+(?:\(|\ =)|import\ "|show[ :]) )
      | (?P<commit> \#\ (?:Please\ enter\ the\ commit\ message|-{24}\ >8) )
      | (?P<mail> On\ .*\ wrote:\s*\n> )
      | (?P<markdown> ``` )
    )""",
    re.VERBOSE,
)
_MARKDOWN_TITLE = re.compile(r"\s*#{1,3} \w")


def kind_of(name: str | os.PathLike[str]) -> str | None:
    """The kind that a file's name claims, if it claims one.

    >>> kind_of("docs/Guide.MD"), kind_of("requirements.txt"), kind_of("README")
    ('markdown', 'data', None)
    """
    *folders, name = re.split(r"[/\\]", os.fspath(name).lower())
    stem, _, ending = name.rpartition(".")
    kind = _BY_ENDING.get(ending) if stem else None
    if kind == "text" and folders[-1:] == ["requirements"]:
        return "data"
    if kind in (None, "text") or ".min." in name:
        return next((each for each, names in _BY_NAME.items() if re.fullmatch(names, name)), kind)
    return kind


def kind_of_language(language_id: str) -> str | None:
    """The kind for an editor's name of a language, as the Language Server Protocol sends it."""
    name = language_id.lower()
    return name if name in KINDS else _BY_LANGUAGE_ID.get(name) or _BY_ENDING.get(name)


def check_kind(kind: str) -> str:
    """The usual name of `kind`, which may also be given as a file ending such as "md"."""
    if found := kind_of_language(kind):
        return found
    raise ForetypeError(
        f"no kind of document is called {kind!r}; use {', '.join(MARKUP)}, "
        "or a programming language such as python"
    )


def guess(text: str) -> str:
    """The kind that a text's beginning shows. Plain text is read with an eye for markup anyway."""
    head = text[:HEAD].removeprefix("\ufeff")
    if sign := _OPENING.match(head) or _TELLING_LINE.search("\n" + head):
        return sign.lastgroup or "text"
    return "markdown" if _MARKDOWN_TITLE.match(head) else "text"
