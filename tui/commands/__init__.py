"""What each action in `tui.actions` does: one method for each, by the same name."""
