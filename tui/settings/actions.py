"""Everything that the editor can do. Keys, palette, help and settings all read this one table.

An action is carried out by the method of the same name in `tui.editor.commands`.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple


class Action(NamedTuple):
    name: str
    title: str
    keys: str = ""


GROUPS: dict[str, list[Action]] = {
    "Suggestions": [
        Action("accept", "Accept the highlighted suggestion, or indent", "tab"),
        Action("next_suggestion", "Highlight the next suggestion, or outdent", "shift+tab"),
        Action("accept_2", "Accept the second suggestion", "alt+j f2"),
        Action("accept_3", "Accept the third suggestion", "alt+k f3"),
        Action("accept_4", "Accept the fourth suggestion", "alt+l f4"),
        Action("accept_5", "Accept the fifth suggestion", "alt+; f5"),
        Action("accept_phrase", "Accept the whole phrase", "f6 ctrl+space"),
        Action("dismiss", "Hide the suggestions for now", "escape"),
        Action("generate", "Generate the rest of the sentence", "ctrl+g alt+e"),
        Action("generation_settings", "Generation settings", "f9"),
    ],
    "Spelling": [
        Action("fix_last", "Fix the last mistake; again, its next fix", "ctrl+b ctrl+/"),
        Action("alternatives", "Rank the alternatives for this word", "ctrl+l"),
        Action("next_issue", "Go to the next issue", "ctrl+n"),
        Action("previous_issue", "Go to the previous issue", "ctrl+r"),
        Action("review", "Review all the issues", "alt+r"),
    ],
    "Corpora and words": [
        Action("corpora", "Choose corpora and their weights", "ctrl+t"),
        Action("add_corpus", "Add a corpus of your own"),
        Action("cancel_training", "Cancel training"),
        Action("neural", "Get the neural model, or turn it on or off", "alt+n"),
        Action("inspector", "Show or hide the inspector", "f12 ctrl+]"),
        Action("words", "My words: list, add, block, export", "f7"),
        Action("learning", "Turn learning on or off", "f8"),
        Action("forget_suggestion", "Forget the highlighted suggestion", "shift+delete"),
        Action("block_suggestion", "Block the highlighted suggestion"),
    ],
    "Files": [
        Action("save", "Save", "ctrl+s"),
        Action("save_as", "Save as", "f10 alt+s ctrl+shift+s"),
        Action("open", "Open a file", "ctrl+o"),
        Action("new", "New page"),
        Action("drafts", "Drafts of unsaved text", "alt+o"),
        Action("quit", "Quit", "ctrl+q alt+x"),
    ],
    "Editing": [
        Action("undo", "Undo", "ctrl+z super+z"),
        Action("redo", "Redo", "ctrl+y ctrl+shift+z"),
        Action("find", "Find and replace", "ctrl+f alt+/"),
        Action("go_to_line", "Go to a line", "alt+g"),
        Action("reflow", "Refill the paragraph, or those selected", "alt+q"),
        Action("lines_up", "Move the line, or those selected, up", "alt+up"),
        Action("lines_down", "Move the line, or those selected, down", "alt+down"),
        Action("cut", "Cut", "ctrl+x super+x"),
        Action("copy", "Copy", "ctrl+c super+c"),
        Action("paste", "Paste", "ctrl+v"),
        Action("select_all", "Select all", "ctrl+a"),
        Action("new_line", "Start a new line", "enter shift+enter ctrl+j"),
        Action("type_tab", "Type a tab", "ctrl+\\"),
        Action("delete_left", "Delete to the left", "backspace shift+backspace"),
        Action("delete_right", "Delete to the right", "delete ctrl+d"),
        Action(
            "delete_word_left", "Delete the word to the left", "ctrl+w ctrl+backspace alt+backspace"
        ),
        Action("delete_word_right", "Delete the word to the right", "ctrl+delete alt+delete"),
        Action("delete_line_left", "Delete to the start of the line", "ctrl+u"),
        Action("delete_line_right", "Delete to the end of the line", "ctrl+k"),
    ],
    "Moving (with Shift, selecting)": [
        Action("left", "Move left", "left"),
        Action("right", "Move right, or take the ghost text", "right"),
        Action("up", "Move up", "up"),
        Action("down", "Move down", "down"),
        Action("word_left", "Move a word left", "ctrl+left alt+left alt+b"),
        Action(
            "word_right", "Move a word right, or take a ghost word", "ctrl+right alt+right alt+f"
        ),
        Action("row_start", "Move to the start of the row", "home"),
        Action("row_end", "Move to the end of the row", "end ctrl+e"),
        Action("page_up", "Move a page up", "pageup"),
        Action("page_down", "Move a page down", "pagedown"),
        Action("top", "Move to the top", "ctrl+home"),
        Action("bottom", "Move to the bottom", "ctrl+end"),
    ],
    "Foretype": [
        Action("help", "Help", "f1 alt+h"),
        Action("palette", "Command palette", "ctrl+p alt+p"),
        Action("theme", "Change the theme"),
    ],
}
ACTIONS = {action.name: action for group in GROUPS.values() for action in group}
MOTIONS = {action.name for action in GROUPS["Moving (with Shift, selecting)"]}

# What Textual calls the keys that people know by another name.
_TERMINAL_NAMES = {
    "ctrl+space": ("ctrl+space", "ctrl+@"),
    "ctrl+/": ("ctrl+slash", "ctrl+underscore"),
    "alt+/": ("alt+slash",),
    "alt+;": ("alt+semicolon",),
    "ctrl+]": ("ctrl+right_square_bracket",),
    "ctrl+\\": ("ctrl+backslash",),
}
_LABELS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class Keymap:
    """The default keys, with the user's own in their place.

    The keys that the terminal has `kept`, which may be modifiers such as "alt+", are named last.
    """

    def __init__(self, chosen: Mapping[str, list[str]], kept: Collection[str] = ()) -> None:
        self._kept = kept
        taken = {key for keys in chosen.values() for key in keys}
        self._keys = {
            name: chosen.get(name, [key for key in action.keys.split() if key not in taken])
            for name, action in ACTIONS.items()
        }
        self._actions = {
            alias: name
            for name, keys in self._keys.items()
            for key in keys
            for alias in _TERMINAL_NAMES.get(key, (key,))
        }

    def action(self, key: str) -> str | None:
        return self._actions.get(key)

    def is_bound(self, key: str) -> bool:
        return key in self._actions

    def labels(self, name: str) -> list[str]:
        """An action's keys as people write them, such as Ctrl+S."""
        keys = sorted(self._keys[name], key=self._is_kept)
        return [_LABELS.get(key, key.title()) for key in keys]

    def label(self, name: str) -> str:
        return next(iter(self.labels(name)), "")

    def _is_kept(self, key: str) -> bool:
        return key in self._kept or f"{key.partition('+')[0]}+" in self._kept
