"""The `detections` topic. A message stays as bytes until the worker has time, so it slows no answer."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from rclpy.serialization import deserialize_message
from std_msgs.msg import Header

from stepgraph.node_support.diagnostics import OK, WARN, Status
from stepgraph.node_support.logs import Throttle
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import MatchingSubscription, message_class
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.runtime.world.detectors import Detections, Detectors, read_detections
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Time

TOPIC = "detections"
_FRAMES_KEPT = 8  # of each camera; every frame has all that it sees, so older ones add nothing
_MAX_CAMERAS = 16
log = logging.getLogger(__name__)


class DetectionTopic:
    """Without the package `vision_msgs` it only says so, if anything publishes."""

    def __init__(self, node: ManagedNode[PlannerParameters], detectors: Detectors) -> None:
        self._node, self._detectors = node, detectors
        self.labels: Mapping[str, str] = {}
        self._lock, self._throttle = threading.Lock(), Throttle()
        self._waiting: dict[str, deque[tuple[Time, bytes, type]]] = {}
        self._newest: tuple[bytes, type] | None = None
        self._received, self._fault, self._fault_at = 0, "", 0.0
        self._subscription: MatchingSubscription | None = None
        try:
            kinds = [message_class(f"vision_msgs/msg/Detection{n}DArray") for n in (2, 3)]
            self._subscription = MatchingSubscription(
                node, kinds, TOPIC, self._on_message, _FRAMES_KEPT, raw=True
            )
        except Exception as error:  # it is missing, or was built for another ROS; either way it is optional
            self._unusable = (
                f"{TOPIC} cannot be heard; install the package vision_msgs for this ROS ({error})"
            )

    def tick(self) -> None:
        if self._subscription:
            self._subscription.match()
        elif self._node.count_publishers(self._node.resolve_topic_name(TOPIC)):
            self._report(self._unusable)

    def hand_over(self, interrupted: Callable[[], bool]) -> bool:
        """On the worker: hand the waiting frames to the detectors. False if it stopped before the last."""
        with self._lock:
            frames = sorted(
                ((*frame, queue) for queue in self._waiting.values() for frame in queue), key=lambda f: f[0]
            )
        for received, data, kind, queue in frames:
            if interrupted():
                return False
            with self._lock:
                if queue and queue[0][1] is data:
                    queue.popleft()
            if detections := self._read(data, kind):
                self._detectors.receive(detections, received)
        return True

    def newest(self) -> Detections | None:
        """The latest frame that has come, for any thread."""
        newest = self._newest
        return self._read(*newest) if newest else None

    def forget(self) -> None:
        """Drop the frames that wait."""
        with self._lock:
            self._waiting.clear()

    def status(self) -> Status:
        values = {"topic": self._node.resolve_topic_name(TOPIC), "received": self._received}
        if self._fault and time.monotonic() - self._fault_at < 5:
            return Status(TOPIC, WARN, self._fault, values)
        return Status(TOPIC, OK, "receiving" if self._received else "none have come", values)

    def _on_message(self, data: Any) -> None:
        assert self._subscription is not None
        kind, camera = self._subscription.kind, deserialize_message(data, Header).frame_id
        with self._lock:
            queue = self._waiting[camera] = self._waiting.pop(camera, deque(maxlen=_FRAMES_KEPT))
            queue.append((self._node.now(), data, kind))
            if len(self._waiting) > _MAX_CAMERAS:
                del self._waiting[next(iter(self._waiting))]
        self._newest, self._received = (data, kind), self._received + 1
        self._node.worker.wake()

    def _read(self, data: bytes, kind: type) -> Detections | None:
        try:
            detections = read_detections(deserialize_message(data, kind), self.labels)
        except (InputError, RuntimeError) as error:  # rclpy's, for bytes of another version of the type
            self._report(f"ignoring detections: {error}")
            return None
        if detections.has_unnamed_classes:
            self._report("the detections' classes are numbers; name them in the file detection_labels")
        return detections

    def _report(self, fault: str) -> None:
        self._fault, self._fault_at = fault, time.monotonic()
        if self._throttle.allows(fault):
            log.warning("%s", fault)
