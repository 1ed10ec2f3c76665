"""What holds for every kind of document, whatever is typed into it."""

import random

import pytest

from lm.text.markup import read
from lm.text.markup.kinds import MARKUP
from lm.text.markup.passage import LONGEST_PASSAGE

KINDS = [None, *MARKUP, "python", "rust", "javascript", "bash", "lua"]
MARKS = r"""
    ``` ~~~ ` `` * ** _ [ ] ]( ) [[ ]] [^a] < > <p> </p> <pre> </pre> <code> <!-- --> &amp; &
    $ $$ { }
    {{ }} \ \emph{ \begin{verbatim} \end{verbatim} \"o % # #f( #let // /* */ " ''' --- +++
    ---- :: :a:
    #+begin_src #+end_src = | +--+ >>> é 🙂 diff\ --git Subject: foretype:off foretype:on
    foretype:ignore cspell:words
""".split()  # noqa: SIM905
PIECES = [
    *MARKS,
    *["word", "Some words. ", " ", " ", "\n", "\n", "\n\n"] * 9,
    *[
        "    ",
        "\t",
        "- ",
        "> ",
        "# ",
        ".. ",
        ".. note:: ",
        "-\n",
        "\r\n",
        "\r",
        "\ufeff",
        "\0",
        "\ud800",
    ],
    "# ------------------------ >8 ------------------------\n",
]


def scraps(rng, count):
    return "".join(rng.choices(PIECES, k=count))


def everything(prose):
    return prose.kind, list(prose.passages), prose.regions(0, len(prose.source)), prose.words


def assert_sound(prose):
    done = 0
    for index, passage in enumerate(prose.passages):
        assert done <= passage.start < passage.end <= len(prose.source)
        assert 0 < len(passage.text) <= LONGEST_PASSAGE
        assert prose.passages[index] == passage
        assert index in prose.between(passage.start, passage.start)
        for at in range(0, len(passage.text), 7):
            start, end = passage.source_span(at, at + 1)
            assert passage.start <= start < end <= passage.end
            if passage.is_verbatim(at, at + 1):
                assert prose.source[start:end] == passage.text[at]
        done = passage.end


def edit_at_random(prose, rng):
    text = prose.source
    start = rng.randint(0, len(text))
    end = min(len(text), start + rng.choice([0, 0, 1, 3, 40]))
    inserted = scraps(rng, rng.choice([0, 1, 1, 4]))
    return prose.edited(text[:start] + inserted + text[end:], start, end, start + len(inserted))


@pytest.mark.parametrize("kind", KINDS)
def test_an_edit_gives_what_a_fresh_reading_does(kind, seeds=range(12)):
    for seed in seeds:
        rng = random.Random(seed)
        filler = rng.choice(["Plain words. ", "A line\n", "A paragraph of some length.\n\n"])
        text = scraps(rng, 40) + filler * (400 if seed % 6 == 5 else 1) + scraps(rng, 40)
        prose = read(text, kind)
        for _ in range(6):
            old, prose = prose, edit_at_random(prose, rng)
            assert everything(prose) == everything(read(prose.source, kind)), seed
            assert_sound(prose)
            prose.before(rng.randint(0, len(prose.source)))

            first, old_stop, new_stop = prose.changed
            was, now = ([(p.text, p.checked) for p in each.passages] for each in (old, prose))
            assert was[:first] + now[first:new_stop] + was[old_stop:] == now, seed


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
@pytest.mark.parametrize("kind", ["text", "markdown", "mail"])
def test_a_key_changes_one_passage_of_a_long_text(kind, gap):
    text = gap.join(f"This is sentence {number} of many." for number in range(2000))
    old = read(text, kind)
    texts = [passage.text for passage in old.passages]
    at = text.index("1000 of")
    new = old.edited(text[:at] + "x" + text[at:], at, at, at + 1)
    assert sum(p.text is not each for p, each in zip(new.passages, texts, strict=True)) == 1
    first, old_stop, new_stop = new.changed
    assert (old_stop, new_stop) == (first + 1, first + 1)
    assert "x1000" in new.passages[first].text


def test_the_guess_follows_the_text():
    prose = read("Hello")
    assert (prose.kind, prose.edited("# Hello", 0, 0, 2).kind) == ("text", "markdown")
