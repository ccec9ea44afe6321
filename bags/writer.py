"""Writes MCAP bags that `ros2 bag play`, RViz and Foxglove read."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from rosbags.interfaces import (
    Connection,
    Qos,
    QosDurability,
    QosHistory,
    QosLiveliness,
    QosReliability,
    QosTime,
)
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys.store import Typestore

from stepgraph.bags import message_types
from stepgraph.runtime.conversion import to_message
from stepgraph.task.errors import InputError

_UNSET = QosTime(0, 0)
# The player offers what the bag says, and a latched subscriber hears only a latched publisher.
_LATCHED = Qos(
    QosHistory.KEEP_LAST,
    10,
    QosReliability.RELIABLE,
    QosDurability.TRANSIENT_LOCAL,
    _UNSET,
    _UNSET,
    QosLiveliness.AUTOMATIC,
    _UNSET,
    avoid_ros_namespace_conventions=False,
)
_LATCHED_TYPES = (
    message_types.EVENT,
    message_types.NEXT_STEPS,
    message_types.SCENE_GRAPH,
    message_types.MARKERS,
)


def check_unused(path: Path) -> None:
    """Raise InputError if anything is at the path of a bag that is to be written."""
    if path.exists():
        raise InputError(f"{path} exists already. Remove it or choose another name")


class BagWriter:
    """A new bag folder, which is removed again if writing fails."""

    def __init__(self, path: Path) -> None:
        check_unused(path)
        self._path = path
        self._connections: dict[tuple[str, str], Connection] = {}
        # Version 8 is the newest that Humble's player reads.
        self._writer = Writer(path, version=8, storage_plugin=StoragePlugin.MCAP)

    def __enter__(self) -> BagWriter:
        try:
            self._writer.open()
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from error
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None:
            self._writer.close()
        else:
            self._writer.abort()
            shutil.rmtree(self._path)

    def write(self, topic: str, time: int, message: Any) -> None:
        """Adds a rosbags message or a dataclass of `task.messages`, recorded at `time` in nanoseconds."""
        if not hasattr(message, "__msgtype__"):
            message = to_message(message, message_types.message_class)
        data = message_types.typestore().serialize_cdr(message, message.__msgtype__)
        self.copy(topic, message.__msgtype__, time, bytes(data))

    def copy(
        self, topic: str, type_name: str, time: int, data: bytes, store: Typestore | None = None
    ) -> None:
        """Adds a message that is serialized already. `store` knows its type, if that is not one of ours."""
        if (topic, type_name) not in self._connections:
            self._connections[topic, type_name] = self._writer.add_connection(
                topic,
                type_name,
                typestore=store or message_types.typestore(),
                offered_qos_profiles=[_LATCHED] if type_name in _LATCHED_TYPES else [],
            )
        self._writer.write(self._connections[topic, type_name], time, data)
