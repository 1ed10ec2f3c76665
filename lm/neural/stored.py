"""A converted transformer on disk: two graphs, their weights, a tokenizer and a manifest."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import xxhash

from lm.base.errors import ModelFileError

VERSION = 1
MANIFEST = "manifest.json"
BODY = "body.onnx"  # tokens to states
HEAD = "head.onnx"  # states to log-probabilities
WEIGHTS = "weights.bin"
TOKENIZER = "tokenizer.json"
FILES = (BODY, HEAD, WEIGHTS, TOKENIZER)


class DamagedError(ModelFileError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: missing or damaged")


@dataclass(frozen=True)
class Dimensions:
    layers: int
    width: int
    heads: int
    key_heads: int
    head_size: int
    positions: int


@dataclass(frozen=True)
class Manifest:
    name: str
    revision: str
    parameters: int
    start: int  # the token that opens a text
    dimensions: Dimensions

    def write(self, folder: Path) -> None:
        """Seal `folder`, whose other files are complete."""
        fields = {"version": VERSION, **asdict(self), "checksum": self._checksum(folder)}
        (folder / MANIFEST).write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path, *, verify: bool = False) -> "Manifest":
        path = folder / MANIFEST
        try:
            fields = json.loads(path.read_bytes())
            version = fields.pop("version")
            if version <= VERSION:
                checksum = fields.pop("checksum")
                manifest = cls(**fields | {"dimensions": Dimensions(**fields["dimensions"])})
                if verify and checksum != manifest._checksum(folder):
                    raise DamagedError(folder)
                return manifest
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise DamagedError(folder) from None
        raise ModelFileError(
            f"{path}: written by a newer Foretype (format {version}, and this one reads up to "
            f"{VERSION}); upgrade to use it"
        )

    def _checksum(self, folder: Path) -> str:
        """Damaged weights would still run, and give nonsense."""
        digest = xxhash.xxh3_64(json.dumps(asdict(self)).encode())
        for name in FILES:
            with (folder / name).open("rb") as file:
                while block := file.read(1 << 20):
                    digest.update(block)
        return digest.hexdigest()
