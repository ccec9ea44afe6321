"""The `instruct` and `plan` actions. A goal holds no thread and no task while it waits."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.node import Node
from rclpy.qos import QoSProfile

from stepgraph.action import Instruct, Plan
from stepgraph.node_support.topics import ros
from stepgraph.planner_node.inbox import MAX_WAITING, Inbox, Input
from stepgraph.runtime.conversion import from_message
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import Event, NextSteps

if TYPE_CHECKING:
    from stepgraph.runtime.advice.rollout import Rollout
    from stepgraph.runtime.planning import Planning

MAX_PLANS = 16
_RESULT_SECONDS = 60  # every change of state publishes the status of all goals that are kept
log = logging.getLogger(__name__)


def _serve(
    node: Node, kind: Any, name: str, on_goal: Callable[[Any], None], on_cancel: Callable[[Any], bool]
) -> None:
    burst = QoSProfile(depth=2 * MAX_WAITING)
    ActionServer(
        node,
        kind,
        name,
        lambda _: kind.Result(),  # never run: `_finish` executes each goal once its result is known
        handle_accepted_callback=on_goal,
        cancel_callback=lambda goal: CancelResponse.ACCEPT if on_cancel(goal) else CancelResponse.REJECT,
        goal_service_qos_profile=burst,
        result_service_qos_profile=burst,
        result_timeout=_RESULT_SECONDS,
    )


def _finish(node: Node, goal: Any, result: Any, succeeded: bool) -> None:
    """From any thread. The goal's state changes on the executor's, where cancelling happens too."""

    def conclude(_: Any) -> Any:
        (goal.canceled if goal.is_cancel_requested else goal.succeed if succeeded else goal.abort)()
        return result

    assert node.executor is not None
    node.executor.create_task(goal.execute, conclude)


class InstructAction:
    """A goal is aborted if its event is refused, and can be cancelled for as long as it waits."""

    def __init__(self, node: Node, inbox: Inbox, submit: Callable[[Input], None]) -> None:
        self._node, self._inbox, self._submit = node, inbox, submit
        self._open: dict[bytes, Input] = {}
        _serve(node, Instruct, "instruct", self._on_goal, self._on_cancel)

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
            NextSteps(request_id=waiting.draft.request_id, status="error", message=message)
        )
        return True


class _Caller:
    def __init__(self, node: Node, goal: Any, forget: Callable[[], object]) -> None:
        self._node, self._goal, self._forget = node, goal, forget

    def numbered(self, revision: int) -> None:
        self._goal.publish_feedback(Instruct.Feedback(revision=revision))

    def answered(self, answer: NextSteps) -> None:
        self._forget()
        refused = answer.status == "error" and not answer.revision
        _finish(self._node, self._goal, Instruct.Result(next_steps=ros(answer)), not refused)


class PlanAction:
    """Plans take turns a step at a time, and the node calls `step` only while no live input waits."""

    def __init__(self, node: Node, wake: Callable[[], None]) -> None:
        self._node, self._wake = node, wake
        self._plans: deque[tuple[Any, Rollout | None]] = deque()
        _serve(node, Plan, "plan", self._on_goal, self._on_cancel)

    def step(self, planning: Planning) -> bool:
        try:
            goal, rollout = self._plans.popleft()
        except IndexError:
            return False
        try:
            if goal.is_cancel_requested:
                self._end(goal, rollout, "cancelled", "")
            elif step := next(rollout := rollout or _begin(planning, goal.request), None):
                goal.publish_feedback(Plan.Feedback(step=ros(step)))
                self._plans.append((goal, rollout))
            else:
                self._end(goal, rollout, rollout.stop_reason, rollout.message)
        except Exception as error:
            log.error("a plan failed: %s", error if isinstance(error, InputError) else repr(error))
            self._end(goal, rollout, "error", str(error))
        return True

    def abort_all(self) -> None:
        """A plan that has begun holds the models."""
        while self._plans:
            self._end(*self._plans.popleft(), "error", "the planner was unloaded")

    def _on_goal(self, goal: Any) -> None:
        if len(self._plans) >= MAX_PLANS:
            self._end(goal, None, "error", f"{MAX_PLANS} plans are being made already, which is the limit")
        else:
            self._plans.append((goal, None))
            self._wake()

    def _on_cancel(self, goal: Any) -> bool:
        """A plan that waits its turn ends now, and the one being worked on after its step."""
        for plan in [plan for plan in self._plans.copy() if plan[0] is goal]:
            with suppress(ValueError):  # the worker has just taken it
                self._plans.remove(plan)
                self._end(*plan, "cancelled", "")
        return True

    def _end(self, goal: Any, rollout: Rollout | None, reason: str, message: str) -> None:
        steps = [ros(step) for step in rollout.steps] if rollout else []
        _finish(
            self._node, goal, Plan.Result(steps=steps, stop_reason=reason, message=message), reason != "error"
        )


def _begin(planning: Planning, request: Any) -> Rollout:
    from stepgraph.runtime.advice.rollout import Rollout, new_task

    if request.goal.strip():
        return Rollout(
            planning.advisor, new_task(request.goal, request.subgoal), planning.scene, request.max_steps
        )
    task = planning.log.task
    if request.subgoal.strip():
        task = task.after(checked(Event(kind="subgoal", text=request.subgoal)))
    return Rollout(planning.task_advisor(), task, planning.scene, request.max_steps)
