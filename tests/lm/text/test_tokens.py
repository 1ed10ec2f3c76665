import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.text import stream
from lm.text.chunks import read_by_the_rules, read_chunk
from lm.text.layout import with_breaks
from lm.text.markup import as_prose
from lm.text.tokens import TOKENIZERS, sentences


def forms(text, tokenize="prose"):
    return " | ".join(" ".join(t.form for t in s) for s in sentences(text, tokenize))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They’re here; we're not.", "they're here ; we're not ."),
        ("Où est l’été ?", "où est l'été ?"),
        ("नमस्ते दुनिया", "नमस्ते दुनिया"),
        ("a well-known fact -- or so", "a well - known fact — or so"),
        ("wait...what?!", "wait … what ?"),
        ("“Stop,” she said.", '" stop , " she said .'),
        ("the dogs' bowls", "the dogs bowls"),
        ("**bold** and _light_", "bold and light"),
        ("🙂 fine 🙂", "fine"),
        ("GitHub on an iPhone", "github on an iphone"),
        ("and/or", "and / or"),
    ],
)
def test_words_and_marks(text, expected):
    assert forms(text) == expected


@pytest.mark.parametrize(
    "thing",
    [
        "https://example.org/a,b?c=d",
        "www.example.org",
        "someone@example.org",
        "~/notes/today",
        "/etc/hosts",
        "src/main.py",
        r"C:\Users\me",
        "snake_case",
        "camelCase",
        "os.path.join",
        "print(x)",
        "std::vector",
        "--verbose",
        "$HOME",
        "9f2c1ab",
        "`two words`",
        "``a ` b``",
        "<div>",
    ],
)
def test_what_is_not_prose_is_one_token(thing):
    assert forms(as_prose(f"see {thing}, then")) == "see <code> , then"


@pytest.mark.parametrize("number", ["7", "1,200.50", "3rd", "1990s", "10:30", "2027-01-02", "5pm"])
def test_numbers(number):
    assert forms(f"by {number}.") == "by <num> ."


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It rained. We left! Why? nobody knows", 4),
        ("Dr. Okafor met Mrs. Lund at 5 p.m. on Friday.", 1),
        ("Bring fruit, e.g. Pears.", 1),
        ("J. R. Hartley wrote it.", 1),
        ("Nuts, figs, etc. are fine.", 1),
        ("Nuts, figs, etc. They are fine.", 2),
        ('"Why?" she asked.', 1),
        ('She asked "Why?" He left.', 2),
        ("Title\n\nbody", 2),
        ("# Title\nbody text", 2),
        ("Title\n=====\nbody", 2),
        ("- one\n- two\n1. three", 3),
        ("Shopping\nWe need a great deal of flour and some eggs", 2),
    ],
)
def test_where_sentences_end(text, count):
    assert len(list(sentences(text))) == count


PARAGRAPH = (
    "Last week I walked with Marta from the old mill to Ferris Bridge, and I thought that "
    "London had never looked so far away. We stopped twice. Then Marta said that I should lead."
)


@pytest.mark.parametrize("width", range(24, 90, 3))
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_hard_wrapped_paragraph_is_running_text(width, line_end):
    assert forms(line_end.join(textwrap.wrap(PARAGRAPH, width))) == forms(PARAGRAPH)


@pytest.mark.parametrize(
    "block",
    ["```py\nsome code\n\nmore\n```", "~~~\nsome code\n~~~", "    x = some(code)", "\tmake all"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_code_blocks_hold_no_tokens(block, line_end):
    text = f"Before.\n\n{block}\n\nAfter.".replace("\n", line_end)
    assert forms(as_prose(text, "text")) == "before . | after ."


@pytest.mark.parametrize(
    "text",
    [
        "---\nslug: some code\n---\nBefore.\n\nAfter.",
        "Before::\n\n  some code\n\n  more code.\n\nAfter.",
        "Before.\n\n.. code-block:: c\n\n  some code\n\nAfter.",
        "Before.\n#+BEGIN_SRC c\nsome code\n#+END_SRC\nAfter.",
        "Before.\n\n[source,c]\n----\nsome code\n----\nAfter.",
        "Before.\n<pre>some code\nmore code\n</pre>\nAfter.",
        "Before <code>some code</code> {{ some code }} {% more code %} after.",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_other_markups_code_holds_no_words(text, line_end):
    found = sentences(as_prose(text.replace("\n", line_end), "text"))
    assert [t.form for s in found for t in s if t.kind == "word"] == ["before", "after"]


def test_indented_prose_is_prose():
    assert forms(as_prose("He wrote:\n\n    All is well here.\n\nGood.")).count("all is well") == 1


def test_decomposed_accents_fold_to_the_same_word():
    assert forms(unicodedata.normalize("NFD", "Déjà vu")) == "déjà vu"


def test_offsets_count_characters():
    text = "🙂🙂 Ça va"
    assert [text[t.start : t.end] for t in next(sentences(text))] == ["Ça", "va"]


def test_whitespace_takes_tokens_as_they_stand():
    assert forms("<s> The cat, sat </s>\n\n a\xa0b <unk>", "whitespace") == (
        "The cat, sat | a\xa0b <unk>"
    )


def test_characters():
    assert forms(" Ab  c\nd", "characters") == "a b ▁ c | d"


WORDS = (
    "the Cat I don't e.g. Mr. etc. 42 a_b x.y é ’ <s> <unk> <UNK> ʼ ´ \ufffc <num> https://a.b/c 🙂"
)
FRAGMENTS = [
    *WORDS.split(),
    *".,!?\"'()-*_`#>|/\\\t\x0b\x00\x1e\xa0\u2028",
    *[" "] * 12,
    *["\n", "\n\n", "```", "~~~", "    ", "- ", "..."],
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=60).map("".join)


@given(texts | st.text())
def test_tokens_lie_in_order_inside_the_text(text):
    assert len(with_breaks(text)) == len(text)
    edges = [edge for s in sentences(text) for token in s for edge in (token.start, token.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


@given(texts, st.sampled_from(TOKENIZERS))
def test_training_reads_the_same_tokens_as_the_editor(text, tokenize):
    encoded = stream.encode(text + "\n", tokenize)
    prose = as_prose(text + "\n", "text") if tokenize == "prose" else text
    one_by_one = [
        w for s in sentences(prose, tokenize) for w in ("<s>", *(t.form for t in s), "</s>")
    ]
    assert [encoded.forms[i] for i in encoded.ids] == one_by_one


def test_an_endless_word_is_one_token():
    assert forms("a" * 200_000) == "<code>"


@pytest.mark.parametrize("apostrophe", "'’ʼ´‘′")
def test_every_apostrophe_is_the_same(apostrophe):
    assert forms("We won't feed the cats' dog".replace("'", apostrophe)) == (
        "we won't feed the cats dog"
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_unpunctuated_ragged_lines_are_a_sentence_each(line_end):
    lines = ["turn the lights off", "what is the weather like in the hills today", "play a song"]
    lines += ["set a timer for ten minutes"]
    encoded = stream.encode(line_end.join(lines) + line_end)
    assert " ".join(encoded.forms[i] for i in encoded.ids) == " ".join(
        f"<s> {line} </s>" for line in lines
    )


@pytest.mark.parametrize("width", range(30, 80, 7))
def test_unpunctuated_wrapped_lines_run_on(width):
    words = PARAGRAPH.lower().replace(".", "").replace(",", "")
    assert forms(textwrap.fill(words, width)) == words


def test_sentence_markers_part_sentences():
    assert (
        forms("<s> Rain fell </s>\n<s> It stopped </s><s>So</s>") == "rain fell | it stopped | so"
    )


@pytest.mark.parametrize("tokenize", ["prose", "whitespace"])
def test_unknown_in_capitals(tokenize):
    assert forms("an <UNK> day", tokenize) == "an <unk> day"


def test_cased_characters():
    assert forms("Ab c", "cased-characters") == "A b ▁ c"


@pytest.mark.parametrize("mark", ["", *",.;:!?"])
def test_usual_chunks_are_read_as_the_rules_would(mark):
    for (
        word
    ) in "a I J Dr etc www mailto unk cat Cat CAT iPhone myOwnName don't I’m c'd \ufffc".split():  # noqa: SIM905
        assert read_chunk(word + mark) == read_by_the_rules(word + mark)
