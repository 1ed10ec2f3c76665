import asyncio
import subprocess

import pytest

from corpora.profile import Profile
from tui.workspace.engine import Engine
from tui.workspace.open_document import Workspace
from tui.workspace.origin import origin_of


@pytest.fixture
async def opened(tmp_path):
    """Opens documents on one engine, each with its `run` going."""
    engine, tasks = Engine(), []
    await engine.use()

    def open_one(text, name="a.txt", **options):
        workspace = Workspace(engine, text, tmp_path / name, **options)
        tasks.append(asyncio.create_task(workspace.run()))
        return workspace

    yield open_one
    for task in tasks:
        task.cancel()


async def flagged(workspace):
    """The flagged words, once the work between keys is done."""
    changed = asyncio.Event()
    workspace.on_change = changed.set
    while not workspace.is_settled:
        await asyncio.wait_for(changed.wait(), 60)
        changed.clear()
    return [workspace.text[i.start : i.end] for i in workspace.issues(0, len(workspace.text))]


async def test_the_prose_is_there_before_any_model():
    workspace = Workspace(Engine(), "# Teh end\n", "a.md")
    workspace.edit(0, 0, "#")
    assert [region.role for region in workspace.prose.regions(0, 9)] == ["heading"]
    assert (workspace.issues(0, 9), workspace.offer().words) == ([], ())


async def test_a_word_is_left_alone_until_it_is_finished(opened):
    workspace = opened("You will recie", patience=0)
    workspace.edit(14, 14, "ve", typed=True)
    assert (await flagged(workspace), workspace.count) == ([], 0)
    assert len(await workspace.checked()) == 1
    workspace.edit(16, 16, " ", typed=True)
    assert (await flagged(workspace), workspace.count) == (["recieve"], 1)


async def test_the_part_in_view_is_checked_first(opened):
    paragraphs = [f"You will recieve parcel {n} in the morning.\n\n" for n in range(1300)]
    workspace = opened("".join(paragraphs))
    size, seen = len(workspace.text), asyncio.Queue()
    workspace.cursor, workspace.in_view = size, (size - 200, size)
    workspace.on_change = lambda: seen.put_nowait(workspace.issues(0, size))
    while not (first := await asyncio.wait_for(seen.get(), 60)):
        pass
    assert first[0].start > size - 300
    assert len(await flagged(workspace)) == workspace.count == 1300


async def test_seeking_goes_round_the_end(opened):
    workspace = opened("It is neccessary.\n\nYou will recieve it.", checks=False)
    assert (await workspace.seek(30)).start == 6
    assert (await workspace.seek(3, backwards=True)).start == 28


async def test_a_projects_new_word_reaches_its_other_documents(opened):
    first, second = (opened("It is a glorptastic idea.", name) for name in ("a.txt", "b.txt"))
    assert await flagged(second) == ["glorptastic"]
    first.add_word("glorptastic", to_project=True)
    assert await flagged(second) == []


async def test_a_word_list_that_changed_on_disk_is_read_again(opened):
    workspace = opened("It is a glorptastic idea.")
    assert await flagged(workspace) == ["glorptastic"]
    Profile().add(["glorptastic"])
    await workspace.refresh()
    assert await flagged(workspace) == []


async def test_an_excluded_file_has_no_issues(opened, tmp_path):
    (tmp_path / ".foretype.toml").write_text('exclude = ["*.txt"]')
    assert await flagged(opened("You will recieve it.")) == []


async def test_a_bad_project_file_is_named_once(opened, tmp_path):
    (tmp_path / ".foretype.toml").write_text("dialect = 3")
    workspace, problems = opened("You will recieve it."), []
    workspace.on_problem = problems.append
    assert await flagged(workspace) == ["recieve"]
    await workspace.refresh()
    assert len(problems) == 1 and "dialect" in problems[0]


async def test_an_offer_stands_until_the_text_or_the_cursor_changes(opened):
    workspace = opened("Thank you very ")
    workspace.cursor = 15
    offer = workspace.offer()
    assert offer.words[0].word == "much"
    await flagged(workspace)
    assert workspace.offer() is offer
    workspace.cursor = 2
    assert workspace.offer().words == ()


@pytest.mark.parametrize("key", ["commentChar", "commentString"])
def test_gits_comment_mark_is_that_of_the_messages_repository(tmp_path, key):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    subprocess.run(["git", "-C", tmp_path, "config", f"core.{key}", ";"], check=True)
    assert origin_of(tmp_path / ".git" / "COMMIT_EDITMSG") == ("commit", ";")


async def test_a_document_that_is_left_rests_and_then_offers_the_same(opened):
    first, *others = (opened("We drove to Tarnwick. Tarn") for _ in range(4))
    for workspace in (first, *others):
        workspace.cursor = len(workspace.text)
        offer = workspace.offer()
    assert first.document.survey is None and others[0].document.survey
    assert first.offer() == offer
