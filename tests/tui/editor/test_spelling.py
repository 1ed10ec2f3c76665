"""On the bundled models, since spelling is only as good as they are."""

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
