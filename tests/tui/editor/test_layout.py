"""What the document's kind does to typing: wrapping, lists, indents and styles."""

import pytest

NARROW = {"wrap_width": 20, "spelling": False}
MAIL, COMMIT = "reply.eml", "COMMIT_EDITMSG"


async def test_a_commits_body_wraps_as_it_is_typed_and_nothing_else_does(editor):
    subject = "A subject is left as long as it is"
    cases = [
        ("", subject, subject),
        ("S\n\n", "one two three four five six", "S\n\none two three four\nfive six‸"),
        ("S\n\n", "- one two three four five", "S\n\n- one two three four\n  five‸"),
        ("S\n\n", "see https://example.org/a/b c", "S\n\nsee\nhttps://example.org/a/b\nc"),
        ("S\n\n", "we now run `make all docs` too", "S\n\nwe now run\n`make all docs` too"),
        ("S\n\n", "this mends the issue #12", "S\n\nthis mends the\nissue #12"),
        ("S\n\n", "one two three four a - b", "S\n\none two three four\na - b"),
        ("S\n\n", "Signed-off-by: Bo Li and so on", "S\n\nSigned-off-by: Bo Li and so on"),
        ("S\n\n", "    x = one(two, three, four)", "S\n\n    x = one(two, three, four)"),
        ("S\n\n# ", "one two three four five", "S\n\n# one two three four five"),
        ("S\n\n‸\n# git", "one two three four five", "S\n\none two three four\nfive‸\n# git"),
        ("S\n\n", "So thank you very <tab>.", "S\n\nSo thank you very\nmuch.‸"),
        ("S\n\none two three four", " five<ctrl+z><ctrl+z>", "S\n\none two three four ‸"),
    ]
    async with editor(name=COMMIT, **NARROW) as writer:
        await writer.tries(cases)


async def test_typing_inside_a_paragraph_passes_words_down(editor):
    cases = [
        ("aa ‸bb cc dd ee ff gg\nhh ii.", "new word ", "aa new word ‸bb cc dd\nee ff gg hh ii."),
        ("aa bb cc dd ee ff‸\nhh ii.", " more new", "aa bb cc dd ee ff\nmore new‸ hh ii."),
        ("aa bb cc dd ee ff‸\nThanks,", " more", "aa bb cc dd ee ff\nmore‸\nThanks,"),
        ("aa bb cc dd ee ff‸\n> theirs", " more", "aa bb cc dd ee ff\nmore‸\n> theirs"),
        ("> aa bb cc dd ee ff", " more", "> aa bb cc dd ee ff\n> more‸"),
        (
            "To: ‸\nSubject: a\n\n",
            "Ann Lee, Bo Li, Cy Wu",
            "To: Ann Lee, Bo Li, Cy Wu\nSubject: a\n\n",
        ),
    ]
    async with editor(name=MAIL, **NARROW) as writer:
        await writer.tries(cases)


@pytest.mark.parametrize(("kinds", "lines"), [(("mail",), 1), (("markdown",), 2)])
async def test_other_kinds_wrap_only_if_the_settings_say_so(editor, kinds, lines):
    async with editor(name="notes.md", wrap=kinds, **NARROW) as writer:
        await writer.press("one two three four five")
        assert len(writer.text.splitlines()) == lines


REFLOWS = {
    "notes.md": [
        ("aa\nbb ‸cc dd ee ff gg hh\n\nnext\none", "aa bb ‸cc dd ee ff gg\nhh\n\nnext\none"),
        ("> > aa bb cc dd ee ff gg\n> > hh‸\n> ii", "> > aa bb cc dd ee\n> > ff gg hh‸\n> ii"),
        ("1. a\n10. ‸aa bb cc dd ee ff gg\n- b", "1. a\n10. aa bb cc dd ee\n    ff gg\n- b"),
        ("# Title\naa‸\nbb  \ncc", "# Title\naa bb  \ncc"),
        ("```\naa‸\nbb\n```", "```\naa\nbb\n```"),
        ("| a‸ |\n|---|\n| b |", "| a |\n|---|\n| b |"),
    ],
    MAIL: [("On Monday, Bo wrote:\n> aa‸\n> bb\nmine", "On Monday, Bo wrote:\n> aa bb\nmine")],
    "tool.py": [
        (
            "x = 1\n# one‸ two three four five\n# six\ny = 2",
            "x = 1\n# one two three four\n# five six\ny = 2",
        ),
        ("x‸ = 1\ny = 2", "x = 1\ny = 2"),
    ],
    "paper.tex": [("aa‸\nbb % note\ncc", "aa\nbb % note\ncc")],
}


@pytest.mark.parametrize("name", REFLOWS)
async def test_reflow_keeps_quote_marks_and_indents_and_leaves_what_is_not_prose(editor, name):
    async with editor(name=name, **NARROW) as writer:
        await writer.tries((before, "<alt+q>", after) for before, after in REFLOWS[name])


async def test_reflow_takes_every_selected_paragraph_in_one_undo_step(editor):
    text = "aa\r\nbb\r\n\r\n- cc\r\n  dd\r\n- ee\r\n" + "\r\nf\r\ng\r\n" * 60
    async with editor(text, name="notes.md", **NARROW) as writer:
        await writer.press("<ctrl+a><alt+q>")
        assert writer.text == "aa bb\r\n\r\n- cc dd\r\n- ee\r\n" + "\r\nf g\r\n" * 60
        await writer.press("<ctrl+z>")
        assert writer.text == text


async def test_enter_carries_on_a_list_a_quotation_or_an_indent(editor):
    cases = [
        ("- a", "<enter>b", "- a\n- b"),
        ("- a", "<enter><enter>b", "- a\n\nb"),
        ("- a", "<enter>- b", "- a\n- b"),
        ("1. a", "<enter>2. b", "1. a\n2. b"),
        ("- a", "<enter>-5", "- a\n- -5"),
        ("* [x] a", "<enter>b", "* [x] a\n* [ ] b"),
        ("9) a", "<enter>b", "9) a\n10) b"),
        ("1. a\n1. b", "<enter>c", "1. a\n1. b\n1. c"),
        ("1. a‸\n   - x\n2. b\n3. c", "<enter>n", "1. a\n2. n‸\n   - x\n3. b\n4. c"),
        ("- a\n  wrapped", "<enter>b", "- a\n  wrapped\n- b"),
        ("- a\n  - b", "<enter><enter>c", "- a\n  - b\n- c"),
        ("‸- a", "<enter>", "\n‸- a"),
        ("> a‸ b", "<enter>", "> a\n> ‸b"),
        ("> a", "<enter><enter>b", "> a\n\nb"),
        ("> a‸\n> c", "<enter><enter>b", "> a\n\nb‸\n\n> c"),
        ("```\n  - a", "<enter>b", "```\n  - a\n  b"),
        ("```\n  a", "<enter><enter>b", "```\n  a\n\n  b"),
    ]
    async with editor(name="notes.md", spelling=False) as writer:
        await writer.tries(cases)


async def test_tab_indents_wherever_an_indent_could_be_meant(editor):
    cases = [
        ("- a", "<enter><tab>b", "- a\n  - b"),
        ("1. a", "<enter><tab>b<enter><shift+tab>c", "1. a\n   1. b\n2. c"),
        ("It was\n\n", "<tab>", "It was\n\n    "),
        ("```\nthe gar", "<tab>", "```\nthe gar    "),
        ("```\n        x", "<shift+tab>", "```\n    x"),
        ("a\n\nb", "<ctrl+a><tab>", "    a\n\n    b"),
        ("a\n\nb", "<ctrl+a><tab><tab><shift+tab>", "    a\n\n    b"),
        ("- the gar", "<tab>", "- the garden "),
    ]
    async with editor(name="notes.md", spelling=False) as writer:
        await writer.tries(cases)


async def test_where_tab_indents_the_bar_does_not_name_it(editor):
    async with editor() as writer:
        await writer.press("It was very good.<enter>")
        assert writer.offered and " Tab " not in writer.screen
        await writer.press("<tab>")
        assert writer.text == "It was very good.\n\t"


async def test_an_address_gets_no_prose_and_quoted_names_are_completed(editor):
    mail = "To: \nSubject: plans\n\n> Ask Quenneville about it.\n\n"
    async with editor(mail, name=MAIL) as writer:
        await writer.press("<end>Th")
        assert writer.offered == []
        await writer.press("<ctrl+end>Thank Quen<tab>")
        assert writer.text.endswith("Thank Quenneville ")
        assert "quote" in writer.inks("Ask") and "header" in writer.inks("To:")


async def test_a_commit_marks_its_subject_and_completes_names_from_its_diff(editor):
    scissors = "# " + "-" * 24 + " >8 " + "-" * 24
    text = f"\n# On branch main\n{scissors}\n+def parse_header():\n"
    async with editor(text, name=COMMIT, size=(100, 24), spelling=False) as writer:
        await writer.press("Add parse_h<tab>" + "a" * 33 + "b" * 22 + "cc")
        assert writer.text.startswith("Add parse_header a")
        assert "long" not in writer.inks("aaa") and "long" in writer.inks("b" * 22)
        assert "too-long" in writer.inks("cc") and "74 characters" in writer.screen
        assert "comment" in writer.inks("On branch") and "added" in writer.inks("+def")


async def test_markdown_is_styled_and_a_new_name_gives_a_new_kind(editor):
    async with editor(name=None, spelling=False) as writer:
        await writer.paste("See *this* and [that](url) or `it`.\n\n## Title\n")
        await writer.press("<ctrl+s>notes.md<enter>")
        assert writer.desk.workspace.kind == "markdown"
        inks = [writer.inks(text) for text in ("Title", "this", "that", "`it`")]
        assert inks == [["heading"], ["emphasis"], ["link"], ["code"]]


async def test_a_fence_closes_under_its_opener_and_holds_no_bullets(editor):
    block = "```<enter>if a:<enter><tab>b<enter>```<enter>"
    cases = [
        ("", f"{block}<enter>So", "```\nif a:\n    b\n```\n\nSo"),
        ("~~~py\n    a", "<enter><enter>~~~", "~~~py\n    a\n\n~~~"),
        ("````\n    a", "<enter>```", "````\n    a\n    ```"),
        ("- a", f"<enter><tab>{block}<enter>So", "- a\n  ```\n  if a:\n      b\n  ```\n\nSo"),
        ("1. a", "<enter>```sh<enter>b<enter>```", "1. a\n   ```sh\n   b\n   ```"),
        ("1. a\n   ```\n   x\n   ```", "<enter>b", "1. a\n   ```\n   x\n   ```\n2. b"),
        ("> ```", "<enter>a<enter>```<enter>b", "> ```\n> a\n> ```\n> b"),
        ("", "- ```<enter>b<enter>```", "- ```\n  b\n  ```"),
        ("- a", "<enter>`b`<enter>c", "- a\n- `b`\n- c"),
    ]
    async with editor(name="notes.md", spelling=False) as writer:
        await writer.tries(cases)


@pytest.mark.parametrize("name", ["notes.md", "notes.txt", "tool.py", MAIL, COMMIT])
async def test_enter_leaves_no_line_of_spaces_behind(editor, name):
    async with editor(name=name, spelling=False) as writer:
        for start in ("S\n\n    a", "S\n\n```\n    a", "S\n\n- a\n  ```\n  b"):
            await writer.press("<ctrl+a>")
            await writer.paste(start)
            await writer.press("<enter><enter><enter>b")
            assert " \n" not in writer.text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
async def test_words_passed_down_join_the_line_that_wrapping_made(editor, newline):
    text = f"I will write by May.{newline}Bo"
    async with editor(text, name=MAIL, **NARROW) as writer:
        await writer.press("Many many ")
        assert writer.text.split(newline) == ["Many many I will", "write by May.", "Bo"]
