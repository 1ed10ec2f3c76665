"""The language server: a face of `tui.workspace` for other people's editors."""
