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


@pytest.mark.parametrize("text", ["é", "£5", "€", "don’t", "“Hi” — it costs £5.\r\n"])
@pytest.mark.parametrize(("bom", "encoding"), [*MARKED, (b"", "cp1252")])
def test_short_texts_are_read_right(text, bom, encoding):
    decoded = decode(bom + text.encode(encoding))
    assert (decoded.text, decoded.bom) == (text, bom)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Совы охотятся ночью, а днём спят. Owls hunt."),
        ("koi8-r", "Совы охотятся ночью, а днем спят."),
        ("iso8859-2", "Sowy polują nocą, a w dzień śpią wśród gałęzi."),
        ("mac-roman", "We didn’t go to the café — it was shut."),
        ("cp932", "ふくろうは夜に狩りをします。"),
        ("utf-16-le", "Owls hunt at night."),
    ],
)
@pytest.mark.parametrize("lines_before", [0, 3000])
def test_other_encodings_are_told_apart(encoding, text, lines_before):
    text = "Owls hunt mice.\n" * lines_before + text
    assert decode(text.encode(encoding)).text == text


def test_ascii_is_utf8_whatever_controls_it_holds():
    assert decode(b"\x1b[31mred\x1b[0m\x0c")[:2] == ("\x1b[31mred\x1b[0m\x0c", "utf-8")


def test_a_page_declares_its_charset_unless_it_was_saved_again_as_utf8():
    page = '<html><meta charset="ISO-8859-7"><p>ά'
    assert decode(page.encode("iso8859-7")).text == decode(page.encode()).text == page
    assert decode(page[:-1].encode()).encode("ά") == b"\xdc"


def test_a_given_encoding_overrules_the_guess_but_not_a_byte_order_mark():
    assert decode(b"caf\xe9", "latin-5").text == "café"
    assert decode(b"caf\xe9", "windows-1251").text == "cafй"
    assert decode("café".encode("utf-16"), "cp1251").text == "café"
    for name in ("klingon", "base64"):
        with pytest.raises(ForetypeError, match="is not an encoding"):
            decode(b"a", name)


@pytest.mark.parametrize(("data", "line"), [(b"%s\r\n\xa39", 2), (b"\xa39\n%s", 1)])
def test_a_stray_byte_in_utf8_is_named_by_its_line(data, line):
    data %= "Zoë’s café".encode()
    message = f"menu.txt:{line}: the byte 0xA3 is not valid in utf-8"
    with pytest.raises(ForetypeError, match=message):
        decode(data, name="menu.txt")
    warnings = []
    text = "".join(decode_stream(io.BytesIO(data), "menu.txt", warn=warnings.append))
    assert (sorted(text.splitlines()), warnings) == (["Zoë’s café", "\ufffd9"], [message])


def test_a_file_that_would_not_come_back_the_same_is_read_but_not_written():
    data = b"\x87\x90 owls"  # Windows has two codes for this sign, and writes the other
    decoded = decode(data, "cp932")
    assert (decoded.text, decoded.data) == ("≒ owls", data)
    with pytest.raises(ForetypeError, match="would change bytes"):
        decoded.encode("≒ bees")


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
        assert decoded.data == data
        assert not decoded.exact or decoded.encode(decoded.text) == data


@pytest.mark.parametrize("data", [b"\xff\xd8\xff\xe0\0\x10JFIF\0", b"a\0b"])
def test_binary_data_is_refused_by_name(data):
    with pytest.raises(ForetypeError, match=r"photo\.jpg: a binary file"):
        decode(data, name="photo.jpg")


@pytest.mark.parametrize(("bom", "encoding"), MARKED)
def test_a_stream_is_never_cut_inside_a_character(monkeypatch, bom, encoding):
    monkeypatch.setattr(decoding, "BLOCK", 8)
    text = "plain at first, then café – " + "a🙂🙂é日本語🙂" * 5
    assert "".join(decode_stream(io.BytesIO(bom + text.encode(encoding)), "note")) == text


def test_a_stream_is_judged_once(monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK", 64)
    text = "Owls hunt.\n" * 12 + "Совы охотятся ночью, а днём спят.\n" + "Owls hunt.\n" * 12 + "я"
    assert "".join(decode_stream(io.BytesIO(text.encode("cp1251")), "note")) == text
