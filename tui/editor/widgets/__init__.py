"""The parts of the main screen. Each turns the desk into rows of styled text."""
