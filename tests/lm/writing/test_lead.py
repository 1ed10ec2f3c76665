from hypothesis import given
from hypothesis import strategies as st

from lm.writing.prediction.lead import TextSoFar

PIECES = ["It ", "rains, ", "so. ", "ver", "y ", "`", "a` ", "**", "[b](c) ", "\n\n", "```\n", "# "]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from([None, "markdown", "rst"]))
def test_typing_on_gives_what_a_fresh_reading_would(pieces, kind):
    typist, text = TextSoFar(), ""
    for piece in pieces:
        text += piece
        assert typist.place(text, kind) == TextSoFar().place(text, kind)
