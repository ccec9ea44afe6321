"""Publishing and subscribing with the right quality of service."""

import time
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from rclpy.duration import Duration
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.subscription import SubscriptionEventCallbacks

from stepgraph.runtime.conversion import to_message

EVENT_DEPTH = 200
LAST_TRACKED = (
    "_last_tracked"  # a hidden service: the revision of the last `world_state` that the planner got
)
_ACKNOWLEDGE_SECONDS = 0.05


def message_class(name: str) -> Any:
    """The rclpy class for a name such as "stepgraph/msg/Event"."""
    module, _, kind = name.replace("/", ".").rpartition(".")
    return getattr(import_module(module), kind)


def ros(value: Any) -> Any:
    """The rclpy message for one of `task.messages`."""
    return to_message(value, message_class)


def latched(depth: int = 1) -> QoSProfile:
    """The QoS with which a late subscriber still gets the last `depth` messages."""
    return QoSProfile(depth=depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class Latch:
    """A publisher that keeps only its latest message, so that a late subscriber never acts on an old one."""

    def __init__(self, node: Node, kind: type, topic: str) -> None:
        self._publisher = node.create_publisher(kind, topic, latched())
        self._sent_at = 0.0

    def publish(self, value: Any) -> None:
        """Publish a dataclass of `task.messages`."""
        # A message that has been replaced cannot be sent again, so in a burst each gets a moment to arrive.
        if (left := self._sent_at + _ACKNOWLEDGE_SECONDS - time.monotonic()) > 0:
            self._publisher.wait_for_all_acked(Duration(seconds=left))
        self._publisher.publish(ros(value))
        self._sent_at = time.monotonic()


class MatchingSubscription:
    """Follows its publishers' reliability, and their type if it is one of `kinds`. Call `match` regularly.

    Best effort hears any publisher but loses most large images; reliable is deaf to a best-effort one.
    """

    def __init__(
        self,
        node: Node,
        kinds: Sequence[type],
        topic: str,
        callback: Callable[[Any], None],
        depth: int,
        raw: bool = False,
    ) -> None:
        self.topic: str = node.resolve_topic_name(topic)
        self._node, self._kinds, self._name = node, kinds, topic
        self._callback, self._depth, self._raw = callback, depth, raw
        self._subscription: Any = None
        self.match()

    @property
    def best_effort(self) -> bool:
        return bool(self._subscription.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT)

    @property
    def kind(self) -> type:
        kind: type = self._subscription.msg_type
        return kind

    def match(self) -> None:
        """Subscribe afresh if the publishers' type or reliability is not the subscription's."""
        found = self._node.get_publishers_info_by_topic(self.topic)
        offered = {info.topic_type.rpartition("/")[2] for info in found}
        kind = next((kind for kind in self._kinds if kind.__name__ in offered), self._kinds[0])
        best_effort = any(info.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT for info in found)
        if self._subscription and (self.kind, self.best_effort) == (kind, best_effort):
            return
        self.close()
        reliability = ReliabilityPolicy.BEST_EFFORT if best_effort else ReliabilityPolicy.RELIABLE
        self._subscription = self._node.create_subscription(
            kind,
            self._name,
            self._callback,
            QoSProfile(depth=self._depth, reliability=reliability),
            event_callbacks=SubscriptionEventCallbacks(use_default_callbacks=False),  # a mismatch is brief
            raw=self._raw,
        )

    def close(self) -> None:
        if self._subscription:
            self._node.destroy_subscription(self._subscription)
        self._subscription = None
