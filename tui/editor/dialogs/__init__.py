"""The dialogs. Each is imported when it is first opened, so that the editor starts quickly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tui.editor.dialogs.alternatives import Alternatives as Alternatives
    from tui.editor.dialogs.drafts import draft_question as draft_question
    from tui.editor.dialogs.drafts import draft_title as draft_title
    from tui.editor.dialogs.find import FindBar as FindBar
    from tui.editor.dialogs.generation import GenerationSettings as GenerationSettings
    from tui.editor.dialogs.help import Help as Help
    from tui.editor.dialogs.mixer import Mixer as Mixer
    from tui.editor.dialogs.paths import PathPicker as PathPicker
    from tui.editor.dialogs.picker import Picker as Picker
    from tui.editor.dialogs.question import Question as Question
    from tui.editor.dialogs.question import Reply as Reply
    from tui.editor.dialogs.question import TextQuestion as TextQuestion
    from tui.editor.dialogs.question import apology as apology
    from tui.editor.dialogs.review import Review as Review
    from tui.editor.dialogs.words import WordLists as WordLists
else:
    _MODULE_OF = {
        "Alternatives": "alternatives",
        "FindBar": "find",
        "GenerationSettings": "generation",
        "Help": "help",
        "Mixer": "mixer",
        "Reply": "question",
        "PathPicker": "paths",
        "Picker": "picker",
        "Question": "question",
        "TextQuestion": "question",
        "Review": "review",
        "WordLists": "words",
        "apology": "question",
        "draft_question": "drafts",
        "draft_title": "drafts",
    }

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
