"""One open document with its checking and suggesting, for any front end."""
