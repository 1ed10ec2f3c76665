import sys

import pytest

from lm import ForetypeError
from tui.editor.manuscript.drafts import Draft, DraftFile, DraftKeeper, abandoned_drafts

DRAFT = Draft("/notes/a.txt", "line\r\n\ud800 🙂", 3)


def test_a_draft_is_offered_only_once_its_editor_has_gone():
    own = DraftFile()
    own.write(DRAFT)
    assert list(abandoned_drafts()) == []
    own.release()
    assert [stored.read() for stored in abandoned_drafts()] == [DRAFT]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_only_the_owner_can_read_drafts(home):
    DraftKeeper(lambda: DRAFT).update()
    assert {path.stat().st_mode & 0o077 for path in home.rglob("*")} == {0}


def test_nothing_is_kept_after_closing(home):
    keeper = DraftKeeper(lambda: DRAFT)
    keeper.update()
    keeper.close()
    keeper.update()
    assert list((home / "drafts").iterdir()) == []


@pytest.mark.parametrize(
    ("stored", "problem"), [('{"version": 99}', "newer"), ('{"vers', "damaged"), ("[]", "damaged")]
)
def test_a_draft_that_cannot_be_read_is_named(tmp_path, stored, problem):
    (tmp_path / "draft.json").write_text(stored)
    with pytest.raises(ForetypeError, match=rf"draft\.json.*{problem}"):
        DraftFile(tmp_path / "draft.json").read()
