"""ROS 1 bags, whole or cut short (`.bag.active`)."""

from __future__ import annotations

import bz2
import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import lz4.frame
from rosbags.rosbag1.reader import Header, ReaderError, RecordType, read_uint32
from rosbags.typesys.msg import normalize_msgtype

from stepgraph.bags.storage import HEAD_BYTES, DamageError, Record

_MAGIC = b"#ROSBAG V2.0\n"
# bz2 raises OSError and lz4 RuntimeError.
_BROKEN = (ReaderError, KeyError, ValueError, OSError, RuntimeError)


class Ros1Storage:
    """A block is a chunk, at its offset in the file."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")
        self.definitions: dict[str, str] = {}
        self._connections: dict[int, tuple[str, str]] = {}
        self._cached: tuple[int, list[tuple[Header, bytes]]] = (-1, [])

    def scan(self) -> Iterator[Record]:
        if self._file.read(len(_MAGIC)) != _MAGIC:
            raise DamageError("is empty or not a ROS 1 bag")
        count, declared, finished = 0, 0, False
        offset = len(_MAGIC)
        try:
            for header, body in _split(self._file):
                kind = header.get_uint8("op")
                if kind == RecordType.BAGHEADER:
                    finished = header.get_uint64("index_pos") > 0 and not header.get_uint32("chunk_count")
                elif kind == RecordType.CHUNK:
                    for record in self._messages(offset, header, body):
                        count += 1
                        yield record
                elif kind == RecordType.CHUNK_INFO:
                    finished = True
                    declared += sum(
                        int.from_bytes(body[at : at + 4], "little") for at in range(4, len(body), 8)
                    )
                offset = self._file.tell()
        except _BROKEN as error:
            raise DamageError(f"is damaged after {count} messages ({error})") from error
        if not finished or count < declared:
            raise DamageError(f"is cut short after {count} messages")

    def fetch(self, block: int, position: int) -> bytes:
        if self._cached[0] != block:
            self._file.seek(block)
            self._cached = block, _contents(*next(_split(self._file)))
        return self._cached[1][position][1]

    def close(self) -> None:
        self._file.close()

    def _messages(self, offset: int, chunk_header: Header, chunk: bytes) -> Iterator[Record]:
        for position, (header, body) in enumerate(_contents(chunk_header, chunk)):
            connection = header.get_uint32("conn")
            if header.get_uint8("op") == RecordType.CONNECTION:
                fields = Header.read(io.BytesIO(len(body).to_bytes(4, "little") + body))
                type_name = normalize_msgtype(fields.get_string("type"))
                self._connections[connection] = header.get_string("topic"), type_name
                self.definitions[type_name] = fields.get("message_definition", b"").decode(errors="replace")
            else:
                time = header.get_time("time")
                yield Record(*self._connections[connection], time, body[:HEAD_BYTES], offset, position)


def _split(stream: BinaryIO) -> Iterator[tuple[Header, bytes]]:
    """Header and body of each record. Of one that is cut short, only a chunk is still of use."""
    while True:
        try:
            header, length = Header.read(stream), read_uint32(stream)
        except ReaderError:
            return
        is_chunk = header.get_uint8("op") == RecordType.CHUNK
        # The recorder writes a chunk's length last, so the one that a crash left open says 0.
        body = stream.read(-1 if is_chunk and not length else length)
        if len(body) < length and not is_chunk:
            return
        yield header, body


def _contents(header: Header, body: bytes) -> list[tuple[Header, bytes]]:
    compression = header.get_string("compression")
    if compression == "bz2":
        body = bz2.BZ2Decompressor().decompress(body)
    elif compression == "lz4":
        body = lz4.frame.LZ4FrameDecompressor().decompress(body)
    return list(_split(io.BytesIO(body)))
