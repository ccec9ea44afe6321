"""What the three storage formats have in common.

`rosbags` opens only files that were closed properly, and a recording that ended in a crash is the one
that people most want to see. So each format is read from the front, without its index, until it breaks.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, Protocol


class DamageError(Exception):
    """A storage file cannot be read beyond this point."""


class Record(NamedTuple):
    topic: str
    type: str
    time: int  # when it was recorded, in nanoseconds
    head: bytes  # the start of the serialized message, enough for a header's stamp
    block: int
    position: int


class Storage(Protocol):
    definitions: dict[str, str]  # the text of each message type that `scan` has met, where the file has it

    def scan(self) -> Iterator[Record]:
        """Every message in file order. Raises DamageError after the last one that can be read."""

    def fetch(self, block: int, position: int) -> bytes:
        """The serialized message that `scan` found there."""

    def close(self) -> None:
        """Let go of the file."""


HEAD_BYTES = 12
