import codecs
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.storage import decoding
from corpora.storage.decoding import decode, decode_stream
from lm import ForetypeError

MARKED = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
]
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))


@pytest.mark.parametrize("text", ["é", "£5", "€", "don’t", "“Hi” — ½", "ÉÉÉ ààà", "Où ça ?\r\n"])
@pytest.mark.parametrize(("bom", "encoding"), [*MARKED, (b"", "cp1252")])
def test_short_texts_are_read_right(text, bom, encoding):
    assert decode(bom + text.encode(encoding), name="note")[:3] == (text, encoding, bom)


@given(texts, st.sampled_from(MARKED))
def test_any_text_comes_back(text, marked):
    bom, encoding = marked
    assert decode(bom + text.encode(encoding), name="note").text == text


@given(st.sampled_from(MARKED), st.binary())
def test_whatever_is_accepted_encodes_to_the_same_bytes(marked, data):
    data = marked[0] + data
    try:
        decoded = decode(data, name="note")
    except ForetypeError as error:
        assert "note" in str(error)
    else:
        assert decoded.encode(decoded.text) == data


@pytest.mark.parametrize("data", [b"\xff\xd8\xff\xe0\0\x10JFIF\0", b"a\0b", b"\x81\x8d\x90"])
def test_binary_data_is_refused_by_name(data):
    with pytest.raises(ForetypeError, match=r"photo\.jpg: a binary file"):
        decode(data, name="photo.jpg")


@pytest.mark.parametrize(("bom", "encoding"), [*MARKED, (b"", "cp1252")])
def test_a_stream_is_never_cut_inside_a_character(monkeypatch, bom, encoding):
    monkeypatch.setattr(decoding, "BLOCK", 8)
    text = "plain at first, then café – " + ("" if encoding == "cp1252" else "a🙂🙂é日本語🙂" * 5)
    file = io.BufferedReader(io.BytesIO(bom + text.encode(encoding)))
    assert "".join(decode_stream(file, "note")) == text
