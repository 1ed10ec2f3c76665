"""From text to the tables of a model, and from those to smaller ones, and to files."""
