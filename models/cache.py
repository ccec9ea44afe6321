"""What is slow to make from a model's files, kept on disk and used only if it is whole and current."""

from __future__ import annotations

import json
import logging
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any, NamedTuple
from uuid import uuid4
from weakref import finalize

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import save_file
from xxhash import xxh3_128

from stepgraph.models.model_files import read_header

MAX_BYTES = 3 * 10**9
_SPARE_BYTES = 10**9  # left free, so that the cache never takes the journal's room
_HASHED_BYTES = 50 * 10**6  # a larger file is known by its place, size and times, as git does
_SOURCES = (".json", ".txt", ".model", ".safetensors", ".py")
_TYPES = {"F32": "<f4", "F16": "<f2", "I8": "i1", "I64": "<i8"}

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """Where results that can be computed again are kept."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "stepgraph"


class Contents(NamedTuple):
    """`settings` is anything that JSON holds."""

    settings: Any
    arrays: Mapping[str, NDArray[Any]]


class Entry:
    """Stored `Contents`. Its file is held open, so it outlives being cleared from the cache."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._header = file, read_header(file)
        self._origin = file.tell()
        self._whole = np.memmap(file, np.uint8, "c")
        self.settings = json.loads(self._header.pop("__metadata__")["settings"])
        finalize(self, file.close)

    def array(self, name: str, passing: bool = False) -> NDArray[Any]:
        """Mapped from the file, so only what is read takes memory; if `passing`, only while it is held."""
        part = self._header[name]
        start, end = (self._origin + offset for offset in part["data_offsets"])
        whole = np.memmap(self._file, np.uint8, "c") if passing else self._whole
        return np.asarray(whole[start:end]).view(_TYPES[part["dtype"]]).reshape(part["shape"])


def cached(sources: Iterable[Path], make: Callable[[], Contents]) -> Entry | None:
    """The entry for what `make` makes of `sources`: the files and folders, code too, that it depends on.

    `make` is called only if there is none yet. None means that it was, and that nothing could be stored.
    """
    sources = [*sources, Path(__file__)]
    folder, key = cache_folder() / "models", _key(sources)
    if entry := _read(folder, key):
        return entry
    contents = make()
    if _key(sources) != key:
        return None
    try:
        _write(folder, key, contents)
    except (OSError, SafetensorError) as error:
        log.warning("a model cannot be kept in %s (%s), so starts are slower", folder, error)
    return _read(folder, key)


def _key(sources: Iterable[Path]) -> str:
    digest = xxh3_128(f"{version('torch')} {version('transformers')}".encode())
    for source in sources:
        for path in sorted(source.iterdir()) if source.is_dir() else [source]:
            if path.suffix in _SOURCES and path.is_file():
                stat = path.stat()
                place = (path.resolve(), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
                digest.update(path.name.encode(errors="replace"))
                digest.update(path.read_bytes() if stat.st_size < _HASHED_BYTES else repr(place).encode())
    return digest.hexdigest()


def _digest(file: IO[bytes]) -> str:
    digest = xxh3_128()
    while chunk := file.read(1 << 18):
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _read(folder: Path, key: str) -> Entry | None:
    """A file is named for its key and for the digest of its own bytes."""
    with suppress(OSError):
        for path in sorted(folder.glob(f"{key}-*.safetensors")):
            file = path.open("rb")
            if path.stem == f"{key}-{_digest(file)}":
                with suppress(OSError):  # a cache that is read-only still serves
                    os.utime(path)
                return Entry(file)
            file.close()
            log.warning("%s is damaged, and is made again", path)
            path.unlink()
    return None


def _write(folder: Path, key: str, contents: Contents) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    size = sum(array.nbytes for array in contents.arrays.values())
    _make_room(folder, size)
    if shutil.disk_usage(folder).free < size + _SPARE_BYTES:
        raise OSError(f"it would leave less than {_SPARE_BYTES / 1e9:g} GB free")
    partial = folder / f"{key}-{uuid4().hex}.partial"
    try:
        save_file(dict(contents.arrays), partial, {"settings": json.dumps(contents.settings)})
        with partial.open("rb") as file:
            partial.replace(folder / f"{key}-{_digest(file)}.safetensors")
    finally:
        partial.unlink(missing_ok=True)


def _make_room(folder: Path, size: int) -> None:
    """Delete those used longest ago, and with them what a killed process left half written."""
    stats = {}
    for path in folder.glob(f"{'[0-9a-f]' * 32}-*"):
        with suppress(FileNotFoundError):  # the other node may be at it too
            stats[path] = path.stat()
    for path in sorted(stats, key=lambda path: -stats[path].st_mtime):
        if (size := size + stats[path].st_size) > MAX_BYTES:
            path.unlink(missing_ok=True)
