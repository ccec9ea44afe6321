"""MCAP files, whole or cut short."""

from __future__ import annotations

import io
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import lz4.frame
import zstandard
from mcap.data_stream import ReadDataStream
from mcap.exceptions import McapError
from mcap.opcode import Opcode
from mcap.records import Channel, Chunk, Message, Schema, Statistics

from stepgraph.bags.storage import HEAD_BYTES, DamageError, Record

_MAGIC = b"\x89MCAP0\r\n"
_PREFIX = struct.Struct("<BQ")  # a record's opcode and length
# lz4 raises RuntimeError.
_BROKEN = (McapError, struct.error, ValueError, OverflowError, KeyError, RuntimeError, zstandard.ZstdError)


class McapStorage:
    """A block is a top-level record, at its offset in the file: a chunk, or a message outside any."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")
        self._size = path.stat().st_size
        self.definitions: dict[str, str] = {}
        self._types = {0: ""}
        self._channels: dict[int, tuple[str, str]] = {}
        self._declared = 0
        self._cached: tuple[int, list[tuple[int, bytes]]] = (-1, [])

    def scan(self) -> Iterator[Record]:
        if self._file.read(len(_MAGIC)) != _MAGIC:
            raise DamageError("is empty or not an MCAP file")
        count, damaged, finished = 0, 0, False
        offset = len(_MAGIC)
        for opcode, body in _split(self._file, self._size):
            try:
                for record in self._messages(offset, opcode, body):
                    count += 1
                    yield record
            except _BROKEN:
                damaged += 1
            offset += _PREFIX.size + len(body)
            if finished := opcode == Opcode.FOOTER:
                break
        if not finished:
            raise DamageError(f"is cut short after {count} messages")
        if damaged or count < self._declared:
            raise DamageError(
                f"is damaged: {count} of its {self._declared or 'uncounted'} messages are whole"
            )

    def fetch(self, block: int, position: int) -> bytes:
        if self._cached[0] != block:
            self._file.seek(block)
            self._cached = block, _contents(*next(_split(self._file, self._size)))
        body = self._cached[1][position][1]
        return Message.read(_stream(body), len(body)).data

    def close(self) -> None:
        self._file.close()

    def _messages(self, offset: int, outer_opcode: int, outer_body: bytes) -> Iterator[Record]:
        for position, (opcode, body) in enumerate(_contents(outer_opcode, outer_body)):
            if opcode == Opcode.MESSAGE:
                channel_id, _, time, _ = struct.unpack_from("<HIQQ", body)
                yield Record(*self._channels[channel_id], time, body[22 : 22 + HEAD_BYTES], offset, position)
            elif opcode == Opcode.SCHEMA:
                schema = Schema.read(_stream(body))
                self._types[schema.id] = schema.name
                if schema.encoding == "ros2msg":
                    self.definitions[schema.name] = schema.data.decode(errors="replace")
            elif opcode == Opcode.CHANNEL:
                channel = Channel.read(_stream(body))
                name = self._types.get(channel.schema_id, "")
                if channel.message_encoding != "cdr":
                    name += f" as {channel.message_encoding}"
                self._channels[channel.id] = channel.topic, name
            elif opcode == Opcode.STATISTICS:
                self._declared = Statistics.read(_stream(body)).message_count


def _split(stream: BinaryIO, size: int) -> Iterator[tuple[int, bytes]]:
    """Opcode and body of each record. Of one that is cut short, only a chunk is still of use."""
    while len(prefix := stream.read(_PREFIX.size)) == _PREFIX.size:
        opcode, length = _PREFIX.unpack(prefix)
        left = size - stream.tell()
        if opcode == 0 or (length > left and opcode != Opcode.CHUNK):
            return
        yield opcode, stream.read(min(length, left))


def _contents(opcode: int, body: bytes) -> list[tuple[int, bytes]]:
    if opcode != Opcode.CHUNK:
        return [(opcode, body)]
    chunk = Chunk.read(_stream(body))
    data = chunk.data
    # The streaming decompressors give what they can of a chunk that is cut short.
    if chunk.compression == "zstd":
        data = zstandard.ZstdDecompressor().decompressobj().decompress(data)
    elif chunk.compression == "lz4":
        data = lz4.frame.LZ4FrameDecompressor().decompress(data)
    is_whole = len(data) == chunk.uncompressed_size
    if is_whole and chunk.uncompressed_crc and zlib.crc32(data) != chunk.uncompressed_crc:
        raise ValueError("wrong checksum")
    return list(_split(io.BytesIO(data), len(data)))


def _stream(body: bytes) -> ReadDataStream:
    return ReadDataStream(io.BytesIO(body))
