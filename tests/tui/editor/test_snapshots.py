"""The main screens, as text. After a change that is meant, run pytest with --snapshot-update.

The model is a small one trained here. Figures that tuning the engine would move are masked.
"""

import re

import pytest
from textual.geometry import Offset

import lm
from tui.editor.dialogs import Alternatives

pytestmark = pytest.mark.usefixtures("only_small_corpora")
LETTER = "It was very good. We are very glad.<enter><enter>Thank you very "
SCREENS = {
    "welcome": ("", "Start typing"),
    "writing": (LETTER, "very much"),
    "inspector": (f"{LETTER}<f12>", "next word"),
    "mixer": (f"{LETTER}<ctrl+t>", "│ much"),
    "find": (f"{LETTER}<ctrl+f>very", "1 of 3"),
    "palette": ("<ctrl+p>", "Commands"),
    "help": ("<f1>", "Help"),
    "unsaved": (f"{LETTER}<ctrl+q>", "Unsaved"),
}
SIZES = {"80x24": (80, 24), "60x15": (60, 15)}
FIGURE = re.compile(r" +([<>]?[\d.]+%|[\d,]+(?= │)|–(?= │))")


def masked(screen):
    screen = re.sub("[━╸]", "─", screen)
    screen = re.sub(r"(?<=│) much \S+% [^│]*", lambda m: " much …".ljust(len(m[0])), screen)
    screen = re.sub(r"\d{3} words · [^│]*", lambda m: "# words …".ljust(len(m[0])), screen)
    return FIGURE.sub(lambda figure: "#".rjust(len(figure[0])), screen)


@pytest.mark.parametrize("size", SIZES)
async def test_screens(editor, snapshot, size, monkeypatch):
    monkeypatch.setattr(lm.Document, "phrase", lambda *_, **__: None)
    async with editor(size=SIZES[size], suggestions=2, spelling=False) as writer:
        for name, (keys, sign) in SCREENS.items():
            await writer.press(keys)
            await writer.sees(sign)
            await writer.pilot.pause()
            assert masked(writer.screen) == snapshot(name=name)
            await writer.press("<f12>" if name == "inspector" else "<escape>")
            await writer.press("<ctrl+a><backspace>")


async def test_alternatives(editor, snapshot):
    text = "I think there okay. Write soon."
    shares = {"they're": 0.8, "their": 0.15, "there": 0.05}
    found = [lm.Alternative(word, share, 8, 13) for word, share in shares.items()]
    async with editor(text, size=(60, 15), suggestions=0, spelling=False) as writer:
        flag, keymap = (
            lm.Issue(8, 13, "confused", found[:2], "“they're” fits better here"),
            writer.desk.keymap,
        )
        await writer.app.push_screen(Alternatives(text, found, flag, Offset(11, 1), keymap))
        await writer.sees("Ignore")
        assert writer.screen == snapshot
