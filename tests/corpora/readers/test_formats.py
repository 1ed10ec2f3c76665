"""Each format gives its prose, and nothing else."""

import json
from email.message import EmailMessage

import pytest

from corpora.readers import html_prose, read_prose, read_verbatim
from corpora.storage import decoding
from lm import ForetypeError

MARKDOWN = """\
---
title: Front matter
---
# Owls

Owls *hunt* [at night](https://example.org/night), with `hoot()`
and care. ![A photo](owl.png)

```python
print("fenced")
```

    indented = code

- Barn owls
- Café owls

<!-- a comment -->
"""
HTML = """\
<!DOCTYPE html><html><head><title>Site</title><style>p {color: red}</style></head><body>
<nav><ul><li>Home<li>About</ul></nav><div role="navigation">Next page</div>
<h1>Owls<a class="headerlink" href="#owls">¶</a></h1>
<p>Owls <b>hunt</b> at night, with <code><span>hoot</span>()</code>
and care.<pre>x = 1</pre><script>let tag = "<p>";</script>
<ul><li>Barn owls<li>Caf&eacute;&nbsp;owls</ul><p hidden>Unseen</p><footer>Copyright</footer>
"""
OWLS = ["Owls", "Owls hunt at night, with `hoot()` and care.", "Barn owls", "Café owls"]
MBOX = """\
From ann@example.org Mon Jan  5 10:00:00 2026
From: Ann <ann@example.org>
Subject: Lunch

On Sunday, Bob <bob@example.org>
wrote:
> Are you free?

Yes, the café suits me.
>From noon on.

--\x20
Ann, Head of Owls

From bob@example.org Mon Jan  5 11:00:00 2026
Content-Type: text/plain; charset=koi8-r
Content-Transfer-Encoding: quoted-printable

=E4=C1, see you th=
ere.

-----Original Message-----
Yes, the café suits me.
"""
LUNCH = ["Yes, the café suits me.\nFrom noon on.", "Да, see you there."]
JSON_LINES = """\
{"id": 1, "url": "https://example.org", "Text": "<p>Owls <b>hunt</b>.</p>"}

{"messages": [{"role": "user", "content": "At the café?"}, {"role": "bot", "content": "Yes."}]}
{"id": "a1", "author": "Ann Lee", "review": "The longest phrase is taken."}
"""
RECORDS = ["Owls hunt.", "At the café?", "Yes.", "The longest phrase is taken."]
BOOK = """\
The Project Gutenberg eBook of Owls

This eBook is for the use of anyone anywhere.

*** START OF THE PROJECT GUTENBERG EBOOK OWLS, A VERY
LONG TITLE ***

Produced by A. Volunteer
and friends

It was a _dark_ café.

[Illustration: An owl]

End of the Project Gutenberg EBook of Owls

*** END OF THE PROJECT GUTENBERG EBOOK OWLS ***

Updated editions will replace the previous one.

Donations go to the Project Gutenberg Literary Archive
Foundation.
"""
SAMPLES = {
    "owls.md": (MARKDOWN, OWLS),
    "owls.html": (HTML, OWLS),
    "sent.mbox": (MBOX, LUNCH),
    "posts.jsonl": (JSON_LINES, RECORDS),
    "book.txt": (BOOK, ["It was a dark café."]),
}


@pytest.fixture
def paragraphs(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [part.strip() for part in "".join(read_prose([path])).split("\n\n") if part.strip()]

    return read


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_format_however_it_is_saved(paragraphs, name, encoding, line_end):
    content, expected = SAMPLES[name]
    assert paragraphs(name.upper(), content.replace("\n", line_end).encode(encoding)) == expected


@pytest.mark.parametrize("name", ["owls.html", "sent.mbox", "posts.jsonl"])
def test_a_format_is_known_without_its_extension(paragraphs, name):
    content, expected = SAMPLES[name]
    assert paragraphs("Saved", "\n\n" + content) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.rst", ".. code:: python\n\n   hoot()\n\nOwls *hunt*."),
        ("a.tex", "\\label{owls}\nOwls \\emph{hunt}. % hoot\n"),
        ("a.org", "#+begin_src sh\nhoot\n#+end_src\n\nOwls /hunt/."),
        ("a.adoc", "[source]\n----\nhoot\n----\n\nOwls *hunt*."),
        ("a.typ", "#set text(size: 9pt)\nOwls _hunt_."),
        ("piped", "\\documentclass{book}\n\\begin{document}\nOwls \\emph{hunt}.\n\\end{document}"),
    ],
)
def test_other_markup_gives_its_prose(paragraphs, name, content):
    assert paragraphs(name, content) == ["Owls hunt."]


def test_markdown_footnotes_and_stray_tags(paragraphs):
    text = "Set the <title> tag.[^1]\n\n[^1]: It shows.\n\n<script>\nrun()\n</script>\n"
    assert paragraphs("a.md", text) == ["Set the <title> tag.", "It shows."]


def test_prose_that_begins_like_a_mailbox_is_kept(paragraphs):
    assert paragraphs("a.txt", "From noon to 12:30 we ate.") == ["From noon to 12:30 we ate."]


def test_trailing_spaces_in_mail_change_nothing(paragraphs):
    assert paragraphs("a.mbox", MBOX.replace("\n", "  \n").replace("=  ", "=")) == LUNCH


def test_colour_codes_are_dropped(paragraphs):
    assert paragraphs("a.log", "Owls \x1b[1;31mhunt\x1b[0m.") == ["Owls hunt."]


def test_html_breaks():
    assert html_prose("one<br>line<br> <br>two<td>three</td>") == "one line\n\ntwo\n\nthree"
    assert html_prose("") == ""


def test_mail_prefers_plain_text_and_leaves_attachments(paragraphs):
    message = EmailMessage()
    message.set_content("Plain words.", cte="base64")
    message.add_alternative("<p>Rich words.</p>", subtype="html")
    message.add_attachment("Attached words.", filename="notes.txt")
    assert paragraphs("one.eml", bytes(message)) == ["Plain words."]


def test_html_mail_loses_its_quotations(paragraphs):
    mail = "Content-Type: text/html\n\n<p>Mine.</p><blockquote><p>Theirs.</p></blockquote>"
    assert paragraphs("one.eml", mail) == ["Mine."]


def test_a_garbled_message_is_reported_and_the_rest_are_read(tmp_path):
    path, skipped = tmp_path / "sent.mbox", []
    path.write_bytes(MBOX.replace("koi8-r", "no-such-charset").encode())
    assert "".join(read_prose([path], skipped)).strip() == LUNCH[0]
    assert skipped == [f"{path}: message 2 is in an encoding that can't be read"]


def test_books_run_together_lose_only_their_wrapping(paragraphs):
    found = paragraphs("all.txt", f"Before.\n\n{BOOK}{BOOK}\nAfter.")
    assert found == ["Before.", "It was a dark café.", "It was a dark café.", "After."]


def test_text_that_only_mentions_gutenberg_is_kept(paragraphs):
    assert paragraphs("a.txt", "I like PROJECT GUTENBERG_s.") == ["I like PROJECT GUTENBERG_s."]


def test_a_json_list_may_span_many_blocks(paragraphs, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK", 16)
    texts = [f"Record {n}." for n in range(50)]
    assert paragraphs("a.json", json.dumps([{"text": text} for text in texts], indent=1)) == texts


@pytest.mark.parametrize("block", [16, 1 << 20])
def test_bad_json_is_named_by_line(paragraphs, monkeypatch, block):
    monkeypatch.setattr(decoding, "BLOCK", block)
    with pytest.raises(ForetypeError, match=r"a\.jsonl:3: not valid JSON"):
        paragraphs("a.jsonl", '{"text": "a"}\n{"text": "b"}\n{"text" "c"}\n{"text": "d"}\n')


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", "", "no words"),
        ("code.md", "```\nx = 1\n```", "no words"),
        ("photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a binary file"),
        ("photo.mbox", b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a binary file"),
        ("letter.rtf", r"{\rtf1\ansi Dear Ann}", "save it as plain text"),
        ("letter.docx", b"PK\x03\x04", "save it as plain text"),
        ("deep.html", "<div>" * 3000, "nested over 2000 deep"),
        ("deep.jsonl", "[" * 100_000, "too deep"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_name_the_file_and_the_cause(paragraphs, name, content, cause):
    with pytest.raises(ForetypeError, match=f"{name}: .*{cause}"):
        paragraphs(name, content)


def test_verbatim_only_decodes(tmp_path):
    path = tmp_path / "tokens.html"
    path.write_bytes("<s> café </s>\r\n\r\n> b".encode("utf-16"))
    assert "".join(read_verbatim([path])) == "<s> café </s>\n\n> b\n"
