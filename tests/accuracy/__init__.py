"""How well Foretype predicts, spells and generates, on any text. `make accuracy` runs it."""
