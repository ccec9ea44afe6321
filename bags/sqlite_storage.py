"""rosbag2's SQLite files of any version, whole or cut short."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from stepgraph.bags.storage import HEAD_BYTES, DamageError, Record


class SqliteStorage:
    """A block is a row of `messages`."""

    def __init__(self, path: Path) -> None:
        # After a crash the newest messages are in the write-ahead log, which `immutable` would ignore.
        mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
        self.definitions: dict[str, str] = {}
        self._size = path.stat().st_size
        try:
            self._database = sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)
            # Makes SQLite open a file that is shorter than its header says.
            self._database.execute("PRAGMA writable_schema=ON")
        except sqlite3.Error as error:
            raise DamageError(f"cannot be opened ({error})") from error

    def scan(self) -> Iterator[Record]:
        count = 0
        with suppress(sqlite3.Error):  # Humble's files have no such table
            listed = (
                "SELECT topic_type, encoded_message_definition FROM message_definitions WHERE encoding = ?"
            )
            self.definitions.update(self._database.execute(listed, ("ros2msg",)))
        try:
            topics = {row[0]: row[1:] for row in self._database.execute("SELECT id, name, type FROM topics")}
            rows = self._database.execute(
                "SELECT id, topic_id, timestamp, substr(data, 1, ?) FROM messages ORDER BY id", (HEAD_BYTES,)
            )
            for row, topic_id, time, head in rows:
                name, type_name = topics[topic_id]
                yield Record(name, type_name, int(time), head or b"", row, 0)
                count += 1
        except (sqlite3.Error, KeyError, TypeError) as error:
            raise DamageError(f"is cut short or damaged after {count} messages ({error})") from error
        if self._size % self._database.execute("PRAGMA page_size").fetchone()[0]:
            raise DamageError(f"is cut short after {count} messages")

    def fetch(self, block: int, position: int) -> bytes:
        return bytes(self._database.execute("SELECT data FROM messages WHERE id = ?", (block,)).fetchone()[0])

    def close(self) -> None:
        self._database.close()
