"""The two screens that are written on: the whole editor, and the one-line prompt."""
