"""On the bundled models, since spelling is only as good as they are."""

import asyncio

import pytest

from corpora.profile import Profile


async def test_alternatives_are_ranked_in_their_phrase_and_only_a_key_changes_the_text(editor):
    async with editor(mix=None) as writer:
        await writer.press("I think there okay<ctrl+left><ctrl+left><ctrl+l>")
        assert "1 I think they're okay" in writer.screen
        assert "I think there okay" in writer.screen
        await writer.press("<escape>")
        assert writer.text == "I think there okay"
        await writer.press("<ctrl+l>1<end>.")
        assert writer.text == "I think they're okay."
        await writer.press("<ctrl+z><ctrl+z>")
        assert writer.text == "I think there okay"


async def test_issues_are_walked_fixed_ignored_and_added(editor):
    text = "I recieve it.\r\n\r\nThey sold there boat.\r\n\r\nA qzxvik sat. We saw a vwrkpt."
    async with editor(text, mix=None) as writer:
        for sign in ("✗ I recieve", "≈ They sold", "? A qzxvik", "4 issues"):
            await writer.sees(sign)
        await writer.press("<ctrl+r>")
        assert writer.desk.buffer.cursor == text.index("vwrkpt")
        await writer.press("<ctrl+n><ctrl+l><enter><ctrl+n><ctrl+l><ctrl+n>i<ctrl+n><ctrl+l>a")
        assert writer.text == text.replace("recieve", "receive")
        assert Profile().words() == ["vwrkpt"]
        await writer.sees("1 issue")


async def test_comments_for_git_and_code_are_not_checked(editor):
    text = "Mend it\n\n```\nteh code\n```\n# teh comment\n# " + "-" * 24 + " >8 " + "-" * 24
    async with editor(f"{text}\nteh diff\n", name="COMMIT_EDITMSG", mix=None) as writer:
        await writer.press("<ctrl+n>")
        assert "No spelling issues" in writer.screen


async def test_a_confused_word_is_ignored_only_in_its_phrase(editor):
    async with editor("They sold there boat. I think there okay.", mix=None) as writer:
        await writer.press("<ctrl+n><ctrl+l>i<ctrl+home><ctrl+n>")
        assert writer.desk.buffer.cursor == writer.text.rindex("there")


async def test_mistakes_are_fixed_without_losing_the_place(editor):
    typo, mended = "We recieve the mail and", "We receive the mail and"
    cases = [
        ("", f"{typo}<ctrl+b> go", f"{mended} go‸"),
        ("", "We recieve<ctrl+b> it", "We receive it‸"),
        ("", f"{typo}<ctrl+b><ctrl+z>", f"{typo}‸"),
        ("", f"{typo}<ctrl+r><tab> go", f"{mended} go‸"),
        ("", f"{typo}<ctrl+r><ctrl+l><enter> go", f"{mended} go‸"),
        ("", "We recieve <ctrl+l><enter>it", "We receive it‸"),
        (f"‸{typo}", "<ctrl+n><tab>", "We receive‸ the mail and"),
        ("We go ‸and recieve it.", "<ctrl+b>", "We go ‸and recieve it."),
        ("", "We recieve <ctrl+l>the", "We recieve the‸"),
    ]
    async with editor(mix=None) as writer:
        await writer.tries(cases)


async def test_fix_last_again_takes_each_fix_then_the_word_itself_then_the_one_before(editor):
    async with editor(mix=None) as writer:
        await writer.press("I recieve it on teh bus")
        [_, issue] = await writer.desk.workspace.checked()
        for word in [*issue.alternatives[:5], "teh"]:
            await writer.press("<ctrl+b>")
            assert writer.text == f"I recieve it on {word} bus"
        await writer.press("<ctrl+b>.")
        assert writer.text == "I receive it on teh bus."


async def test_a_word_spelt_by_ear_is_completed(editor):
    cases = [
        ("", "It is not nes<tab>", "It is not necessary "),
        ("", "That is good enuf<tab>", "That is good enough "),
    ]
    async with editor(mix=None) as writer:
        await writer.tries(cases)
        await writer.press("<ctrl+a>We will recieve")
        assert "receive" in writer.offered


async def test_an_issues_reason_is_on_show(editor):
    async with editor("We recieve it.", mix=None, size=(120, 24)) as writer:
        await writer.press("<ctrl+n>")
        [issue] = await writer.desk.workspace.checked()
        assert issue.reason and issue.reason in writer.screen


async def test_autocorrect_is_undone_by_backspace_and_not_made_again(editor):
    cases = [
        ("", "We recieve the mail", "We receive the mail"),
        ("", "That is what we recieve.<enter>", "That is what we receive.\n"),
        ("", "Ask Zorbly for it", "Ask Zorbly for it"),
        ("", "We recieve <backspace>it, we recieve it", "We recieve it, we recieve it"),
    ]
    async with editor(mix=None, autocorrect=True) as writer:
        await writer.tries(cases)


async def test_a_review_deals_with_each_issue_and_leaves_the_cursor(editor, folder):
    text = "We recieve it.\n\nA qzxvik sat.\n\nIt is becuase of that. We saw a vwrkpt."
    async with editor(text, mix=None) as writer:
        await writer.press("<ctrl+end><alt+r>")
        assert "4 issues" in writer.screen and "→ receive" in writer.screen
        await writer.press("<enter>p<enter>i!")
        assert writer.text == text.replace("recieve", "receive").replace("becuase", "because") + "!"
        assert "qzxvik" in (folder / ".foretype.toml").read_text()


async def test_leaving_a_mail_says_how_many_misspellings_are_left(editor):
    async with editor(name="reply.eml", mix=None) as writer:
        await writer.press("We recieve it becuase it is late.<ctrl+q>")
        assert "It has 2 misspellings" in writer.screen
        await writer.press("<up><enter><enter><escape><ctrl+s>")
        assert "Saved, with 1 misspelling" in writer.screen
        assert await writer.leave("<ctrl+q>") == 0
        assert "1 misspelling" in writer.app.return_value.remark


@pytest.mark.parametrize("key", ["<alt+r>", "<ctrl+n>", "<ctrl+b>"])
async def test_escape_stops_a_long_check(editor, key):
    async with editor("It was", spelling=False) as writer:
        writer.desk.workspace.checked = lambda *_: asyncio.Event().wait()
        writer.send(f"<end>{key} very")
        await writer.sees("Esc stops")
        await writer.press("<escape> good")
        assert writer.text == "It was very good" and "Checking" not in writer.screen
