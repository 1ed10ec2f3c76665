"""What each kind's prose is. In the expected text, | parts passages and § stands for code."""

import pytest

from lm.text.chunks import SOFT_HYPHEN, STAND_IN
from lm.text.markup import read

CASES = {
    "text": [
        ("One line\nand more.\n\nTwo.", "One line and more.|Two."),
        ("Run:\n\n```\nmake\n\nall\n```\nDone.", "Run:|Done."),
        ("He said:\n\n    All is well.\n\n    x = f(1)", "He said:|All is well."),
        ('So:\n\n\t"It" is all of the fee to pay (now)', 'So:|"It" is all of the fee to pay (now)'),
        ("    It opens with an indent\nand goes on.", "It opens with an indent and goes on."),
        ("Say `yes' or `no', or run `ls`.", "Say `yes' or `no', or run §."),
        ("a good ex-\nample, [t]hey say", "a good ex~ample, they say"),
        ("So::\n\n  code\n\nEnd.\n#+begin_src\ncode\n#+end_src", "So:|End."),
    ],
    "markdown": [
        ("---\ntags: [a]\n\nb: c\n---\n# Title {#id}\nText", "Title|Text"),
        ("---\nNo front matter.", "No front matter."),
        ("in**cred**ible, it&#39;s \\*so\\*", "incredible, it's *so*"),
        ("[Some words](a.md 'b'), [more][label], [[page]], <http://a.b>", "Some words, more, §, §"),
        ("Note[^one].\n\n[^one]: Below.\n\n[label]: http://a.b", "Note.|Below."),
        ("1. Do:\n\n   ~~~\n   a\n\n   b\n   ~~~\n2. Rest", "Do:|Rest"),
        ("````\n```\n\ninner\n```\n````\nOut", "Out"),
        ("| a | b |\n|---|---|\n| `c` | d |", "a|b|§|d"),
        ('A <b class="x">b</b> <kbd>Ctl</kbd>\n\n<img alt="A cat" src="a">', "A b §|A cat"),
        ("<!-- a\n\nremark -->\n\nIf $x^2$ costs $5 or $6", "If § costs $5 or $6"),
        ("!!! tip\n\n    Read this.\n\nBut:\n\n    Not this.", "Read this.|But:"),
        ("Été **où** ça", "Été où ça"),
        ("Open:\n\n```\ncode\n\nmore", "Open:"),
        ('A `tick and <a href="x', "A `tick and §"),
    ],
    "rst": [
        ("Title\n=====\n\nA *b* ``c`` :func:`d` |e| [1]_.", "Title|A b § § § ."),
        (".. warning:: Mind\n   this.\n\n.. image:: a.png\n   :scale: 2", "Mind this."),
        (".. deprecated:: 1.2\n   Use that.\n\n.. a remark\n   more", "Use that."),
        (".. function:: f(x)\n   :noindex:\n\n   Does it.", "Does it."),
        (
            ".. odd:: x\n\n   This reads as a sentence.\n\n.. odd::\n\n   x y",
            "This reads as a sentence.",
        ),
        (".. code-block:: text\n\n   This is not a sentence.", ""),
        ("- Run::\n\n    make\n\n  and wait.", "Run:|and wait."),
        ("See `the site <http://a.b>`_, :ref:`this <x>`.", "See the site , this ."),
        (":param size: How big.\n:type size: int", "How big."),
        ("====  =====\nname  Words\n====  =====", "Words"),
        ("un\\ *believ*\\ able", "unbelievable"),
    ],
    "html": [
        ("<title>Top</title><p>One <i>t</i>wo<br>three<p>na&iuml;ve", "Top|One two three|naïve"),
        ("<script>a = '<p>b'</script><pre>\n<p>c</pre><p>Use <code>d</code>.", "Use §."),
        ('<p id="x" title="A tip">Text<!-- <p>no --> {{ name }}', "A tip|Text §"),
        ('<p>Half <a href="x', "Half §"),
    ],
    "latex": [
        (r"\usepackage[a]{b}\section*{Top}\label{c} So \textbf{bo}ld.", "Top|So bold."),
        (r"Caf\'e, \v{S}ik, Stra\ss e, 5\% ``up'' % remark", 'Café, Šik, Straße, 5% "up"'),
        (r"By~\citep[p.~2]{key}, $a$, \[b\] and \verb+c+.", "By §, §, § and §."),
        ("A\\footnote{Note.} b\n\\begin{align*}x\\end{align*}", "A|Note.|b §"),
        ("\\begin{lstlisting}\na\n\nb\n\\end{lstlisting}\nEnd", "End"),
        (r"\mine{key} and \mine{these are words}", "§ and these are words"),
        ("Open $x and\n\nnext \\emph{one", "Open §|next one"),
    ],
    "typst": [
        ('#set text(font: "A")\n= Top <top>\nA *b* `c` $d$ @e // f', "Top|A b § § §"),
        ("un#emph[believ]able #f(1).g and", "unbelievable § and"),
        ('#figure(\n  image("a"),\n\n  caption: [A view],\n)\nEnd', "A view|End"),
        ("#let f() = {\n  a\n\n  b\n}\n```\nc\n\nd\n```\nEnd", "End"),
    ],
    "org": [
        ("#+title: Top\n#+options: a\n* TODO Call :home:\n:PROPERTIES:\n:ID: b\n:END:", "Top|Call"),
        ("- [ ] A /b/ =c d= [[http://e][link]] [[f]] a/b/c", "A b § link § a/b/c"),
        ("#+BEGIN_SRC c\na\n\nb\n#+END_SRC\n: c\n# d\n#+begin_quote\nSaid.\n#+end_quote", "Said."),
    ],
    "asciidoc": [
        (f"{'Long ' * 20}title\n{'-' * 105}\nText", f"{'Long ' * 20}title|Text"),
        ("= Top\n:toc: left\n\nNOTE: A *b* `c` {d} **e**f", "Top|A b § § ef"),
        ("[source,c]\n----\na\n\nb\n----\n// c\ninclude::d[]\n\n literal\n\nEnd", "End"),
        ("See xref:a.adoc[the page], <<b,this>> and <<c>>.", "See the page, this and §."),
        ("Summary\n-------\n\nText\n\n====\nInside\n====", "Summary|Text|Inside"),
    ],
    "mail": [
        ("To: a@b.c\nSubject: Lunch\n today\n\nHello", "Lunch today|Hello"),
        ("To: a@b.c\nSubject: Re: theirs\n\nOn 1 May, Al wrote:\n> old\nNew\n-- \nAl", "New"),
        ("Le 2 mai, Al a écrit :\n> vieux\n\nAs she wrote:\nthis", "As she wrote: this"),
        ("Yes.\n\n-----Original Message-----\nFrom: Al\n\nOld", "Yes."),
        ("Note: no header, and a wrap=\nped word", "Note: no header, and a wrapped word"),
    ],
    "commit": [
        ("fix(io): mend it\n\nWhy.\n\n    code\n\nSigned-off-by: Al\n# On main", "mend it|Why."),
        ("Top\n# ------------------------ >8 ------------------------\n\nwords", "Top"),
        ("Top\n\n```\n> one\ntwo\n```\nEnd", "Top|End"),
        ("Merge branch 'x'\n\nReason", "Reason"),
    ],
    "python": [
        ('def f():\n    """Do it.\n\n    >>> f()\n    out\n    """\n    g("# no")', "Do it."),
        ('a = """no\n\n# no\n"""\nf(\n    """no"""\n)  # Yes,\n# truly.', "Yes, truly."),
        ("# x = f(y)\n# import os\nx  # noqa: E1\ny  # Why.  # type: ignore", "Why."),
        ('"""Top.\n\nArgs:\n    cnt (int): How many.\n\n    f(x)\n"""', "Top.|Args:|How many."),
    ],
    "rust": [
        ("/// Adds `a`.\n///\n/// ```\n/// add\n///\n/// it\n/// ```\nfn f<'a>() {}", "Adds §."),
        ('let a = r#"\n\n// no "\n"#; let b = \'"\'; // Yes', "Yes"),
    ],
    "javascript": [
        (
            "/**\n * Adds.\n *\n * @param {int} lhs The first.\n */\nf(`\n\n// no`)",
            "Adds.|The first.",
        ),
        ('a = /"/; // Yes', "Yes"),
    ],
    "bash": [("#!/bin/sh\ncat <<END\n\n# no\nEND\necho ${#a} # Yes", "Yes")],
    "data": [("name: some words", "")],
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("kind", "text", "expected"), [(kind, *case) for kind in CASES for case in CASES[kind]]
)
def test_prose(kind, text, expected, line_end):
    for start in ("", "\ufeff"):
        passages = read(start + text.replace("\n", line_end), kind).passages
        found = "|".join(" ".join(passage.text.split()) for passage in passages)
        assert found.replace(STAND_IN, "§").replace(SOFT_HYPHEN, "~") == expected


def test_gits_comment_string():
    passages = read("Top\n\n#12 is mended\n// a remark", "commit", comment="//").passages
    assert [passage.text for passage in passages] == ["Top", "#12 is mended"]
