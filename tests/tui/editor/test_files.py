import errno
import os

import pytest

from tui.editor.manuscript.drafts import Draft, DraftFile


def leave_draft(path, text):
    stored = DraftFile()
    stored.write(Draft(path and str(path.resolve()), text, len(text)))
    stored.release()


async def test_a_save_in_a_burst_holds_just_the_keys_before_it(editor, folder):
    async with editor("one\r\ntwo\nthree\x0c") as writer:
        await writer.press("a<enter>b<ctrl+s>c")
        assert (folder / "note.txt").read_bytes() == b"a\r\nbone\r\ntwo\nthree\x0c"
        assert "note.txt ●" in writer.screen


async def test_a_new_page_asks_for_a_name_and_does_not_write_over_a_file(editor, folder):
    (folder / "taken.txt").write_text("theirs")
    (folder / "sub").mkdir()
    async with editor(name=None) as writer:
        await writer.press("mine<ctrl+s>taken.txt<enter>")
        assert "taken.txt already exists" in writer.screen
        await writer.press("<down><up><enter>sub/new.txt<enter>")
        assert (folder / "taken.txt").read_text() == "theirs"
        assert (folder / "sub" / "new.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("keys", "saved"), [("<enter>", "newold"), ("<ctrl+s>", "newold"), ("<ctrl+d>", "old")]
)
async def test_quitting_asks_first(editor, folder, home, keys, saved):
    async with editor("old") as writer:
        await writer.press("new<ctrl+q><escape>")
        assert writer.text == "newold"
        assert await writer.leave(f"<f1><ctrl+q>{keys}") == 0
    assert (folder / "note.txt").read_text() == saved
    assert list(home.glob("drafts/*")) == []


async def test_opening_asks_first_and_refuses_a_binary_file(editor, folder):
    (folder / "other.txt").write_text("other")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\0\0")
    async with editor("old") as writer:
        await writer.press("new<ctrl+o>pho<enter>")
        assert "binary" in writer.screen
        await writer.press("<enter><ctrl+o>oth<enter><ctrl+s>an")
        assert (writer.text, (folder / "note.txt").read_text()) == ("another", "newold")


async def test_a_change_on_disk_can_be_loaded_undone_and_written_over(editor, folder):
    async with editor("old") as writer:
        (folder / "note.txt").write_text("theirs")
        await writer.press("mine <ctrl+s>")
        assert "changed on disk" in writer.screen
        await writer.press("<up><enter>")
        assert writer.text == "theirs"
        (folder / "note.txt").write_text("theirs again")
        await writer.press("<ctrl+z><ctrl+s><down><enter>")
        assert (folder / "note.txt").read_text() == "mine old"


async def test_a_missing_character_offers_utf8(editor, folder):
    async with editor("café".encode("cp1252"), encoding="cp1252") as writer:
        await writer.press("→<ctrl+s>")
        assert "has no “→”" in writer.screen
        await writer.press("<down><enter>")
        assert (folder / "note.txt").read_bytes() == "→café".encode()


async def test_a_full_disk_stops_the_quit_and_the_save_can_be_tried_again(editor, folder):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with editor("old") as writer:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await writer.press("new<ctrl+q><ctrl+s>")
            assert "No space left" in writer.screen
        assert await writer.leave("<down><enter>") == 0
    assert (folder / "note.txt").read_text() == "newold"


async def test_typing_closes_a_question_and_goes_into_the_text(editor, folder):
    async with editor("") as writer:
        await writer.press("salt <ctrl+q>and<enter>yes, no")
        assert (writer.text, writer.app.return_code) == ("salt and\nyes, no", None)
        await writer.press("<ctrl+q>")
        await writer.paste("!")
        assert writer.text.endswith("no!")
    assert (folder / "note.txt").read_text() == ""


async def test_enter_just_after_a_failed_save_is_typing_and_the_failure_stays_on_show(
    editor, folder
):
    async with editor("old") as writer:
        (folder / "note.txt").write_text("theirs")
        await writer.press("mine<ctrl+s><enter>more<enter>")
        assert writer.text == "mine\nmore\nold"
        assert "Not saved" in writer.screen
    assert [path.read_text() for path in folder.iterdir()] == ["theirs"]


async def test_a_draft_is_offered_for_its_own_file_and_typing_puts_it_off(editor, folder):
    leave_draft(folder / "note.txt", "old and unsaved")
    async with editor("other", name="other.txt") as writer:
        assert "Unsaved" not in writer.screen
    async with editor("old") as writer:
        assert "old and unsaved" in writer.screen
        await writer.press("Hi,<enter>")
        assert writer.text == "Hi,\nold"
        await writer.leave("<ctrl+q><ctrl+d>")
    async with editor("old") as writer:
        await writer.press("<enter>!<ctrl+s>")
    assert (folder / "note.txt").read_text() == "old and unsaved!"


async def test_keys_pressed_before_the_question_go_to_the_text_and_spare_the_draft(editor, folder):
    leave_draft(folder / "diary.txt", "Dear diary")
    (folder / "diary.txt").write_text("a\nb")
    async with editor() as writer:
        await writer.press("<ctrl+o>diary.txt<enter><down><enter>c")
        assert writer.text == "a\n\ncb"
        await writer.press("<alt+o><enter>")
        assert "Dear diary" in writer.screen


async def test_a_file_with_a_draft_is_not_greeted_as_a_new_page(editor, folder):
    leave_draft(folder / "note.txt", "unsaved")
    for name, greets in [("note.txt", False), ("other.txt", True)]:
        async with editor(name=name) as writer:
            await writer.press("<escape>")
            assert ("Start typing" in writer.screen) == greets


async def test_on_a_new_page_a_draft_is_picked_from_a_list_and_goes_to_its_own_file(editor, folder):
    leave_draft(folder / "diary.txt", "Dear diary")
    async with editor(name=None) as writer:
        assert "1 draft" in writer.screen and "diary" not in writer.screen
        await writer.press("<enter>")
        assert writer.text == "\n"
        await writer.press("<alt+o><enter><enter><ctrl+d>!<ctrl+s>")
    assert (folder / "diary.txt").read_text() == "Dear diary!"


@pytest.mark.parametrize(("keys", "status"), [("", 1), ("<ctrl+s>", 0), ("<ctrl+s>x", 1)])
async def test_quitting_without_saving_fails_for_git(editor, keys, status):
    async with editor("Old subject\n", name="COMMIT_EDITMSG") as writer:
        assert await writer.leave(f"{keys}<ctrl+q><ctrl+d>") == status
