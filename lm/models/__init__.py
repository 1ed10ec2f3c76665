"""The model and the mixture that users hold."""
