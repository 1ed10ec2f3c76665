"""Writing to the end of a sentence."""
