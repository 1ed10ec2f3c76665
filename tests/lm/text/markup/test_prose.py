import subprocess
import sys

import pytest

from lm import ForetypeError
from lm.text.chunks import STAND_IN
from lm.text.markup import as_prose, check_kind, kind_of, kind_of_language, read
from lm.text.markup.kinds import LANGUAGES


def test_offsets_lead_back_to_the_source():
    source = "Hi.\n\n> A w**or**d &amp; [two words][] more"
    passage = read(source, "markdown").passages[1]
    assert passage.text == "A word & two words more"
    for words, written, verbatim in [
        ("word", "w**or**d", False),
        ("or", "or", True),
        ("&", "&amp;", False),
        ("two", "two", False),  # it is also the link's label
        ("more", "more", True),
    ]:
        span = passage.text.index(words), passage.text.index(words) + len(words)
        assert source[slice(*passage.source_span(*span))] == written
        assert passage.is_verbatim(*span) == verbatim


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        (None, "‸", ""),
        (None, "One.\n\n‸", ""),
        (None, "One.\n\nDear Al,\nI ho‸pe", "Dear Al,\nI ho"),
        (None, "It ended.‸", "It ended."),
        (None, "See https://a.b/‸", None),
        (None, "Run `ls ‸", None),
        ("markdown", "- Run `ls` *now* ‸", f"Run {STAND_IN} now "),
        ("markdown", "# ‸", ""),
        ("markdown", "[some ‸](a)", "some "),
        ("markdown", "[some](‸)", None),
        ("markdown", "```\n" + "code\n\n" * 3000 + "‸\n```", None),
        ("markdown", "```\ncode\n```\n‸", ""),
        ("mail", "To: ‸\nSubject: a\n\n", None),
        ("mail", "To: a\nSubject: The ‸\n\n", "The "),
        ("mail", "> old ‸", None),
        ("commit", "‸\n# remark", ""),
        ("commit", "Top\n# remark ‸", None),
        ("python", "x = 1  # Set ‸", "Set "),
        ("python", "x = 1  # ‸", ""),
        ("python", 'def f():\n    """Do ‸', "Do "),
        ("python", "x = ‸", None),
        ("latex", r"\section{The ‸", "The "),
        ("latex", r"\cite{‸", None),
        ("rst", "Run::\n\n   ‸", None),
        ("html", "<p>The ‸</p>", "The "),
        ("html", '<p class="‸', None),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_comes_before_the_cursor(kind, text, expected):
    assert read(text.replace("‸", ""), kind).before(text.index("‸")) == expected


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("markdown", "# A\n\n*b* `c`", {"heading": "# A", "emphasis": "*b*", "code": "`c`"}),
        ("mail", "To: a\n\n> b", {"header": "To: a", "quote": "> b"}),
        (
            "commit",
            "A\n\nAcked-by: b\n# c",
            {"subject": "A", "trailer": "Acked-by: b", "comment": "# c"},
        ),
    ],
)
def test_regions(kind, text, expected):
    regions = read(text, kind).regions(0, len(text))
    assert {role: text[start:end].strip() for start, end, role in regions} == expected


@pytest.mark.parametrize(
    ("kind", "comment"),
    [
        ("text", "# {}"),
        ("markdown", "<!-- {} -->"),
        ("html", "<!-- {} -->"),
        ("rst", ".. {}"),
        ("latex", "% {}"),
        ("typst", "// {}"),
        ("org", "# {}"),
        ("asciidoc", "// {}"),
        ("mail", "{}"),
        ("commit", "# {}"),
        ("python", "# {}"),
    ],
)
@pytest.mark.parametrize(
    "lines",
    [
        ["one", "foretype: off", "no", "no", "foretype: on", "two"],
        ["one", "cSpell:disable", "no", "cspell:enable", "two"],
        ["one", "codespell:ignore-begin", "no", "codespell:ignore-end", "two"],
        ["one", "foretype: ignore", "no", "two"],
        ["one", "cspell:disable-next-line", "no", "two", "foretype: off", "no"],
    ],
)
def test_comments_switch_checking_off(kind, comment, lines):
    prose = {"python": "# {}", "html": "<p>{}</p>"}.get(kind, "{}")
    text = "\n\n".join((comment if ":" in line else prose).format(line) for line in lines)
    checked = [p.text for p in read(text, kind).passages if p.checked]
    assert [each for each in checked if each not in ("#", "")] == ["one", "two"]


@pytest.mark.parametrize("switch", ["foretype: ignore", "cspell:disable-line", "codespell:ignore"])
def test_one_line_of_a_paragraph_is_ignored(switch):
    passages = read(f"one\ntwo <!-- {switch} -->\nthree", "markdown").passages
    assert [(p.text, p.checked) for p in passages] == [
        ("one", True),
        ("two", False),
        ("three", True),
    ]


def test_a_switch_that_is_only_spoken_of_does_nothing():
    text = "Write `foretype: off`, or foretype: off in a comment.\n\n```\n# foretype: off\n```\nEnd"
    assert [passage.checked for passage in read(text, "markdown").passages] == [True, True]


def test_words_of_the_document():
    assert read("<!-- cspell:words zork, Frob -->", "markdown").words == {"zork", "Frob"}
    assert read("# Adds to accum, untill done.\naccum += step", "python").words == {"accum"}


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a/NOTES.TXT", "text"),
        ("index.rst.txt", "rst"),
        (".git/COMMIT_EDITMSG", "commit"),
        ("/tmp/mutt-host-1000-42", "mail"),
        ("main.go", "go"),
        ("CMakeLists.txt", "data"),
        ("requirements/dev.txt", "data"),
        ("app.min.js", "data"),
        (".env.local", "data"),
        ("makefile.md", "markdown"),
        ("LICENSE", None),
    ],
)
def test_kinds_by_name(name, kind):
    assert kind_of(name) == kind


def test_kinds_by_other_names():
    assert [*map(kind_of_language, ["gitcommit", "rust", "cobol"])] == ["commit", "rust", None]
    assert check_kind("md") == "markdown"
    with pytest.raises(ForetypeError, match="'pdf'"):
        read("", "pdf")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Note: buy milk.\nAlso: eggs.\n", "text"),
        ("# Plans\n\nSoon.", "markdown"),
        ("<!DOCTYPE html>", "html"),
        ("Date: today\nFrom: Al\n\nHi", "mail"),
        ("Intro\n\n.. note:: Hi", "rst"),
        ("\\documentclass{book}", "latex"),
        ("#+TITLE: Plans", "org"),
        ("#!/usr/bin/env python3\n", "python"),
    ],
)
def test_kinds_by_content(text, kind):
    assert read(text).kind == kind


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_a_lexer(language):
    text = "\n".join(f"x {mark} Hello there {end}\n" for mark, end in [("/*", "*/"), ("(*", "*)")])
    texts = [text, *(f"{mark} Hello there\n" for mark in ("//", "#", "--", ";", "%", "!", '"'))]
    assert any("Hello there" in as_prose(each, language) for each in texts)


def test_prose_for_training():
    assert as_prose("# A well-\n\nA well-\nknown `x`.", "markdown") == (
        f"A well-\n\nA well-known {STAND_IN}."
    )
    assert as_prose("Kept  as\nit is.\n\n```\nx\n```\n", "text").strip() == "Kept  as\nit is."


def test_plain_text_loads_no_parser():
    script = (
        "import sys; from lm.text.markup import read; read('Hello there').before(5);"
        "print(*{'numpy', 'pyromark', 'pygments', 'regex', 'html.parser'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
