"""The real program, through a real pseudo-terminal."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tui.editor.manuscript.drafts import Draft, DraftFile, abandoned_drafts

pytest.importorskip("termios")
from tests.terminal import FORETYPE, Terminal

EDIT = f"{FORETYPE} -m letters"
SAVE, QUIT, DROP = "\x13", "\x11", "\x04"
LEAVES_THE_ALTERNATE_SCREEN = b"\x1b[?1049l"


@pytest.fixture
def run(library):
    terminals = []

    def start(command, shows="F1"):
        terminals.append(Terminal(command))
        terminals[-1].sees(shows)
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()


def test_one_burst_acts_in_order_through_dialogs_and_out(run, folder, home):
    terminal = run(f"exec {EDIT}")
    find = "\x06acd\tfirst\r\x03"
    paste = "\x1b[200~one\rtwo\x1b[201~"
    terminal.send(f"ab\x7fcd\rThank you very \t.\r{paste}{find}{SAVE}new.txt\rlate{QUIT}{DROP}")
    assert terminal.status() == 0
    assert (folder / "new.txt").read_text() == "first\nThank you very much.\none\ntwo"
    assert list(home.glob("drafts/*")) == []


@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "SIGINT", "SIGKILL", "closed", "crash"])
def test_unsaved_text_survives(run, folder, home, ending):
    crashing = EDIT.replace(
        "main()", "import tui.editor.commands.views as v; v.dialogs = 0; main()"
    )
    terminal = run(f"exec {crashing if ending == 'crash' else EDIT} note.txt")
    terminal.send("Never lost.")
    terminal.sees("Never lost.")
    if ending == "closed":
        terminal.hang_up()
    elif ending == "crash":
        terminal.send("\x10")
    else:
        if ending == "SIGKILL":
            terminal.until(
                lambda: any("lost." in p.read_text() for p in home.glob("drafts/*.json"))
            )
        terminal.process.send_signal(getattr(signal, ending))
    assert terminal.status() == 2 if ending == "crash" else terminal.status() != 0
    assert ending != "crash" or b"AttributeError" in terminal.output
    assert b"Never" not in b"".join(terminal.output.split(LEAVES_THE_ALTERNATE_SCREEN)[1:])
    assert ending in ("SIGKILL", "closed") or LEAVES_THE_ALTERNATE_SCREEN in terminal.output
    assert [stored.read().text for stored in abandoned_drafts()] == ["Never lost."]


def test_a_paste_is_text_and_every_character_is_kept(run, folder):
    pasted = f"a \x1b[1mbold\x1b[0m\x1b\t\x0c{QUIT} b"
    typed = "می\u200cروم 10\xa0kg co\xadop\u3000🧑\u200d🌾"
    terminal = run(f"exec {EDIT} note.txt")
    terminal.send(f"\x1b[200~{pasted}\x1b[201~{typed} \udcfcber{SAVE}{QUIT}")
    assert terminal.status() == 0
    assert (folder / "note.txt").read_text() == f"{pasted}{typed} \ufffdber"


def test_a_crash_of_the_input_thread_is_status_2(run):
    crashing = EDIT.replace(
        "main()", "import tui.editor.terminal.input as i; i.XTermParser.feed = 0; main()"
    )
    terminal = run(f"exec {crashing} note.txt")
    terminal.send("a")
    assert terminal.status() == 2


def test_a_files_draft_stays_out_of_a_pipe(run, folder):
    stored = DraftFile()
    stored.write(Draft(str(folder.resolve() / "diary.txt"), "Private.", 0))
    stored.release()
    terminal = run(f"{EDIT} > out.txt")
    terminal.send(f"\rDear Bo,\r\x1bo\rbye{QUIT}")
    assert (terminal.status(), (folder / "out.txt").read_text()) == (0, "\nDear Bo,\n\nbye")
    assert [stored.read().text for stored in abandoned_drafts()] == ["Private."]


def test_the_encoding_can_be_named(run, folder):
    (folder / "note.txt").write_bytes("мир".encode("cp866"))
    terminal = run(f"exec {EDIT} --encoding cp866 note.txt", shows="мир")
    terminal.send(f"наш {SAVE}{QUIT}")
    assert (terminal.status(), (folder / "note.txt").read_text("cp866")) == (0, "наш мир")


def test_an_empty_no_color_leaves_colour_on(run):
    terminal = run(f"NO_COLOR= exec {EDIT}")
    assert terminal.screen.buffer[0][1].bg != "default"


def test_a_commit_is_wrapped_fixed_and_listed_in_one_burst(run, folder):
    (folder / "COMMIT_EDITMSG").write_text("\n# A comment\n")
    terminal = run(f"exec {FORETYPE} COMMIT_EDITMSG", shows="A comment")
    body = "The server did not recieve the\x1f request, so the client waited for ever and then"
    terminal.send(f"Retry\r\r{body}\r\r- one\r\ttwo\r\r\rIt was becuase of that.{SAVE}\x1bx")
    assert terminal.status() == 0
    assert (folder / "COMMIT_EDITMSG").read_text() == (
        "Retry\n\nThe server did not receive the request, so the client waited for ever\nand then"
        "\n\n- one\n  - two\n\nIt was becuase of that.\n# A comment\n"
    )
    assert b"1 misspelling" in terminal.output.rpartition(LEAVES_THE_ALTERNATE_SCREEN)[2]


def test_plus_line_and_the_second_keys_where_the_terminal_keeps_the_first(run, folder):
    (folder / "note.txt").write_text("one\n\nthree\n")
    terminal = run(f"TERM_PROGRAM=vscode exec {EDIT} +2 note.txt", shows="Alt+X Quit")
    terminal.send("Thank you very \x1bj\x1bpsave\r\x1bx")
    assert terminal.status() == 0
    assert (folder / "note.txt").read_text() == "one\nThank you very kindly \nthree\n"


def test_a_closed_terminal_ends_it_though_its_parent_keeps_the_signal(run):
    terminal = run(f"trap : HUP; {EDIT} note.txt; exit $?")
    terminal.send("Never lost.")
    terminal.sees("Never lost.")
    terminal.hang_up()
    assert terminal.status() != 0
    assert [stored.read().text for stored in abandoned_drafts()] == ["Never lost."]


def test_enter_restores_a_draft_and_a_clean_exit_leaves_none(run, folder, home):
    stored = DraftFile()
    stored.write(Draft(str(folder.resolve() / "note.txt"), "Never lost.", 0))
    stored.release()
    terminal = run(f"exec {EDIT} note.txt", shows="Restore it")
    terminal.send(f"\r{SAVE}{QUIT}")
    assert terminal.status() == 0
    assert (folder / "note.txt").read_text() == "Never lost."
    assert list(home.glob("drafts/*")) == []


def test_git_commits_what_is_saved_and_aborts_otherwise(run, monkeypatch):
    monkeypatch.setenv("GIT_EDITOR", EDIT)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    commit = "git -c user.name=A -c user.email=a@example.org commit --allow-empty"
    terminal = run(f"git init -q && {commit}", shows="COMMIT_EDITMSG")
    terminal.send(f"Thank you very \t\r{SAVE}{QUIT}")
    assert terminal.status() == 0
    terminal = run(f"{commit} --amend", shows="COMMIT_EDITMSG")
    terminal.send(QUIT)
    assert terminal.status() != 0
    assert subprocess.check_output(["git", "log", "--format=%s"]) == b"Thank you very much\n"


@pytest.mark.skipif(not shutil.which("neomutt"), reason="neomutt is not installed")
def test_a_reply_is_written_under_neomutt(run, folder):
    (folder / "inbox").write_text(
        "From bo@example.org Mon Jan  5 09:00:00 2026\nFrom: bo@example.org\nSubject: plans\n\n"
        "Ask Quenneville.\nThen write.\n\n"
    )
    for name, script in {"send": "cat > outgoing", "edit": f'exec {EDIT} "$1"'}.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o700)
    (folder / "rc").write_text(
        "set folder=. spoolfile=inbox sendmail=./send editor=./edit record='' "
        "from=ann@example.org hostname=example.org fast_reply=yes include=yes"
    )
    terminal = run(f"HOME={folder} exec neomutt -n -F rc", shows="plans")
    terminal.send("r")
    terminal.sees("F1 Help")
    words = "It was very good. " * 4
    terminal.send(f"\x1bg2\r\x05\r\r{words}Thank Quen\t.{SAVE}{QUIT}")
    terminal.sees("Compose")
    terminal.send("y")
    terminal.sees("Mail sent")
    reply = f"{words.strip()}\nThank Quenneville."
    assert f"> Ask Quenneville.\n\n{reply}\n\n> Then write." in (folder / "outgoing").read_text()


@pytest.mark.parametrize(
    ("key", "line", "status"), [("\r", "Thank you very much\n", 0), ("\x03", "", 130)]
)
def test_prompt_prints_only_the_line(run, folder, key, line, status):
    terminal = run(f"{FORETYPE} prompt -m letters Thank > line.txt", shows="Cancel")
    terminal.send(f" you very \t{key}")
    assert (terminal.status(), (folder / "line.txt").read_text()) == (status, line)
    assert LEAVES_THE_ALTERNATE_SCREEN not in terminal.output


def test_piped_text_is_edited_and_piped_on(run, folder):
    terminal = run(rf"printf 'piped\r\n' | {EDIT} > out.txt", shows="piped")
    terminal.send(f"It was {QUIT}")
    assert (terminal.status(), (folder / "out.txt").read_bytes()) == (0, b"It was piped\r\n")


def test_no_color_sends_no_colour_and_still_shows_the_cursor(run):
    terminal = run(f"NO_COLOR=1 exec {EDIT}")
    terminal.send("Thank you very ")
    terminal.sees("Thank you very much")
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}
    cursor = terminal.screen.cursor
    assert terminal.screen.buffer[cursor.y][cursor.x].reverse


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("", "needs a terminal; predict"), (".", "a folder"), ("-m missing.ftm", "missing.ftm")],
)
def test_a_refusal_is_one_line_and_status_2(arguments, message):
    result = subprocess.run(f"{FORETYPE} {arguments}", shell=True, capture_output=True, input=b"")
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)
    assert message.encode() in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_an_idle_editor_sleeps(run):
    def wakes():
        tasks = Path(f"/proc/{terminal.process.pid}/task").glob("*/status")
        return sum(
            int(t.read_text().split("voluntary_ctxt_switches:")[1].split()[0]) for t in tasks
        )

    def is_asleep():
        before = wakes()
        terminal.rest(2)
        return wakes() - before <= 5  # one thread looks twice a second for a closed terminal

    terminal = run(f"exec {EDIT}")
    terminal.send("Thank you very ")
    terminal.sees("very much")
    terminal.until(is_asleep)
