"""A versioned file of named arrays, memory-mapped, which holds data and never code.

    "FORETYPE" | version: uint32 | header length: uint32 | header checksum: uint64 | header | arrays

Numbers are little-endian and checksums are XXH3. The header is JSON: a description of the contents,
and the type, place, length and checksum of each array. An array is checked when it is first asked
for, so opening takes the same time whatever the size.
"""

import json
import mmap
import os
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64, xxh3_64_intdigest

from lm.base.arrays import Array, in_parallel
from lm.base.errors import ModelFileError
from lm.base.files import atomic_write
from lm.base.scratch import release
from lm.base.signatures import NATIVE_MAGIC

MAGIC = NATIVE_MAGIC
VERSION = 1
_PREFIX = struct.Struct("<8sIIQ")
_ALIGNMENT = 64
_TYPES = ("|u1", "<u2", "<u4", "<i4", "<i8", "<f2", "<f4", "<f8")
_STRIDE = 16 << 20


def write(path: str | Path, description: Any, arrays: Mapping[str, Array]) -> None:
    index, size = {}, 0
    checksums = in_parallel(_checksum, arrays.values())
    for (name, array), checksum in zip(arrays.items(), checksums, strict=True):
        index[name] = [array.dtype.str, size, len(array), checksum]
        size = _aligned(size + array.nbytes)
    header = json.dumps({"contents": description, "arrays": index, "size": size}).encode()
    with atomic_write(path) as file:
        file.write(_PREFIX.pack(MAGIC, VERSION, len(header), xxh3_64_intdigest(header)) + header)
        for array in [*arrays.values(), np.empty(0)]:
            file.write(bytes(_aligned(file.tell()) - file.tell()))
            file.writelines(_strides(array))


def _strides(array: Array) -> Iterator[memoryview]:
    data = np.ascontiguousarray(array).view(np.uint8).data
    for start in range(0, len(data), _STRIDE):
        yield data[start : start + _STRIDE]
        release()


def _checksum(array: Array) -> int:
    digest = xxh3_64()
    for stride in _strides(array):
        digest.update(stride)
    return digest.intdigest()


def _aligned(offset: int) -> int:
    return -(-offset // _ALIGNMENT) * _ALIGNMENT


def pack_words(words: list[str]) -> Array:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


class Container:
    def __init__(self, path: str | Path) -> None:
        self.path = path
        with Path(path).open("rb") as file:
            prefix, size = file.read(_PREFIX.size), os.fstat(file.fileno()).st_size
            if not prefix or not MAGIC.startswith(prefix[: len(MAGIC)]):
                raise self.error("not a Foretype model file" if prefix else "the file is empty")
            self.require_size(_PREFIX.size, size)
            _, version, length, checksum = _PREFIX.unpack(prefix)
            if version > VERSION:
                raise self.error(f"made by a newer version (format {version}); upgrade Foretype")
            self.require_size(_PREFIX.size + length, size)
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = memoryview(self._data)[_PREFIX.size : _PREFIX.size + length]
        self.require(
            version > 0 and xxh3_64_intdigest(header) == checksum, "its header has changed"
        )
        self._start = _aligned(_PREFIX.size + length)
        with self:
            fields = json.loads(bytes(header))
            self.description, self._index = fields["contents"], dict(fields["arrays"])
            self.require_size(self._start + fields["size"], size)
            claimed = sum(abs(int(entry[2])) for entry in self._index.values())
            self.require(claimed <= size, "its arrays overlap")

    def __enter__(self) -> None:
        """Within `with`, a header or an array of the wrong shape is reported as damage."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        misshapen = (
            LookupError,
            AttributeError,
            TypeError,
            ValueError,
            ArithmeticError,
            RecursionError,
        )
        if isinstance(error, misshapen) and not isinstance(error, ModelFileError):
            raise self.error("damaged: its contents are not what its format calls for") from error

    def error(self, cause: str) -> ModelFileError:
        return ModelFileError(f"{self.path}: {cause}")

    def require(self, condition: object, otherwise: str) -> None:
        if not condition:
            raise self.error(f"damaged: {otherwise}")

    def require_size(self, needed: int, size: int) -> None:
        if size < needed:
            raise self.error(f"truncated: it has {size:,} bytes and needs at least {needed:,}")

    def __contains__(self, name: str) -> bool:
        return name in self._index

    def checksum(self, name: str) -> int:
        return int(self._index[name][3])

    def array(self, name: str) -> Array:
        dtype, offset, length, checksum = self._index[name]
        self.require(dtype in _TYPES and min(offset, length) >= 0, f"{name} is of no known type")
        array = np.frombuffer(self._data, dtype, length, self._start + offset)
        self.require(_checksum(array) == checksum, f"the checksum of {name} is wrong")
        return array

    def words(self, name: str) -> list[str]:
        text = str(self.array(name).data, "utf-8")
        return text.split("\n") if text else []
