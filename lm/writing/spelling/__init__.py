"""Spelling as a noisy channel: what was meant is what maximises P(sentence) * P(typed | meant).

`dictionary` finds words that look or sound alike, `channel` says how likely each slip is,
`readings` turns those into the things a token might mean, `context` scores them in their sentence,
and `checker` decides.
"""
