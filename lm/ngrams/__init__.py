"""From text to the arrays of a model, and from those to smaller ones."""
