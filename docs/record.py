"""Make demo.gif, the README's recording, by typing into the real editor.

    python docs/record.py

It needs Pillow, pyte and the font DejaVu Sans Mono. The editor has its default settings and the
bundled models, and a suggestion is taken only where it is what the reply was to say anyway.
Each frame is the terminal's screen once a key has had its effect.
"""

import re
import sys
import tempfile
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.terminal import FORETYPE, Terminal

SIZE, CELL, FONT_SIZE = (80, 17), (9, 19), 15
BACKGROUND, FOREGROUND, CAPTION = "#15171f", "#d8dcea", "#f0b866"
MAIL = """\
To: Marguerite Oyelaran
Subject: Re: the draft

> Could you look over the draft before Friday?

"""
TAB, FIX, RIGHT = "\t", "\x02", "\x1b[C"
KEY_NAMES = {
    TAB: "Tab takes the word",
    FIX: "Ctrl+B fixes the last mistake",
    RIGHT: "→ takes a phrase",
}
REPLY = (
    "Dear Marguerite,\r\rThank you very much for the draft. I did not recieve the figures"
    f"{FIX}, so I will send my notes as soon as possible. Please let me know if you have any "
    "questions."
)
FEWEST_SAVED = 2  # letters, for a suggestion to be worth taking
LETTER, GLANCE, PAUSE, ENDING = 70, 400, 1200, 3000  # milliseconds


@cache
def font(bold=False, italic=False):
    style = "Bold" * bold + "Oblique" * italic
    return ImageFont.truetype(f"DejaVuSansMono{'-' * bool(style)}{style}.ttf", FONT_SIZE)


def picture(screen, caption=""):
    width, height = CELL
    image = Image.new("RGB", (screen.columns * width, (screen.lines + 1) * height + 6), BACKGROUND)
    pen = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], x * width, y * height
            ink = FOREGROUND if cell.fg == "default" else f"#{cell.fg}"
            paper = BACKGROUND if cell.bg == "default" else f"#{cell.bg}"
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            pen.rectangle((left, top, left + width - 1, top + height - 1), paper)
            pen.text((left, top), cell.data, ink, font(cell.bold, cell.italics))
            if cell.underscore:
                pen.line((left, top + height - 2, left + width, top + height - 2), ink)
    pen.text((image.width // 2, image.height - 12), caption, CAPTION, font(bold=True), "mm")
    return image


def next_key(screen, done):
    """A suggestion if it is what the reply says next, or else a letter; and how far that gets."""
    start = re.search(r"\w*\Z", REPLY[:done]).start()
    rule, words, keys = screen.display[-4:-1]
    offers = [(RIGHT, phrase) for phrase in re.findall(r" F6 (.+?) ─", rule)]
    offers += [(TAB, words.split()[0])] if keys.startswith(" Tab") else []
    for key, offer in offers:
        found = re.compile(rf"({re.escape(offer)})\b ?").match(REPLY, start)
        if found and found.end(1) - done >= FEWEST_SAVED:
            return key, found.end()
    return REPLY[done], done + 1


def frames(terminal):
    """Each with the time for which it is shown."""
    terminal.sees("everyday")
    done, explained = 0, set()
    while done < len(REPLY):
        key, done = next_key(terminal.screen, done)
        caption = KEY_NAMES.get(key, "")
        if key == FIX:
            terminal.sees("→")
        if caption:
            yield picture(terminal.screen, caption), GLANCE if key in explained else PAUSE
            explained.add(key)
        drawn = len(terminal.output)
        terminal.send(key)
        terminal.until(lambda drawn=drawn: len(terminal.output) > drawn)
        terminal.rest(0.3)
        yield picture(terminal.screen, caption), PAUSE if key == FIX else LETTER
    yield picture(terminal.screen), ENDING


def main():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "reply.eml").write_text(MAIL)
        settings = f"env -u TMUX -u TERM_PROGRAM COLORTERM=truecolor FORETYPE_HOME={folder}/home"
        terminal = Terminal(f"exec {settings} {FORETYPE} --no-neural +6 {folder}/reply.eml", SIZE)
        try:
            images, times = zip(*frames(terminal), strict=True)
        finally:
            terminal.close()
    # One palette for all frames lets each be stored as what differs from the last.
    sample = Image.new("RGB", (images[0].width, images[0].height * len(images[::8])))
    for at, image in enumerate(images[::8]):
        sample.paste(image, (0, at * image.height))
    palette = sample.quantize(48, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    output = Path(__file__).with_name("demo.gif")
    first.save(output, save_all=True, append_images=rest, duration=list(times), loop=0)


if __name__ == "__main__":
    main()
