import gzip
import shutil
from email.message import EmailMessage

import pytest

from corpora.readers import read_prose

HEADERS = "From: Eve <eve@example.org>\nTo: tom@example.org\nSubject: Owls\n"


@pytest.fixture
def words(tmp_path):
    def read(name, content=None):
        path, skipped = tmp_path / name, []
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        text = "".join(read_prose([path], skipped))
        assert skipped == []
        return " ".join(text.split())

    return read


@pytest.mark.parametrize("envelope", ["From ", "From - Tue Jan 06 09:00:00 2026", "From eve"])
@pytest.mark.parametrize("name", ["Sent", "sent.mbox.gz"])
def test_any_envelope_parts_messages_but_a_sentence_does_not(words, envelope, name):
    bodies = ["Owls hunt.\n\nFrom dusk they fly.", "Bees hum."]
    data = "".join(f"{envelope}\r\n{HEADERS}\n{body}\n\n" for body in bodies).encode()
    data = gzip.compress(data) if name.endswith(".gz") else data
    assert words(name, data) == "Owls hunt. From dusk they fly. Bees hum."


@pytest.mark.parametrize("packed", [False, True])
def test_a_maildir_gives_the_bodies_of_every_folder(words, tmp_path, packed):
    files = {
        ".Sent/cur/1700000001.M1.host.pl": f"{HEADERS}\nI sent this.\n\n> You wrote that.\n",
        "cur/1700000002.M2.host": f"Received: from a\n\tby b; today\n{HEADERS}\nI got this.\n",
        "new/1700000003.M3.host": "From: eve@example.org\n\nThis is new.\n",
        "dovecot-uidlist": "3 V1700000000 N4",
        ".cache/note": "Hidden.",
    }
    for name, content in files.items():
        (tmp_path / "Mail" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "Mail" / name).write_text(content)
    shutil.make_archive(tmp_path / "mail", "gztar", tmp_path, "Mail")
    assert words("mail.tar.gz" if packed else "Mail") == "I sent this. I got this. This is new."


def test_a_loose_mail_is_known_by_its_headers_and_a_list_is_not(words):
    assert words("saved", f"X-Note: a\n b\n{HEADERS}\nOwls hunt.") == "Owls hunt."
    assert words("trip", "From: Leeds\nTo: York\n\nGo.") == "From: Leeds To: York Go."


@pytest.mark.parametrize(
    ("delsp", "body"), [("yes", "Night \njars  \nsing."), ("no", "Nightjars \nsing.")]
)
def test_flowed_lines_are_joined(words, delsp, body):
    header = f"Content-Type: text/plain; format=flowed; delsp={delsp}\n\n"
    mail = f"{header}> Do they \n> sing?\n{body}\n From dusk.\n-- \nEve\n"
    assert words("a.eml", mail) == "Nightjars sing. From dusk."


def test_text_on_both_sides_of_a_picture_is_read(words):
    message = EmailMessage()
    message.set_content("Look at this owl.")
    message.add_attachment(b"\x89PNG", "image", "png", disposition="inline")
    message.add_attachment("Is it a tawny?", disposition="inline")
    assert words("a.eml", bytes(message)) == "Look at this owl. Is it a tawny?"


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("windows-874", "cp874", "นกฮูก"),
        ("iso-2022-jp", "iso2022_jp", "ふくろう"),
        ("ks_c_5601-1987", "cp949", "부엉이"),
        ("iso-8859-7", "iso8859_7", "ά"),
        ("iso-8859-1", "cp1252", "A naïve “résumé”"),
        ("iso-8859-1", "utf-8", "A naïve résumé"),
    ],
)
def test_a_mails_charset_is_used(words, charset, codec, text):
    header = f"Content-Type: text/plain; charset={charset}\n\n".encode()
    assert words("a.eml", header + text.encode(codec)) == text
