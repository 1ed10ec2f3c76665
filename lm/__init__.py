"""The mathematics: tokens, counts, estimators, mixtures, prediction, spelling, generation."""
