"""With a tiny random model, so only the editor's side is tested: not what the model says."""

import asyncio
import threading
from functools import partial

import pytest

from corpora.library import neural
from tests import tiny_transformer
from tui.editor.commands.neural import OFFERED
from tui.settings import load_settings

pytestmark = pytest.mark.skipif(not neural.is_available(), reason="the neural extra is missing")
OFFER = f"Get the neural model ({neural.DOWNLOAD_MB} MB)"


async def test_it_is_offered_once_and_no_typing_answers(editor, home):
    (home / OFFERED).unlink()
    async with editor(private=True) as writer:
        assert OFFER not in writer.screen
    async with editor() as writer:
        await writer.sees(OFFER)
        await writer.press("yes<enter><alt+n><enter>y")
        assert writer.text == "yes\n\ny" and not writer.main.footer.progress
    async with editor() as writer:
        assert OFFER not in writer.screen


async def test_it_is_fetched_while_the_writer_goes_on(editor, tmp_path, monkeypatch):
    tiny_transformer.publish(tmp_path / "tiny")
    monkeypatch.setattr(neural, "fetch_job", partial(neural.fetch_job, str(tmp_path / "tiny")))
    async with editor() as writer:
        await writer.press("<alt+n><down><enter>Thank you")
        assert writer.text == "Thank you"
        await writer.sees("neural + letters")


async def test_a_failed_download_is_one_line_and_the_n_grams_go_on(editor, tmp_path, monkeypatch):
    monkeypatch.setattr(neural, "fetch_job", partial(neural.fetch_job, str(tmp_path)))
    async with editor() as writer:
        await writer.press("<alt+n><down><enter>")
        await writer.sees("The neural model was not installed")
        await writer.press("Thank you very <tab>")
        assert writer.text == "Thank you very much "


@pytest.mark.usefixtures("only_small_corpora")
async def test_it_has_a_weight_in_the_mixer_a_row_in_the_inspector_and_a_switch(editor):
    tiny_transformer.install()
    async with editor(neural=False) as writer:
        assert not writer.desk.is_neural
    async with editor() as writer:
        await writer.sees("neural + letters")
        await writer.press("<ctrl+t><up>" + "<left>" * 20 + "<right>" * 6 + "<enter>")
        assert writer.desk.engine.neural_weight == load_settings().neural_weight == 0.3
        await writer.press("It was very <tab><f12>")
        await writer.until(lambda: "\n neural  " in writer.screen)
        await writer.press("<alt+n>")
        assert not writer.desk.is_neural and not neural.is_on()


async def test_a_slow_model_delays_no_key_and_tab_takes_what_was_on_screen(editor):
    tiny_transformer.install()
    async with editor(spelling=False) as writer:
        await writer.sees("neural + letters")
        engine, answers = writer.desk.engine, threading.Event()
        blocked = asyncio.ensure_future(engine.foresee(answers.wait))
        try:
            await writer.press("Thank you very ")
            await writer.until(lambda: writer.offered)
            shown = writer.offered
        finally:
            answers.set()
        await blocked
        await writer.desk.workspace.settled_offer(with_phrase=True)
        await writer.press("<ctrl+s>")
        assert writer.offered == shown
        await writer.press("<tab>")
        assert writer.text == f"Thank you very {shown[0]} "


async def test_it_has_a_say_in_endings_and_alternatives(editor):
    async def alternatives():
        await writer.press("<ctrl+a>It was vary good")
        return [each.probability for each in await writer.desk.workspace.alternatives(8)]

    tiny_transformer.install()
    async with editor(mix=None) as writer:
        await writer.sees("neural + everyday")
        endings = set()
        for keys in ["Thank you<ctrl+g>", "<ctrl+g>", "<ctrl+g>"]:
            await writer.press(keys)
            endings.add(writer.text)
        assert len(endings) == 3
        weighed = await alternatives()
        await writer.press("<alt+n>")
        assert weighed != await alternatives()
