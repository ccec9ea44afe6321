"""The `instruct` and `plan` actions. A goal holds no thread and no task while it waits."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from rclpy.node import Node

from stepgraph.action import Instruct, Plan
from stepgraph.node_support.actions import finish, serve
from stepgraph.node_support.topics import ros
from stepgraph.planner_node.inbox import Inbox, Input
from stepgraph.runtime.conversion import from_message
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import Event, NextSteps
from stepgraph.task.vocabulary import Kind, Status

if TYPE_CHECKING:
    from stepgraph.runtime.advice.rollout import Rollout
    from stepgraph.runtime.planning import Planning

MAX_PLANS = 16
log = logging.getLogger(__name__)


class InstructAction:
    """A goal is aborted if its event is refused, and can be cancelled for as long as it waits."""

    def __init__(self, node: Node, inbox: Inbox, submit: Callable[[Input], None]) -> None:
        self._node, self._inbox, self._submit = node, inbox, submit
        self._open: dict[bytes, Input] = {}
        serve(node, Instruct, "instruct", self._on_goal, self._on_cancel)

    def _on_goal(self, goal: Any) -> None:
        key = bytes(goal.goal_id.uuid)
        caller = _Caller(self._node, goal, lambda: self._open.pop(key, None))
        self._open[key] = Input(from_message(goal.request.event, Event), caller)
        self._submit(self._open[key])

    def _on_cancel(self, goal: Any) -> bool:
        waiting = self._open.get(bytes(goal.goal_id.uuid))
        if not (waiting and waiting.sender and self._inbox.remove(waiting)):
            return False
        message = "cancelled before it became an event"
        waiting.sender.answered(
            NextSteps(request_id=waiting.draft.request_id, status=Status.ERROR, message=message)
        )
        return True


class _Caller:
    def __init__(self, node: Node, goal: Any, forget: Callable[[], object]) -> None:
        self._node, self._goal, self._forget = node, goal, forget

    def numbered(self, revision: int) -> None:
        self._goal.publish_feedback(Instruct.Feedback(revision=revision))

    def answered(self, answer: NextSteps) -> None:
        self._forget()
        refused = answer.status == Status.ERROR and not answer.revision
        finish(self._node, self._goal, Instruct.Result(next_steps=ros(answer)), not refused)


class PlanAction:
    """Plans take turns a step at a time, and the node calls `step` only while no live input waits."""

    def __init__(self, node: Node, wake: Callable[[], None]) -> None:
        self._node, self._wake = node, wake
        self._plans: deque[tuple[Any, Rollout | None]] = deque()
        serve(node, Plan, "plan", self._on_goal, self._on_cancel)

    def step(self, planning: Planning) -> bool:
        try:
            goal, rollout = self._plans.popleft()
        except IndexError:
            return False
        try:
            if goal.is_cancel_requested:
                self._end(goal, rollout, Status.CANCELLED, "")
            elif step := next(rollout := rollout or _begin(planning, goal.request), None):
                goal.publish_feedback(Plan.Feedback(step=ros(step)))
                self._plans.append((goal, rollout))
            else:
                self._end(goal, rollout, rollout.stop_reason, rollout.message)
        except Exception as error:
            log.error("a plan failed: %s", error if isinstance(error, InputError) else repr(error))
            self._end(goal, rollout, Status.ERROR, str(error))
        return True

    def abort_all(self) -> None:
        """A plan that has begun holds the models."""
        while self._plans:
            self._end(*self._plans.popleft(), Status.ERROR, "the planner was unloaded")

    def _on_goal(self, goal: Any) -> None:
        if len(self._plans) >= MAX_PLANS:
            self._end(
                goal, None, Status.ERROR, f"{MAX_PLANS} plans are being made already, which is the limit"
            )
        else:
            self._plans.append((goal, None))
            self._wake()

    def _on_cancel(self, goal: Any) -> bool:
        """A plan that waits its turn ends now, and the one being worked on after its step."""
        for plan in [plan for plan in self._plans.copy() if plan[0] is goal]:
            with suppress(ValueError):  # the worker has just taken it
                self._plans.remove(plan)
                self._end(*plan, Status.CANCELLED, "")
        return True

    def _end(self, goal: Any, rollout: Rollout | None, reason: str, message: str) -> None:
        steps = [ros(step) for step in rollout.steps] if rollout else []
        finish(
            self._node,
            goal,
            Plan.Result(steps=steps, stop_reason=reason, message=message),
            reason != Status.ERROR,
        )


def _begin(planning: Planning, request: Any) -> Rollout:
    from stepgraph.runtime.advice.rollout import Rollout, new_task

    if request.goal.strip():
        return Rollout(
            planning.advisor, new_task(request.goal, request.subgoal), planning.scene, request.max_steps
        )
    task = planning.task
    if request.subgoal.strip():
        task = task.after(checked(Event(kind=Kind.SUBGOAL, text=request.subgoal)))
    return Rollout(planning.task_advisor(), task, planning.scene, request.max_steps)
