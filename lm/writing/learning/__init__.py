"""What may be kept of the writer's text, and so be suggested later.

`announcers` finds the names of secrets, `outline` the lists and sections that they head, and
`secrets` decides what goes. The `sieve` then leaves out mistakes and strange words too.
"""

from lm.writing.learning.announcers import is_secret_file
from lm.writing.learning.sieve import Sieve, without_words

__all__ = ["Sieve", "is_secret_file", "without_words"]
