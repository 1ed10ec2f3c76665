"""The one answer to which characters of a document are prose.

`kinds` names the kind of a document, and that kind's module in `syntaxes` cuts it into blocks and
marks up a `sheet` for each. `Prose` holds the blocks, and after an edit reads again only those that
changed. Nothing here imports numpy, or a parser before it is needed.
"""

from lm.text.markup.kinds import KINDS, check_kind, kind_of, kind_of_language
from lm.text.markup.passage import Passage
from lm.text.markup.prose import Prose, read
from lm.text.markup.sheet import Region
from lm.text.markup.training import as_prose

__all__ = [
    "KINDS",
    "Passage",
    "Prose",
    "Region",
    "as_prose",
    "check_kind",
    "kind_of",
    "kind_of_language",
    "read",
]
