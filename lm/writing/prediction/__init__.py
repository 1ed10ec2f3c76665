"""Suggesting words.

`history` reads the text before the cursor. `forecast` turns that into one distribution when a word
begins, from the corpora, the word classes and the `memory` of the writer's own words. `predictor`
narrows it with each letter.
"""
