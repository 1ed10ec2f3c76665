"""The terminal itself: getting hold of it, reading it and leaving it."""
