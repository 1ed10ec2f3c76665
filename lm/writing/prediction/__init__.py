"""The parts that a `Predictor` suggests words with.

`history` reads the text before the cursor. `forecast` turns that into one distribution when a word
begins, from the corpora, the word classes and the `memory` of the writer's own words. `narrowing`
narrows it with each letter, and `foresight` is what the neural member adds.
"""
