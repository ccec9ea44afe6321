"""The event log on disk. `docs/architecture.md` gives the format."""

import fcntl
import logging
import os
import shutil
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, NextSteps, SceneGraph
from stepgraph.task.vocabulary import Kind

FORMAT_VERSION = 2
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Line:
    format_version: int | None = None
    event: Event | None = None
    answer: NextSteps | None = None
    opening: SceneGraph | None = None


_LINE = TypeAdapter(_Line)
Record = Event | NextSteps | SceneGraph
_FIELDS: dict[type, str] = {int: "format_version", Event: "event", NextSteps: "answer", SceneGraph: "opening"}


def _encode(record: Record | int) -> bytes:
    fields: dict[str, Any] = {_FIELDS[type(record)]: record}
    return _LINE.dump_json(_Line(**fields), exclude_defaults=True) + b"\n"


def _from_version_1(record: Record) -> Record:
    """Its snapshots kept the task in their one extra."""
    if isinstance(record, Event) and record.kind == Kind.SNAPSHOT:
        return replace(record, text=record.extras[0].value, extras=())
    return record


class Journal:
    """One JSON line a record. `fault` says why the last write failed, and is empty when all is on disk."""

    def __init__(self, folder: str | Path) -> None:
        self.path = Path(folder).expanduser() / "journal.jsonl"
        self.fault = ""
        self._appendable = False
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._folder = os.open(self.path.parent, os.O_RDONLY)
        except OSError as error:
            raise InputError(f"state_dir {folder} cannot be used: {error.strerror}") from error
        try:
            fcntl.flock(self._folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            self.close()
            raise InputError(f"state_dir {folder} is in use by another planner; give each its own") from error

    def close(self) -> None:
        """Let another planner use the folder."""
        os.close(self._folder)

    def age(self) -> float:
        """Seconds since the last write. Simulated time would restart with the simulator."""
        return time.time() - self.path.stat().st_mtime

    def read(self) -> list[Record]:
        """Every whole record. What follows the last line end is a torn write, which was never announced."""
        if not self.path.exists():
            return []
        try:
            *lines, _ = self.path.read_bytes().split(b"\n")
        except OSError as error:
            raise InputError(f"{self.path} cannot be read: {error.strerror}") from error
        records: list[Record] = []
        version = FORMAT_VERSION
        for number, text in enumerate(lines, 1):
            try:
                line = _LINE.validate_json(text)
            except ValidationError:
                self._keep_damaged(number)
                continue
            version = version if line.format_version is None else line.format_version
            if not 1 <= version <= FORMAT_VERSION:
                raise InputError(
                    f"{self.path} has format version {version}; this release reads 1 to {FORMAT_VERSION}"
                )
            records += filter(None, [line.event, line.answer, line.opening])
        return list(map(_from_version_1, records)) if version == 1 else records

    def _keep_damaged(self, number: int) -> None:
        copy = self.path.with_suffix(".damaged")
        log.error(
            "%s:%d is damaged and was skipped; the file as found is kept as %s", self.path, number, copy
        )
        self._guarded(lambda: shutil.copyfile(self.path, copy))

    def append(self, record: Record, everything: Callable[[], Iterable[Record]]) -> None:
        """The first write, and the one after a fault, stores `everything()`, which ends any torn line."""
        if not self._appendable:
            self.rewrite(everything())
        else:
            self._appendable = self._guarded(lambda: _write(self.path, "ab", _encode(record)))

    def rewrite(self, records: Iterable[Record]) -> None:
        """Replace the file, all at once, with these records."""

        def swap() -> None:
            partial = self.path.with_suffix(".partial")
            _write(partial, "wb", b"".join(map(_encode, [FORMAT_VERSION, *records])))
            partial.replace(self.path)
            os.fsync(self._folder)

        self._appendable = self._guarded(swap)

    def _guarded(self, write: Callable[[], object]) -> bool:
        try:
            write()
        except OSError as error:
            fault = (
                f"{self.path} cannot be written ({error.strerror}); a restart would lose the latest events"
            )
            if fault != self.fault:
                log.error("%s", fault)
            self.fault = fault
        else:
            self.fault = ""
        return not self.fault


def _write(path: Path, mode: str, content: bytes) -> None:
    with path.open(mode) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
