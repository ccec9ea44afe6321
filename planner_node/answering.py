"""An input's way through the worker: caption, journal, `events`, the scene, `next_steps`."""

from __future__ import annotations

import logging
import time
from collections import deque
from dataclasses import replace
from statistics import median
from typing import TYPE_CHECKING

from stepgraph import msg
from stepgraph.node_support.diagnostics import OK, WARN, Status
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import EVENT_DEPTH, Latch, latched, ros
from stepgraph.planner_node.captions import Captions
from stepgraph.planner_node.inbox import MAX_WAITING, Inbox, Input
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.planner_node.scenes import Scenes
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, Header, NextSteps

if TYPE_CHECKING:
    from stepgraph.runtime.planning import Planning

log = logging.getLogger(__name__)


class Answering:
    def __init__(
        self, node: ManagedNode[PlannerParameters], inbox: Inbox, captions: Captions, scenes: Scenes
    ) -> None:
        self._node, self._inbox, self._captions, self._scenes = node, inbox, captions, scenes
        self._events = node.create_publisher(msg.Event, "events", latched(EVENT_DEPTH))
        self._next_steps = Latch(node, msg.NextSteps, "next_steps")
        self._latencies: deque[float] = deque(maxlen=100)
        self._answered = 0

    def restore(self, planning: Planning) -> None:
        """Announce what the journal held, if anything."""
        if event := planning.restore(self._node.values.state_max_age, Header(self._node.now())):
            log.info("%s", event.note)
            self._announce(planning, event)
            self._next_steps.publish(planning.answer(event))

    def answer_first(self, planning: Planning) -> bool:
        """Answer the input that has waited longest, and say whether there was one."""
        first = self._inbox.first()
        if first is None:
            return False
        self._await_frame(first)
        if self._inbox.remove(first):
            try:
                answer = planning.earlier_answer(first.draft.request_id) or self._answer(planning, first)
            except Exception as error:  # whatever went wrong, the sender is not left waiting
                cause = error if isinstance(error, InputError) else repr(error)
                log.error("refused: %s", cause)
                answer = planning.no_event(first.draft, error)
            if first.sender:
                first.sender.answered(answer)
        return True

    def status(self) -> Status:
        latencies, waiting = list(self._latencies), len(self._inbox)
        values = {
            "queue_depth": waiting,
            "answered": self._answered,
            "latency": latencies[-1] if latencies else "",
            "latency_median": median(latencies) if latencies else "",
            "latency_max": max(latencies, default=""),
        }
        if waiting >= MAX_WAITING // 2:
            return Status("answers", WARN, f"{waiting} inputs are waiting", values)
        if self._scenes.tracker_down:
            return Status("answers", WARN, "the tracker is silent, so the world is not checked", values)
        return Status("answers", OK, f"{waiting} waiting", values)

    def _await_frame(self, first: Input) -> None:
        came = self._node.worker.wait(lambda: first.fresh_after is None, first.deadline - time.monotonic())
        if not came and first.view.frame:
            first.view = replace(
                first.view, note="no frame came after the instruction; this one is from before"
            )

    def _answer(self, planning: Planning, first: Input) -> NextSteps:
        draft, captioner_held = self._captions.added_to(first.draft, first.view)
        event = planning.accept(draft)
        if event is None:
            return planning.no_event(draft)
        if first.sender:
            first.sender.numbered(event.revision)
        self._announce(planning, event)
        answer = planning.answer(event)
        if not captioner_held:
            answer = replace(answer, status="error", candidates=())
            if answer.request_id:
                planning.log.append(answer)
        self._next_steps.publish(answer)
        self._latencies.append(time.monotonic() - first.arrived)
        self._answered += 1
        return answer

    def _announce(self, planning: Planning, event: Event) -> None:
        self._events.publish(ros(event))
        self._scenes.wait(planning)
