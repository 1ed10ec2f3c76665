"""In these texts every secret is, or begins with, "quince", and each "Owls" is ordinary prose."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.writing.learning import is_secret_file
from lm.writing.learning.secrets import SecretCutter, secret_spans

BEFORE, AFTER = "Owls hunt mice at night.\n\n", "\n\nOwls sleep through most of the day.\n"
SECRETS = [
    "mail_password: Quince",
    "smtpPassword = quince",
    'export STRIPE_SECRET="quince jelly"',
    "PGPASSWORD=quince",
    "VAULT=quince",
    '"apiKey": "quince jelly",',
    "deploy_token: quince",
    "**Password**: quince",
    "`ftp_pass`: Quince",
    "pw - quince",
    "Wifi: Quince",
    "wifi pass quince",
    "deploy --token quince",
    "Authorization: Bearer quince",
    "Here is the login for the portal: ann, Quince",
    "The token for the new cluster in the Paris office is Quince.",
    "The router password's Quince",
    "The router password’s quince.",
    "The access token for staging is Quince",
    "The key for the staging box is quince.",
    "The secret is quince jelly.",
    "The door code is quince.",
    'The code is "quince".',
    "Her PIN is quince.",
    "Quince is the password.",
    "I changed my password to quince.",
    "I changed my password. It is now quince jelly on toast.",
    "Log in with the password quince and wait.",
    "What was the wifi password?\nQuince",
    "We talked for a while, and she told me that the password is\nquince jelly, all one word.",
    "Passwords:\nquince\nquince jelly\nquince jam",
    "Passwords:\n\n- bank: quince\n- mail: quince\n\n- shop is quince",
    "Passwords:\n\nquince\n\nquince pie and cream\n\nBank is Quince.",
    "Passwords:\nI love quince jelly.\nMy quince tree is tall.",
    "PASSWORDS\nquince\nquince",
    "Wifi passwords\n\nhome quince\nwork quince",
    "Passwords (old):\n* quince\n* quince",
    "Recovery phrase:\n1. quince\n2. quince\n3. quince",
    "Seed phrase: quince quince quince\nquince quince quince",
    "Backup codes\n\n    quince\n    quince",
    "Logins:\nquince\nquince",
    "Here are the passwords that you asked for.\n\n- quince for the bank\n- quince for mail",
    "Password:\n```\nquince\n```",
    "| Site | Password |\n| --- | --- |\n| bank | quince |\n| mail | quince |",
    "site,user,password\nbank,ann,quince\nmail,ann,quince",
]
SECTIONS = {
    "markdown": "## Passwords\n\nIt wants quince.\n\n### Mail\n\n```\n# x\n```\nquince\n\n## Owls",
    "rst": "API keys\n========\n\nThe bank wants quince.\n\nMail\n~~~~\n\nquince\n\nOwls\n====",
    "org": "* Secrets\nThe bank wants quince.\n** Mail\nquince\n* Owls",
    "asciidoc": "== Recovery codes\n\nThe bank wants quince.\n\n=== Mail\n\nquince\n\n== Owls",
    "latex": "\\section{Passwords}\nIt wants quince.\n\\subsection{Mail}\nquince\n\\section{Owls}",
    "html": "<h2>My <b>passwords</b></h2><p>The bank wants quince.<h3>Mail</h3>quince<h2>Owls</h2>",
}
ORDINARY = [
    "Turn the key slowly, and pin the note to the door.",
    "The key is to keep the oven hot.",
    "The key to good bread is patience.",
    "The secret of her success was that she never stopped.",
    "The code is clean. The token was expired.",
    "Key points:\n- hunt at night\n- sleep by day",
    "We crossed the pass, passed the keys round and kept a seed each.",
    "I forgot my password again. The bank was no help at all.",
    "A password manager helps with this.",
    "## Key bindings\n\nPress the space bar.",
    "Run the following code:\n\nIt prints a short table.",
    "Server code:\nIt waits for a line and never gets one.",
    "What is the dress code for guests at Tom's Diner?",
    "The key was small and rusty, and his secret was safe.",
    "I lost my keys: they fell in the river.",
    "Seeds:\n- tomato\n- basil",
    "Her credentials impressed the whole committee.",
    "The monkey: a study of the turkey.",
    "So x = y, and the keyboard is Swedish.",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("secret", SECRETS)
def test_an_announced_secret_goes_and_its_neighbours_stay(secret, line_end):
    kept = SecretCutter().cut((BEFORE + secret + AFTER).replace("\n", line_end))
    assert "quince" not in kept.lower()
    assert kept.count("Owls") == 2


@pytest.mark.parametrize("kind", SECTIONS)
def test_all_under_a_heading_goes_up_to_the_next_of_its_rank(kind):
    kept = SecretCutter().cut(BEFORE + SECTIONS[kind] + AFTER, kind)
    assert "quince" not in kept
    assert kept.count("Owls") == 3


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_prose_stays(text):
    assert secret_spans(BEFORE + text + AFTER) == []


@pytest.mark.parametrize("title", ["Password policy", "Resetting passwords"])
def test_a_section_about_passwords_keeps_its_prose(title):
    assert SecretCutter().cut(f"## {title}{AFTER}").endswith(AFTER)


def test_only_its_sentence_goes_from_a_paragraph():
    text = "Owls hunt. The password is quince. Owls sleep through most of the day."
    assert SecretCutter().cut(text) == "Owls hunt. Owls sleep through most of the day."


def test_a_label_does_not_swallow_a_text_that_has_no_blank_lines():
    kept = SecretCutter().cut("Passwords:\nquince\n" + "Owls hunt mice at night.\n" * 5)
    assert (kept.count("Owls"), kept.count("quince")) == (5, 0)


def test_lines_are_counted_and_fences_stay():
    cutter = SecretCutter()
    assert cutter.cut("Passwords:\n\n```\nquince\nquince\n```\n") == "\n\n```\n\n\n```\n"
    assert cutter.lines == 3


def test_a_list_goes_on_in_later_pieces():
    pieces = [BEFORE + "Passwords:\n", *["- quince\n" * 300] * 4, AFTER]
    assert "".join(SecretCutter().cut_pieces(pieces)).split() == (BEFORE + AFTER).split()


@given(st.lists(st.sampled_from([*SECRETS, *ORDINARY, *SECTIONS.values(), "\n", " ", "="])))
def test_spans_are_in_order_and_apart(parts):
    text = "".join(parts)
    edges = [edge for span in secret_spans(text) for edge in span]
    assert edges == sorted(set(edges))
    assert all(0 <= edge <= len(text) for edge in edges)


def test_files_are_known_by_name():
    secret = ".env a/.env.local prod.env .netrc id_rsa Passwords.TXT bank-logins.md app.ini"
    ordinary = "notes.txt environment.md password-policy.md keys.md COMMIT_EDITMSG"
    assert list(filter(is_secret_file, f"{secret} {ordinary}".split())) == secret.split()
