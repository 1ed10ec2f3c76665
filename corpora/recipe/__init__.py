"""Builds `corpora/bundled/` from public packages. docs/corpora.md says how to run it."""
