"""Bags are written here with rosbags' own writers, in each form that a recorder leaves them."""

import numpy as np
import pytest
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

from stepgraph.bags import message_types as types
from stepgraph.runtime.conversion import to_message


class Recorder:
    """An entry is (seconds, topic, value): text, pixels or a grey level for a frame, or a message of ours."""

    START = 1_700_000_000 * 10**9

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, entries, name="run", storage="mcap", compression=None, stamp_offset=0):
        path = self.folder / (f"{name}.bag" if storage == "ros1" else name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if storage == "ros1":
            store, writer = get_typestore(Stores.ROS1_NOETIC), rosbag1.Writer(path)
            serialize, writer.chunk_threshold = store.serialize_ros1, 2000
            if compression:
                writer.set_compression(rosbag1.Writer.CompressionFormat[compression])
        else:
            store = types.typestore()
            writer = rosbag2.Writer(path, version=8, storage_plugin=rosbag2.StoragePlugin[storage.upper()])
            serialize = store.serialize_cdr
            if compression:
                writer.set_compression(rosbag2.CompressionMode[compression], rosbag2.CompressionFormat.ZSTD)
        connections = {}
        with writer:
            for seconds, topic, value in entries:
                time = self.START + round(seconds * 1e9)
                message = self._message(store, value, time + stamp_offset, storage == "ros1")
                if topic not in connections:
                    connections[topic] = writer.add_connection(topic, message.__msgtype__, typestore=store)
                writer.write(connections[topic], time, serialize(message, message.__msgtype__))
        return path

    def split(self, *parts):
        """One bag with a file for each list of entries."""
        (bag := self.folder / "split").mkdir()
        for number, entries in enumerate(parts):
            next(self(entries, f"part{number}").glob("*.mcap")).rename(bag / f"split_{number}.mcap")
        return bag

    def script(self, *texts, **options):
        """One instruction a second."""
        return self([(second, "/instruction", text) for second, text in enumerate(texts)], **options)

    @staticmethod
    def _message(store, value, stamp, ros1):
        if isinstance(value, str):
            return store.types[types.STRING](value)
        if not isinstance(value, int | np.ndarray):
            return to_message(value, types.message_class)
        time = store.types["builtin_interfaces/msg/Time"](*divmod(stamp, 10**9))
        header = store.types["std_msgs/msg/Header"](*[0] * ros1, time, "camera")
        if isinstance(value, np.ndarray):
            height, width, _ = value.shape
            return store.types[types.IMAGE](header, height, width, "rgb8", 0, 3 * width, value.ravel())
        data = np.full(16 * 16 if value >= 0 else 3, abs(value), np.uint8)  # a negative level is cut short
        return store.types[types.IMAGE](header, 16, 16, "mono8", 0, 16, data)


@pytest.fixture
def record(tmp_path):
    return Recorder(tmp_path)
