"""Our own two themes. Textual's are offered beside them."""

from textual.theme import Theme

COLOURLESS = "ansi-dark"
THEMES = [
    Theme(
        name="foretype-dark",
        primary="#7aa2f7",
        secondary="#7dcfc0",
        accent="#f0b866",
        warning="#e5c07b",
        error="#f7768e",
        success="#9ece6a",
        foreground="#d8dcea",
        background="#15171f",
        surface="#1c1f2b",
        panel="#262a3a",
    ),
    Theme(
        name="foretype-light",
        primary="#2f5fc4",
        secondary="#147d70",
        accent="#a8560a",
        warning="#946200",
        error="#c42847",
        success="#3d7a1f",
        foreground="#23262f",
        background="#fbf9f4",
        surface="#f1eee5",
        panel="#e5e1d5",
        dark=False,
    ),
]
