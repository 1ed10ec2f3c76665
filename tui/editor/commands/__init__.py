"""What each action in `tui.settings.actions` does: one method for each, by the same name."""
