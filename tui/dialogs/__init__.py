"""The dialogs. Each is imported when it is first opened, so that the editor starts quickly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tui.dialogs.alternatives import Alternatives as Alternatives
    from tui.dialogs.find import FindBar as FindBar
    from tui.dialogs.generation import GenerationSettings as GenerationSettings
    from tui.dialogs.help import Help as Help
    from tui.dialogs.mixer import Mixer as Mixer
    from tui.dialogs.paths import PathPicker as PathPicker
    from tui.dialogs.picker import Picker as Picker
    from tui.dialogs.question import Option as Option
    from tui.dialogs.question import Question as Question
    from tui.dialogs.question import TextQuestion as TextQuestion
    from tui.dialogs.words import Words as Words
else:
    _MODULE_OF = {
        "Alternatives": "alternatives",
        "FindBar": "find",
        "GenerationSettings": "generation",
        "Help": "help",
        "Mixer": "mixer",
        "Option": "question",
        "PathPicker": "paths",
        "Picker": "picker",
        "Question": "question",
        "TextQuestion": "question",
        "Words": "words",
    }

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
