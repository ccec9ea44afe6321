"""The other end of the nodes' topics, for the demo, the benchmark and the soak."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rcl_interfaces.srv import SetParameters
from rclpy.duration import Duration
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import String

from stepgraph.node_support.diagnostics import ERROR, OK, status_prefix
from stepgraph.node_support.processes import NODES
from stepgraph.node_support.topics import latched, message_class
from stepgraph.runtime.conversion import from_message, type_name
from stepgraph.task.errors import StepgraphError
from stepgraph.task.messages import Caption, Event, Execution, NextSteps, SceneGraph

T = TypeVar("T")
_DEPTH = 2000


class Client:
    """Keeps all that the nodes publish. It spins only inside `wait`, where it also calls `watch`."""

    def __init__(
        self, namespace: str = "/", watch: Callable[[], object] = lambda: None, timeout: float = 120.0
    ) -> None:
        self.watch, self.timeout = watch, timeout
        self._context = rclpy.Context()
        rclpy.init(args=[], context=self._context)
        self.node = rclpy.create_node("stepgraph_client", namespace=namespace, context=self._context)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self.events = self._keep(Event, "events")
        self.answers = self._keep(NextSteps, "next_steps")
        self.worlds = self._keep(SceneGraph, "world_state")
        self.captions = self._keep(Caption, "caption")
        self.executions = self._keep(Execution, "execution")
        self.statuses: dict[str, DiagnosticStatus] = {}
        self.node.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, 10)
        self._publishers: dict[str, Any] = {}

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.try_shutdown()

    def spin(self, seconds: float) -> None:
        """Run one callback, if one comes in time."""
        self._executor.spin_once(seconds)

    def wait(self, result: Callable[[], T | None], what: str = "the nodes") -> T:
        """Spin until `result` gives something true, and return that."""
        deadline = time.monotonic() + self.timeout
        while not (value := result()):
            self.watch()
            if time.monotonic() > deadline:
                raise StepgraphError(f"waited {self.timeout:g} s for {what}")
            self.spin(0.1)
        return value

    def status(self, node: str, part: str) -> DiagnosticStatus:
        """The latest on `/diagnostics`."""
        name = f"{status_prefix(self.node.get_namespace(), node)}: {part}"
        return self.statuses.get(name) or DiagnosticStatus(level=DiagnosticStatus.STALE)

    def wait_until_ready(self, nodes: Sequence[str] = NODES) -> None:
        """Raises StepgraphError, with the node's own words, if one cannot load."""

        def ready() -> bool:
            statuses = [self.status(node, "models") for node in nodes]
            if failed := [status.message for status in statuses if status.level == ERROR]:
                raise StepgraphError(failed[0])
            return all(status.level == OK for status in statuses)

        self.statuses.clear()
        self.wait(ready, "the nodes to load")

    def publisher(self, kind: type, topic: str, depth: int = _DEPTH) -> Any:
        """A reliable publisher that a node has subscribed to."""
        if topic not in self._publishers:
            self._publishers[topic] = self.node.create_publisher(kind, topic, depth)
        self.wait(self._publishers[topic].get_subscription_count, f"a subscriber to {topic}")
        return self._publishers[topic]

    def deliver(self, topic: str, message: Any) -> None:
        """Publish, and return once it has arrived: what is sent next on another topic comes after it."""
        publisher = self.publisher(type(message), topic, depth=1)
        publisher.publish(message)
        self.wait(lambda: publisher.wait_for_all_acked(Duration(seconds=0.1)), f"{topic} to arrive")

    def show(self, frame: Image | CompressedImage) -> None:
        """Deliver a frame, stamped now."""
        frame.header.stamp = self.node.get_clock().now().to_msg()
        self.deliver("image" if isinstance(frame, Image) else "image/compressed", frame)

    def send(self, text: str) -> None:
        """Publish an instruction, and wait for nothing."""
        self.publisher(String, "instruction").publish(String(data=text))

    def instruct(self, text: str) -> NextSteps:
        """Send an instruction, and return the next answer, or the refusal or reply that stands for one."""
        count = len(self.answers)
        self.send(text)
        return self.wait(lambda: self.answers[count:], "an answer on next_steps")[0]

    def event(self, revision: int) -> Event:
        """The event of that revision, once it has come."""
        return self.wait(lambda: _at(self.events, revision), f"revision {revision} on events")

    def answer(self, revision: int) -> NextSteps:
        """The answer to that revision, once it has come."""
        return self.wait(lambda: _at(self.answers, revision), f"revision {revision} on next_steps")

    def world(self, revision: int) -> SceneGraph:
        """The scene of that revision, once it has come."""
        return self.wait(lambda: _at(self.worlds, revision), f"revision {revision} on world_state")

    def call(self, kind: Any, service: str, **request: Any) -> Any:
        """The response of a service of the type `kind` to a request with those fields."""
        client = self.node.create_client(kind, service)
        try:
            self.wait(client.service_is_ready, service)
            return self.wait(client.call_async(kind.Request(**request)).result, f"a reply from {service}")
        finally:
            self.node.destroy_client(client)

    def set_parameter(self, node: str, name: str, value: object) -> None:
        """Raises StepgraphError with the reason if the node refuses."""
        parameter = Parameter(name, value=value).to_parameter_msg()
        (result,) = self.call(SetParameters, f"{node}/set_parameters", parameters=[parameter]).results
        if not result.successful:
            raise StepgraphError(result.reason)

    def _keep(self, kind: type[T], topic: str) -> list[T]:
        kept: list[T] = []
        self.node.create_subscription(
            message_class(type_name(kind)),
            topic,
            lambda m: kept.append(from_message(m, kind)),
            latched(_DEPTH),
        )
        return kept

    def _on_diagnostics(self, report: DiagnosticArray) -> None:
        self.statuses.update((status.name, status) for status in report.status)


Numbered = TypeVar("Numbered", Event, NextSteps, SceneGraph)


def _at(messages: list[Numbered], revision: int) -> Numbered | None:
    return next((message for message in reversed(messages) if message.revision == revision), None)
