"""The `observation` topic. Reading a large message slows the answer in hand, so not all are read."""

import struct
import time
from collections.abc import Callable

from rclpy.serialization import deserialize_message

from stepgraph import msg
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import MatchingSubscription
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.runtime.conversion import from_message
from stepgraph.runtime.world.detectors import draft_of
from stepgraph.task.messages import Event, Observation, Time

_LARGE = 16  # entities
_REST = 25  # times as long as the reading took
_LONGEST_REST = 0.5
_Shape = tuple[bytes, int, bytes]


class ObservationTopic:
    """Of a running detector's large messages, those that come too fast give way to the next of their shape.

    `take` gets each draft with its time of arrival, and says whether it is a running detector's.
    """

    def __init__(self, node: ManagedNode[PlannerParameters], take: Callable[[Event, Time], bool]) -> None:
        self._node, self._take = node, take
        self._due: dict[_Shape, float] = {}  # when the next message of a running detector may be read
        self._held: dict[_Shape, tuple[bytes, Time]] = {}
        self._subscription = MatchingSubscription(
            node, [msg.Observation], "observation", self._on_message, depth=100, raw=True
        )

    def tick(self) -> None:
        """A detector's last word is read even if no message follows it."""
        self._subscription.match()
        now = time.monotonic()
        for shape in [shape for shape in self._held if self._due[shape] <= now]:
            self._read(shape, *self._held[shape])
        self._due = {shape: due for shape, due in self._due.items() if due > now}

    def forget(self) -> None:
        """Drop what is held, and take no sender for a running detector."""
        self._due, self._held = {}, {}

    def _on_message(self, data: bytes) -> None:
        shape = _shape(data)
        if time.monotonic() < self._due.get(shape, 0):
            self._held[shape] = data, self._node.now()
        else:
            self._read(shape, data, self._node.now())

    def _read(self, shape: _Shape, data: bytes, received: Time) -> None:
        self._held.pop(shape, None)
        started = time.thread_time()
        observation = from_message(deserialize_message(data, msg.Observation), Observation)
        if self._take(draft_of(observation, received), received) and len(observation.entities) >= _LARGE:
            self._due[shape] = time.monotonic() + min(_REST * (time.thread_time() - started), _LONGEST_REST)
        else:
            self._due.pop(shape, None)


def _shape(data: bytes) -> _Shape:
    """The frame_id, the number of entities, and the first one's id and name, from the front of the CDR."""
    order = "<I" if data[1] & 1 else ">I"

    def text(start: int) -> tuple[bytes, int]:
        (length,) = struct.unpack_from(order, data, start)
        return data[start + 4 : start + 4 + length], start + 4 + length + -length % 4

    frame_id, end = text(12)
    (count,) = struct.unpack_from(order, data, end)
    if not count:
        return frame_id, 0, b""
    id_, end = text(end + 4)
    return frame_id, count, id_ + text(end)[0]
