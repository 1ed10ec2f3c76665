"""The running editor: the app, its screens, and how keys and time reach them."""
