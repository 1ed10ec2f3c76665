"""The parts of the main screen. Each turns the workspace into rows of styled text."""
