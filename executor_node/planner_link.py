"""The executor's side of the planner's topics, its `get_events` service and its `instruct` action."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rclpy.action import ActionClient
from rclpy.node import Node
from std_msgs.msg import String

from stepgraph import msg
from stepgraph.action import Instruct
from stepgraph.node_support.topics import EVENT_DEPTH, latched, ros
from stepgraph.runtime.conversion import from_message
from stepgraph.runtime.execution.executor import Executor
from stepgraph.runtime.instructions import read_instruction
from stepgraph.srv import GetEvents
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, NextSteps, SceneGraph, Time

_POLL_SECONDS = 1.0
_RESEND_SECONDS = 3.0


class PlannerLink:
    """A bag can publish on any topic but serves nothing, so `get_events` says which log is the live one."""

    def __init__(
        self, node: Node, rules: Executor, is_recent: Callable[[Time], bool], changed: Callable[[], None]
    ) -> None:
        self._node, self._rules, self._is_recent, self._changed = node, rules, is_recent, changed
        self._get_events = node.create_client(GetEvents, "get_events")
        self._instruct = ActionClient(node, Instruct, "instruct")
        self._fetch: Any = None
        self._fetched_at = self._heard_at = -math.inf
        self._sent: Event | None = None
        self._resend_at, self._patience = 0.0, _RESEND_SECONDS
        self._reply: NextSteps | None = None
        self._instructions: Any = None
        self._listen(msg.Event, "interrupts", self._on_interrupt, EVENT_DEPTH)
        self._listen(msg.Event, "events", self._on_event, latched(EVENT_DEPTH))
        self._listen(msg.NextSteps, "next_steps", self._on_answer, latched(EVENT_DEPTH))
        self._listen(msg.SceneGraph, "world_state", self._on_graph, latched())

    def is_answering(self, now: float) -> bool:
        """Whether the planner has lately told its log."""
        return now - self._heard_at < 3 * _POLL_SECONDS

    def read(self, now: float) -> None:
        """Ask for the log's new events, if that is due."""
        if now - self._fetched_at < _POLL_SECONDS or not self._get_events.service_is_ready():
            return
        if self._fetch:
            self._get_events.remove_pending_request(self._fetch)
        log, reply = self._rules.log, self._reply
        known = (log.id, log.revision)
        self._fetched_at = now
        self._fetch = self._get_events.call_async(GetEvents.Request(from_revision=log.revision + 1))
        self._fetch.add_done_callback(lambda future: self._on_log(future.result(), *known, reply))

    def write(self, now: float) -> None:
        """Send the first event of the outbox, and again while no reply comes."""
        event = self._rules.outbox.first
        if event is not self._sent:
            self._sent, self._resend_at, self._patience = event, 0.0, _RESEND_SECONDS
        if event and now >= self._resend_at and self.is_answering(now) and self._instruct.server_is_ready():
            self._resend_at, self._patience = now + self._patience, 2 * self._patience
            self._instruct.send_goal_async(Instruct.Goal(event=ros(event))).add_done_callback(
                self._on_accepted
            )

    def overhear(self, wanted: bool) -> None:
        """Listen on `instruction`, so that a stop word works while the planner is down, or cease to.

        At other times a sender that waits for a subscriber would take the executor for the planner.
        """
        if wanted and not self._instructions:
            self._instructions = self._listen(String, "instruction", self._on_instruction, EVENT_DEPTH)
        elif self._instructions and not wanted:
            self._node.destroy_subscription(self._instructions)
            self._instructions = None

    def _listen(self, kind: Any, topic: str, take: Callable[[Any], None], qos: Any) -> Any:
        def callback(message: Any) -> None:
            take(message)
            self._changed()

        return self._node.create_subscription(kind, topic, callback, qos)

    def _on_instruction(self, message: String) -> None:
        with suppress(InputError):  # the planner says what is wrong with it
            self._rules.overhear(read_instruction(Event(text=message.data)), time.monotonic())

    def _on_interrupt(self, message: msg.Event) -> None:
        self._rules.overhear(from_message(message, Event), time.monotonic())

    def _on_event(self, message: msg.Event) -> None:
        log = self._rules.log
        if log.id and (message.log_id, message.revision) == (log.id, log.revision + 1):
            self._rules.take_log(log.id, [from_message(message, Event)], self._is_recent, time.monotonic())
        elif message.log_id == log.id and message.revision > log.revision:
            self._fetched_at = -math.inf

    def _on_answer(self, message: msg.NextSteps) -> None:
        self._rules.log.take_answer(from_message(message, NextSteps))

    def _on_graph(self, message: msg.SceneGraph) -> None:
        self._rules.log.take_graph(from_message(message, SceneGraph))

    def _on_accepted(self, future: Any) -> None:
        if future.result().accepted:
            future.result().get_result_async().add_done_callback(self._on_reply)

    def _on_reply(self, future: Any) -> None:
        reply = from_message(future.result().result.next_steps, NextSteps)
        if self._sent and reply.request_id == self._sent.request_id:
            self._reply, self._fetched_at = reply, -math.inf
            self._changed()

    def _on_log(self, response: Any, log_id: str, revision: int, reply: NextSteps | None) -> None:
        """`log_id` and `revision` are where the copy stood when it asked, and `reply` was waiting then."""
        now, rules, self._fetch = time.monotonic(), self._rules, None
        if not response.log_id:  # the planner is loading
            return
        if not self.is_answering(now):
            self._resend_at = 0.0
        self._heard_at = now
        if revision and (response.log_id != log_id or response.latest_revision < revision):
            if response.log_id == log_id:  # the journal lacked its end: steps may be asked for again
                self._is_recent = lambda _: False
            rules.take_log("", (), self._is_recent, now)
            self._fetched_at = -math.inf
        else:
            events = [from_message(event, Event) for event in response.events]
            rules.take_log(response.log_id, events, self._is_recent, now)
            if reply:
                self._reply = None if self._reply is reply else self._reply
                rules.outbox.take_reply(reply)
        self._changed()
