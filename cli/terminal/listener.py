"""The console's ROS node. It only listens, and publishes what is typed."""

import os
import time
from collections.abc import Callable, Sequence
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import String

from stepgraph.cli.terminal.overview import Health, Overview
from stepgraph.node_support.diagnostics import status_prefix
from stepgraph.node_support.topics import EVENT_DEPTH, latched, message_class
from stepgraph.runtime.conversion import from_message, type_name
from stepgraph.task.messages import Caption, Event, Execution, NextSteps, SceneGraph

_SPIN_SECONDS = 0.05


class Listener:
    """Fills `view` while `spin` runs."""

    def __init__(self, namespace: str, ros_arguments: Sequence[str] = ()) -> None:
        self.view = view = Overview()
        self._context = rclpy.Context()
        rclpy.init(args=list(ros_arguments), context=self._context)
        name = f"stepgraph_console_{os.getpid()}"
        self._node = rclpy.create_node(name, namespace=namespace, context=self._context)
        self.namespace: str = self._node.get_namespace()
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self._node)
        self._heard = False
        self._instruction = self._node.create_publisher(String, "instruction", 10)
        self._listen(Event, "events", view.take_event, EVENT_DEPTH)
        self._listen(NextSteps, "next_steps", view.take_answer, EVENT_DEPTH)
        self._listen(SceneGraph, "world_state", view.take_world)
        self._listen(Execution, "execution", lambda execution: setattr(view, "execution", execution))
        self._listen(Caption, "caption", lambda caption: setattr(view, "caption", caption.text))
        self._node.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, 50)

    def spin(self) -> None:
        """Take the messages that have come, for a moment at most."""
        deadline, self._heard = time.monotonic() + _SPIN_SECONDS, True
        while self._heard and time.monotonic() < deadline:
            self._heard = False
            self._executor.spin_once(0)
            if not self._heard:  # one call may only find that the last batch of callbacks is used up
                self._executor.spin_once(0)

    def send(self, text: str) -> bool:
        """Publish an instruction, and say whether any node listens."""
        self._instruction.publish(String(data=text))
        return bool(self._instruction.get_subscription_count())

    def close(self) -> None:
        """Leave the ROS graph."""
        self._executor.shutdown()
        self._node.destroy_node()
        self._context.try_shutdown()

    def _listen(self, kind: type, topic: str, take: Callable[[Any], None], depth: int = 1) -> None:
        def callback(message: Any) -> None:
            self._heard = True
            take(from_message(message, kind))

        self._node.create_subscription(message_class(type_name(kind)), topic, callback, latched(depth))

    def _on_diagnostics(self, report: DiagnosticArray) -> None:
        self._heard = True
        for status in report.status:
            path, _, part = status.name.partition(": ")
            node = path.rpartition("/")[2]
            if status.hardware_id == "stepgraph" and path == status_prefix(self.namespace, node):
                level = 0 if part == "camera" and _has_no_camera(status) else status.level[0]
                health = Health(level, status.message, time.monotonic())
                self.view.health.setdefault(node, {})[part] = health


def _has_no_camera(status: DiagnosticStatus) -> bool:
    """With no captioner and nobody who sends captions, their absence is no fault."""
    values = {pair.key: pair.value for pair in status.values}
    return values.get("received") == "0" and values.get("topic", "").endswith("caption_in")
