"""An input's way through the worker: caption, journal, `events`, the scene, `next_steps`."""

from __future__ import annotations

import logging
import time
from collections import deque
from dataclasses import replace
from statistics import median
from typing import TYPE_CHECKING

from stepgraph import msg
from stepgraph.node_support.diagnostics import OK, WARN
from stepgraph.node_support.diagnostics import Status as Health
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import EVENT_DEPTH, latched, ros
from stepgraph.planner_node.captions import Captions
from stepgraph.planner_node.checking import Checking
from stepgraph.planner_node.inbox import MAX_WAITING, Inbox, Input
from stepgraph.planner_node.outbox import Outbox, withheld
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.planner_node.scenes import Scenes
from stepgraph.runtime.frames import View
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, Header, NextSteps
from stepgraph.task.vocabulary import Kind, Status

if TYPE_CHECKING:
    from stepgraph.runtime.planning import Planning

_NAMED_WHEN_DROPPED = 20
log = logging.getLogger(__name__)


class Answering:
    """What waits ahead of a pause is logged in its turn, but gets no caption and no advice."""

    def __init__(
        self,
        node: ManagedNode[PlannerParameters],
        inbox: Inbox,
        outbox: Outbox,
        captions: Captions,
        scenes: Scenes,
        checking: Checking,
    ) -> None:
        self._node, self._inbox, self._outbox = node, inbox, outbox
        self._captions, self._scenes, self._checking = captions, scenes, checking
        self._events = node.create_publisher(msg.Event, "events", latched(EVENT_DEPTH))
        self._latencies: deque[float] = deque(maxlen=100)
        self._answered = 0
        self._unlogged: Input | None = None

    def restore(self, planning: Planning) -> None:
        """Announce what the journal held, if anything."""
        if event := planning.restore(self._node.values.state_max_age, Header(self._node.now())):
            log.info("%s", event.note)
            self._announce(planning, event)
            self._outbox.publish(self._advise(planning, event))

    def answer_first(self, planning: Planning) -> bool:
        """Answer the input that has waited longest, and say whether there was one."""
        if verdict := self._checking.finished(planning):  # ahead of the rest, which it may put in doubt
            self.answer(planning, verdict)
            return True
        first = self._inbox.first()
        if first is None:
            if not self._outbox.held:
                return False
            # The pause for which steps were withheld came to nothing.
            self.answer(planning, Input(Event(Header(self._node.now()), kind=Kind.REFRESH)))
            return True
        self._await_frame(first)
        if self._inbox.remove(first):
            self.answer(planning, first)
        return True

    def answer(self, planning: Planning, taken: Input) -> None:
        """Take one input all the way. Whatever goes wrong, its sender is not left waiting."""
        self._unlogged, typed = taken, taken.sender is None and not taken.is_observation
        try:
            if earlier := planning.earlier_answer(taken.draft.request_id):
                answer = earlier
            elif (reply := planning.reply(taken.draft)) is not None:
                answer = planning.no_event(taken.draft, reply=reply)
                if typed:
                    self._outbox.tell(reply, refused=False)
            else:
                answer = self._answer(planning, taken)
        except Exception as error:
            log.error("refused: %s", error if isinstance(error, InputError) else repr(error))
            answer = planning.no_event(taken.draft, error)
            if typed:
                self._outbox.tell(answer.message, refused=True)
        self._unlogged = None
        if taken.sender:
            taken.sender.answered(answer)

    def drop_waiting(self) -> bool:
        """At the node's end: tell of the inputs that never became events. False if there are none."""
        dropped = [*filter(None, [self._unlogged]), *self._inbox.clear()]
        reason = "the planner was stopped before this became an event"
        for waiting in dropped:
            if waiting.sender:
                refusal = NextSteps(request_id=waiting.draft.request_id, status=Status.ERROR, message=reason)
                waiting.sender.answered(refusal)
        if dropped:
            named = ", ".join(f'"{_as_typed(w.draft)[:80]}"' for w in dropped[:_NAMED_WHEN_DROPPED])
            more = ", ..." * (len(dropped) > _NAMED_WHEN_DROPPED)
            text = f"the planner was stopped with {len(dropped):,} waiting; send again: {named}{more}"
            log.warning("%s", text)
            self._outbox.tell(text, refused=True)
        return bool(dropped)

    def status(self) -> Health:
        latencies, waiting = list(self._latencies), len(self._inbox)
        values = {
            "queue_depth": waiting,
            "answered": self._answered,
            "latency": latencies[-1] if latencies else "",
            "latency_median": median(latencies) if latencies else "",
            "latency_max": max(latencies, default=""),
        }
        if waiting >= MAX_WAITING // 2:
            return Health("answers", WARN, f"{waiting} inputs are waiting", values)
        if self._scenes.tracker_down:
            return Health("answers", WARN, "the tracker is silent, so the world is not checked", values)
        return Health("answers", OK, f"{waiting} waiting", values)

    def _await_frame(self, first: Input) -> None:
        self._node.worker.wait(
            lambda: first.fresh_after is None or self._inbox.pausing, first.deadline - time.monotonic()
        )
        if first.fresh_after is not None and first.view.frame:
            first.view = replace(
                first.view, note="no frame came after the instruction; this one is from before"
            )

    def _answer(self, planning: Planning, first: Input) -> NextSteps:
        view = View() if self._inbox.pausing and first.view.frame and first.view.frame.image else first.view
        draft, captioned = self._captions.added_to(first.draft, view)
        event = planning.accept(draft, self._node.now())
        self._unlogged = None
        if event is None:
            return planning.no_event(draft)
        if first.sender:
            first.sender.numbered(event.revision)
        self._announce(planning, event)
        self._checking.follow(planning, event, first)
        answer = self._advise(planning, event, captioned)
        self._outbox.publish(answer)
        self._checking.begin()
        self._latencies.append(time.monotonic() - first.arrived)
        self._answered += 1
        return answer

    def _advise(self, planning: Planning, event: Event, captioned: bool = True) -> NextSteps:
        task = planning.log.task
        if self._inbox.pausing and task.open and not task.paused:
            return planning.answer(event, withheld(NextSteps()))
        answer = planning.answer(event, None if captioned else NextSteps(status=Status.ERROR))
        return withheld(answer) if self._inbox.pausing and answer.status == Status.OK else answer

    def _announce(self, planning: Planning, event: Event) -> None:
        self._events.publish(ros(event))
        self._scenes.wait(planning)


def _as_typed(draft: Event) -> str:
    return f"{draft.kind}: {draft.text}".strip() if draft.kind else draft.text
