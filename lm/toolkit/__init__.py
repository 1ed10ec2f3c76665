"""What a model is put to, besides suggesting and spelling: one file for each use."""
