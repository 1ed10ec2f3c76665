"""Fetching the source packages by name, and unpacking each into a folder of its own."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory


class Packages:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def debian(self, name: str) -> Path:
        def fetch(target: Path) -> None:
            _run("apt-get", "download", name, cwd=target.parent)
            _run("dpkg-deb", "--extract", next(target.parent.glob("*.deb")), target)

        return self._once(name, fetch)

    def pypi(self, name: str, version: str) -> Path:
        install = (sys.executable, "-m", "pip", "install", "--no-deps", f"{name}=={version}")
        return self._once(name, lambda target: _run(*install, "--target", target))

    def npm(self, name: str, version: str) -> Path:
        def fetch(target: Path) -> None:
            _run("npm", "pack", f"{name}@{version}", cwd=target.parent)
            _run("tar", "-xf", next(target.parent.glob("*.tgz")), cwd=target.parent)
            (target.parent / "package").rename(target)

        return self._once(name.rpartition("/")[2], fetch)

    def term_lists(self) -> list[Path]:
        versions = {"software-terms": "5.4.11", "data-science": "2.0.17", "fullstack": "3.2.9"}
        return [self.npm(f"@cspell/dict-{name}", version) for name, version in versions.items()]

    def chat(self) -> Path:
        return self.pypi("chitchat-dataset", "0.9.0")

    def sphinx(self) -> Path:
        return self.pypi("pocketsphinx", "5.1.1")

    def nltk(self) -> Path:
        create = ("micromamba", "create", "--yes", "--no-deps", "-c", "conda-forge", "nltk_data")
        folder = self._once("nltk_data", lambda target: _run(*create, "--prefix", target))
        return folder / "lib/nltk_data/corpora"

    def _once(self, name: str, fetch: Callable[[Path], None]) -> Path:
        if not (self.folder / name).exists():
            with TemporaryDirectory(dir=self.folder) as scratch:
                fetch(Path(scratch, name))
                Path(scratch, name).rename(self.folder / name)
        return self.folder / name


def _run(*command: str | Path, cwd: Path | None = None) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdout=sys.stderr)
