"""The terminal's bytes, however they are cut up on the way."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from tui.editor.terminal.input import InputParser
from tui.editor.terminal.keys import kept_keys
from tui.settings.actions import Keymap

START, END = b"\x1b[200~", b"\x1b[201~"


def read(*pieces, silence=60):
    parser = InputParser({"alt+j", "alt+2", "alt+semicolon"}.__contains__)
    messages = [message for piece in pieces for message in parser.feed(piece)]
    messages += parser.after_silence(silence)
    return [m.key if isinstance(m, events.Key) else ("paste", m.text) for m in messages]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"a\x1b[D\x1bOP\x1b[1;5C", ["a", "left", "f1", "ctrl+right"]),
        (b"\x1bj\x1b2\x1b;x", ["alt+j", "alt+2", "alt+semicolon", "x"]),
        (b"\x1bup", ["escape", "u", "p"]),
        (b"\x1bu", ["alt+u"]),
        (b"\x1b\x1b[A\x1b", ["escape", "up", "escape"]),
        (b"\x1b[999zab", ["a", "b"]),
        (b"\x1b[97;;97u\x1b[106;3u", ["a", "alt+j"]),
        (b"\xffa", ["replacement_character", "a"]),
        (START + b"cut short", [("paste", "cut short")]),
        (START + b"a" + END + b"\x11" + END + b"b", [("paste", "a\x1b[201~\x11"), "b"]),
        (START + b"a" + END + START + b"b" + END, [("paste", "a"), ("paste", "b")]),
    ],
)
def test_bytes_become_keys(data, keys):
    assert read(data) == keys


def test_a_paste_that_stalls_is_still_a_paste():
    assert read(START + b"one", silence=1) == []


@given(st.lists(st.sampled_from(["\x1b", "[", "20", "0~", "é", "\t", "\r", "m"])), st.data())
def test_a_paste_is_whole_wherever_it_is_cut(parts, data):
    text = "".join(parts)
    stream = b"a" + START + text.encode() + END + b"\x1b[D"
    cut = data.draw(st.integers(0, len(stream)))
    assert read(stream[:cut], stream[cut:]) == ["a", ("paste", text), "left"]


@pytest.mark.parametrize("sign", ["TERM_PROGRAM=vscode", "VTE_VERSION=7600", "TMUX=on"])
def test_an_action_is_named_by_a_key_that_the_terminal_passes_on(monkeypatch, sign):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv(*sign.split("="))
    kept = kept_keys()
    keymap = Keymap({}, kept)
    assert kept and all(keymap.label(keymap.action(key)).lower() not in kept for key in kept)
