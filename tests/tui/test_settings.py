import json
import re
import tomllib
from pathlib import Path

import pytest

from lm import ForetypeError
from tui.settings import Generation, Settings, load_settings, save_setting, settings_path
from tui.settings.actions import ACTIONS, Keymap

DOCS = Path(__file__).parents[2] / "docs"


def write(text, encoding="utf-8"):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(text.encode(encoding))


def test_with_no_file_the_defaults_hold_and_nothing_is_created(home):
    assert load_settings() == Settings()
    assert not home.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_are_read_however_the_file_was_saved(encoding):
    lines = ["suggestions = 3", "[mix]", "austen = 2", "[keys]", 'save = "Shift+Ctrl+W"']
    write("\r\n".join([*lines, "[generation]", "top_k = 5", ""]), encoding)
    assert load_settings() == Settings(
        suggestions=3,
        mix={"austen": 2.0},
        keys={"save": ["ctrl+shift+w"]},
        generation=Generation(top_k=5),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sugestions = 3", "sugestions is not a setting; did you mean suggestions?"),
        ("suggestions = 30", "suggestions must be a whole number from 0 to 9"),
        ("suggestions = true", "suggestions must be a whole number"),
        ('ghost_text = "no"', "ghost_text must be true or false"),
        ('mix = "austen"', "mix must be a table"),
        ("[mix]\nausten = nan", "mix.austen must be a weight"),
        ('[keys]\nsafe = "f2"', "keys.safe is not a setting; did you mean save?"),
        ('[keys]\nsave = "s"', "keys.save must be a key"),
        ('[keys]\nsave = "f2"\nquit = "F2"', "keys.quit has the same key as keys.save"),
        ("[generation]\ntop_p = 2", "generation.top_p must be a number"),
        ('wrap = ["letters"]', "wrap is wrong: no kind of document is called 'letters'"),
        ("wrap = 72", "wrap must be true, false or a list"),
        ('[abbreviations]\n"a b" = "c"', 'abbreviations."a b" must be one word'),
        ("version = 2", "version is that of a newer Foretype"),
        ("suggestions =", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_by_its_key(text, message):
    write(text)
    with pytest.raises(ForetypeError, match=rf"settings\.toml.*{re.escape(message)}"):
        load_settings()


def test_saving_a_setting_keeps_the_rest_of_the_file():
    write("# mine\nsuggestions = 3\n[keys]\nsave = 'f2'  # handy\n")
    save_setting("theme", "nord")
    settings = load_settings()
    assert (settings.theme, settings.suggestions) == ("nord", 3)
    assert "# mine" in settings_path().read_text() and "# handy" in settings_path().read_text()


def test_a_chosen_key_is_taken_from_the_action_that_had_it():
    keymap = Keymap({"generate": ["ctrl+s"]})
    assert (keymap.action("ctrl+s"), keymap.action("ctrl+g")) == ("generate", None)
    assert keymap.labels("save") == []


def test_a_key_that_the_terminal_keeps_is_named_last():
    keymap = Keymap({}, kept=("f10", "ctrl+q"))
    assert (keymap.label("save_as"), keymap.label("quit")) == ("Alt+S", "Alt+X")
    assert Keymap({}, kept=("alt+",)).label("accept_2") == "F2"


def test_every_default_key_could_be_written_in_the_file_and_is_used_once():
    lines = [f"{name} = {json.dumps(action.keys.split())}" for name, action in ACTIONS.items()]
    write("\n".join(["[keys]", *lines]))
    assert load_settings().keys.keys() == ACTIONS.keys()


def test_the_manual_shows_a_valid_file_and_names_every_action():
    manual = (DOCS / "settings.md").read_text("utf-8")
    example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    write(example)
    assert load_settings().mix == tomllib.loads(example)["mix"]
    assert [name for name in ACTIONS if f"`{name}`" not in manual] == []
