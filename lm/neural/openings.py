"""On an empty page a transformer can't tell what it is reading, so a few lines go first."""

_MESSAGES = (
    "Messages:\n\nI tried this yesterday, but it didn't work. Any ideas?\n\n"
    "Thanks for the update. I am out of the office today, but I will call you when I get back.\n\n"
    "Can you send me the latest numbers before the meeting?\n\n"
)
_MANUAL = (
    "Overview\n\nThis page explains how the project works and how to use it. If something is "
    "not clear, please let us know.\n\n"
)
_COMMITS = (
    "Git commit messages:\n\nFix a crash when the config file is missing\n\n"
    "The loader assumed that it always exists. Use the defaults instead, and add a test.\n\n"
)
_PAPER = "Introduction\n\nIn this section we describe the problem and review what is known.\n\n"
_COMMENTS = (
    "Comments from the source code:\n\n"
    "Return the value for the given key, or the default if there is none.\n\n"
)
_BY_KIND = {
    **dict.fromkeys(("text", "mail", "data"), _MESSAGES),
    **dict.fromkeys(("markdown", "rst", "html", "org", "asciidoc"), _MANUAL),
    **dict.fromkeys(("latex", "typst"), _PAPER),
    "commit": _COMMITS,
}


def opening(kind: str | None) -> str:
    """The lines that go before a text of this kind. Any other kind is a programming language."""
    return _BY_KIND.get(kind or "text", _COMMENTS)
