"""A bag as topics whose messages can be fetched one by one, in order of time."""

from __future__ import annotations

import shutil
import struct
import tempfile
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray
from rosbags.typesys.store import Typestore

from stepgraph.bags import message_types
from stepgraph.bags.layout import bag_name, read_layout, storage_kind
from stepgraph.bags.mcap_storage import McapStorage
from stepgraph.bags.ros1_storage import Ros1Storage
from stepgraph.bags.sqlite_storage import SqliteStorage
from stepgraph.bags.storage import HEAD_BYTES, DamageError, Record, Storage
from stepgraph.task.errors import InputError

_STORAGES: dict[str, Callable[[Path], Storage]] = {
    "mcap": McapStorage,
    "db3": SqliteStorage,
    "bag": Ros1Storage,
}
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_ENTRY = np.dtype([(name, np.int64) for name in ("time", "stamp", "file", "block", "position")])
_OPEN_FILES = 4


@dataclass(frozen=True, eq=False)
class Topic:
    """One topic. `entries` is empty for a type that replay has no use for."""

    name: str
    type: str
    count: int
    entries: NDArray[np.void]

    @property
    def times(self) -> NDArray[np.int64]:
        return self.entries["time"]


class Bag:
    """Reads the bag through once and keeps 40 bytes a message: where it is, not what it says.

    `warnings` says what could not be read. `progress` is told the number of messages read so far,
    and of how many if the metadata says.
    """

    def __init__(self, path: Path, progress: Callable[[int, int | None], None] | None = None) -> None:
        self.path = path
        self.name = bag_name(path)
        self._layout = read_layout(path)
        self.warnings = list(self._layout.warnings)
        self.message_count = 0
        self.start, self.end = 2**63 - 1, 0
        self._clock_steps: list[tuple[int, int]] = []
        self._cleanup = ExitStack()
        self._files: list[Path] = []
        self._definitions: dict[str, str] = {}
        self._open: dict[int, Storage] = {}
        try:
            self.topics = self._index(progress)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Bag:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the storage files, and delete the unpacked copies of compressed ones."""
        while self._open:
            self._open.popitem()[1].close()
        self._cleanup.close()

    def warn(self, warning: str) -> None:
        """Add to `warnings`, once."""
        if warning not in self.warnings:
            self.warnings.append(warning)

    def recorded_at(self, time: int) -> int:
        """What the recorder's clock showed at a time of the bag, which differs after a step back."""
        return time - sum(step for start, step in self._clock_steps if time >= start)

    def message(self, topic: Topic, index: int) -> Any:
        """The topic's message number `index`, as a rosbags object. A broken one raises InputError."""
        return message_types.deserialize(self.fetch(topic, index), topic.type, self.typestore(topic))

    def fetch(self, topic: Topic, index: int) -> bytes:
        """The topic's message number `index` as CDR, whatever the bag's own format."""
        _, _, file, block, position = topic.entries[index].item()
        data = self._storage(file).fetch(block, position)
        if storage_kind(self._files[file]) == "bag":
            return message_types.from_ros1(data, topic.type, self.typestore(topic))
        return _unpack_message(data)

    def typestore(self, topic: Topic) -> Typestore:
        """What knows the topic's type. Detections differ from version to version, so the bag is asked."""
        definition = self._definitions.get(topic.type) if topic.type in message_types.DETECTIONS else ""
        return (
            message_types.typestore_with(topic.type, definition) if definition else message_types.typestore()
        )

    def _index(self, progress: Callable[[int, int | None], None] | None) -> list[Topic]:
        counts: Counter[tuple[str, str]] = Counter()
        entries: dict[tuple[str, str], array[int]] = defaultdict(lambda: array("q"))
        for number, file in enumerate(self._layout.files):
            try:
                self._files.append(file)
                if file.suffix == ".zstd":
                    self._unpack_file(number)
                for record in self._storage(number).scan():
                    key = f"/{record.topic.lstrip('/')}", record.type
                    if not counts[key]:
                        self._definitions.update(self._storage(number).definitions)
                    counts[key] += 1
                    self.message_count += 1
                    self.start, self.end = min(self.start, record.time), max(self.end, record.time)
                    if record.type in message_types.READABLE:
                        stamp = self._stamp(number, record)
                        entries[key].extend((record.time, stamp, number, record.block, record.position))
                    if progress and self.message_count % 64 == 0:
                        progress(self.message_count, self._layout.message_count)
            except (DamageError, OverflowError) as error:
                self.warnings.append(f"{file.name} {error}")
            except OSError as error:
                self.warnings.append(f"{file.name} cannot be read: {error.strerror}")
        self._check_count()
        tables = {key: np.frombuffer(entries[key], _ENTRY) for key in counts}
        self._straighten_clock(list(tables.values()))
        return [Topic(*key, count, _by_time(tables[key])) for key, count in sorted(counts.items())]

    def _straighten_clock(self, tables: Sequence[NDArray[np.void]]) -> None:
        """Where a topic goes back in time from one file to the next, move the later files after the rest."""
        for number, file in enumerate(self._files[1:], 1):
            sides = [
                (table["time"][table["file"] < number], table["time"][table["file"] == number])
                for table in tables
            ]
            if not any(len(old) and len(new) and new.min() < old.max() for old, new in sides):
                continue
            end = int(np.concatenate([old for old, _ in sides]).max()) + 1
            step = end - int(np.concatenate([new for _, new in sides]).min())
            for table in tables:
                table["time"][table["file"] >= number] += step
            self._clock_steps.append((end, step))
            self.end = max(int(table["time"].max(initial=self.end)) for table in tables)
            self.warn(f"the clock steps back by {step / 1e9:.1f} s at {file.name}; its order is kept")

    def _check_count(self) -> None:
        declared = self._layout.message_count or 0
        if self.message_count < declared:
            self.warnings.append(f"read {self.message_count} of the {declared} messages that it should hold")
        if not self.message_count:
            raise InputError(f"{self.path}: " + ("; ".join(self.warnings) or "it holds no messages"))

    def _stamp(self, file: int, record: Record) -> int:
        """A frame's header stamp, read without deserializing the frame."""
        if record.type not in message_types.IMAGES:
            return 0
        head, is_ros1 = record.head, storage_kind(self._files[file]) == "bag"
        if not is_ros1 and head.startswith(_ZSTD_MAGIC):
            head = _unpack_message(self._storage(file).fetch(record.block, record.position))
        if len(head) < HEAD_BYTES:
            return 0
        # Four bytes come first: CDR's encapsulation, which gives the byte order, or ROS 1's `seq`.
        sec, nanosec = struct.unpack_from("<iI" if is_ros1 or head[1] & 1 else ">iI", head, 4)
        return int(sec * 1_000_000_000 + nanosec)

    def _storage(self, number: int) -> Storage:
        storage = self._open.pop(number, None)
        if storage is None:
            if len(self._open) == _OPEN_FILES:
                self._open.pop(next(iter(self._open))).close()
            storage = _STORAGES[storage_kind(self._files[number])](self._files[number])
        self._open[number] = storage
        return storage

    def _unpack_file(self, number: int) -> None:
        packed = self._files[number]
        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="stepgraph-bag-"))
        self._files[number] = Path(folder, packed.stem)
        with packed.open("rb") as source, self._files[number].open("wb") as target:
            try:
                shutil.copyfileobj(zstandard.ZstdDecompressor().stream_reader(source), target)
            except zstandard.ZstdError as error:
                self.warnings.append(f"{packed.name} is damaged ({error})")


def _by_time(entries: NDArray[np.void]) -> NDArray[np.void]:
    return entries[np.argsort(entries["time"], kind="stable")]


def _unpack_message(data: bytes) -> bytes:
    """Undoes `--compression-mode message`. CDR never starts as zstd does, so this needs no metadata."""
    if not data.startswith(_ZSTD_MAGIC):
        return data
    try:
        return zstandard.ZstdDecompressor().decompressobj().decompress(data)
    except zstandard.ZstdError:
        return b""  # reported by whoever tries to deserialize it
