"""No key waits for the neural member, here a tiny random one."""

import asyncio
import threading

import pytest

from corpora.library import neural
from tests import tiny_transformer
from tui.workspace import offers
from tui.workspace.engine import Engine
from tui.workspace.open_document import Workspace

pytestmark = pytest.mark.skipif(not neural.is_available(), reason="the neural extra is missing")
TEXT = "Thank you very "


@pytest.fixture
async def workspace(tmp_path):
    tiny_transformer.install()
    engine = Engine()
    await engine.use()
    await engine.load_neural()
    workspace = Workspace(engine, TEXT, tmp_path / "a.txt", checks=False)
    workspace.cursor = len(TEXT)
    await workspace.refresh()
    workspace.finish_word()
    return workspace


@pytest.fixture
async def release(workspace):
    """The neural member's thread is busy until this is called."""
    gate = threading.Event()
    busy = asyncio.create_task(workspace.engine.foresee(gate.wait))
    yield gate.set
    gate.set()
    await busy


def heard_of(workspace):
    return list(workspace.document.predictor.foresight("text").glimpses)


async def test_the_ngrams_answer_if_it_is_late_and_the_bar_then_stands(workspace, release):
    assert workspace.offer().is_pending
    shown = (await workspace.settled_offer()).words
    assert shown[0].word == "much" and heard_of(workspace) == []
    release()
    assert (await workspace.settled_offer(with_phrase=True)).words == shown
    assert TEXT in heard_of(workspace)


async def test_it_works_ahead_on_the_word_being_typed(workspace, monkeypatch):
    monkeypatch.setattr(offers, "_LONGEST_WAIT", 60)
    workspace.edit(len(TEXT), len(TEXT), "much", typed=True)
    await workspace.settled_offer(with_phrase=True)
    workspace.edit(len(workspace.text), len(workspace.text), " ", typed=True)
    assert workspace.offer().words


async def test_work_for_text_that_has_gone_is_dropped(workspace, release):
    await workspace.settled_offer()
    workspace.edit(0, len(TEXT), "See you ", typed=True)
    release()
    await workspace.settled_offer(with_phrase=True)
    assert TEXT not in heard_of(workspace) and "See you " in heard_of(workspace)
