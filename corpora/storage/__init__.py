"""Folders, format versions and decoding."""
