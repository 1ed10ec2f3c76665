"""Where the user's settings and data live. Asking creates nothing."""

import os
from pathlib import Path


def config_dir() -> Path:
    """The folder for what a person may edit: settings, word lists, the chosen mix."""
    return _folder("user_config_path")


def data_dir() -> Path:
    """The folder for what Foretype makes: corpora, learned text, drafts."""
    return _folder("user_data_path")


def make_private(folder: Path) -> Path:
    """Create `folder` if need be, for its owner alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _folder(kind: str) -> Path:
    if home := os.environ.get("FORETYPE_HOME"):
        return Path(home).expanduser()
    import platformdirs

    folder: Path = getattr(platformdirs.PlatformDirs("foretype", appauthor=False), kind)
    return folder
