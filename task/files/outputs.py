"""Writing files: whole or not at all, and never over a file that is someone else's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from stepgraph.task.errors import InputError

_OPENING_BYTES = 4096


@dataclass(frozen=True)
class OutputFile:
    """A text file that a command will write. Make it before the work: a path that will not do fails at once.

    `signature` is a regular expression for how this command's files begin, and nobody else's. A file that
    is there already is replaced only if it begins so, or is empty. Anything else is an InputError.
    """

    path: Path
    signature: str = ""

    def __post_init__(self) -> None:
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder; give the name of a file")
        if not self.path.parent.is_dir():
            raise InputError(f"{self.path} cannot be written: its folder does not exist")
        self._check_replaceable()

    def write(self, text: str) -> None:
        """Store `text` as UTF-8. A failure leaves what was there, and raises InputError."""
        self._check_replaceable()
        try:
            if self.path.exists() and not self.path.is_file():  # a pipe, or a device such as /dev/stdout
                self.path.write_bytes(text.encode())
                return
            with replacing(self.path.resolve()) as partial:
                partial.write_bytes(text.encode())
        except OSError as error:
            raise InputError(f"{self.path} cannot be written: {error.strerror}") from error

    def _check_replaceable(self) -> None:
        if not self.path.is_file():
            return
        with self.path.open("rb") as file:
            opening = file.read(_OPENING_BYTES).decode("utf-8-sig", "replace")
        if opening and not (self.signature and re.match(self.signature, opening)):
            whose = ", and this command did not write it" if self.signature else ""
            raise InputError(f"{self.path} exists already{whose}; move it away or choose another name")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields an unused path to write. It becomes `path` in one step, unless the block raises."""
    partial = path.with_name(f".stepgraph-{uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
