"""From text to sentences of tokens.

`layout` blanks out code and marks the line ends that end a sentence. What is left is cut at spaces
into chunks, and `chunks` says what each chunk holds and whether a sentence ends after it. Two
drivers apply those same rules: `tokens` keeps offsets, and `stream` numbers a whole corpus at once.
"""
