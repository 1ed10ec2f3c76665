"""The text being written and its file. Nothing here draws or predicts."""
