"""What is known of a language beyond any one corpus."""


class Language:
    """A lexicon, an error model and word classes."""
