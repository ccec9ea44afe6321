"""The `execute` action, which carries a whole goal out."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node

from stepgraph.action import Execute
from stepgraph.node_support.actions import finish, serve
from stepgraph.node_support.topics import ros
from stepgraph.runtime.execution.executor import Executor
from stepgraph.runtime.execution.whole_goals import WholeGoal
from stepgraph.task.messages import Execution
from stepgraph.task.vocabulary import Status


class ExecuteAction:
    """A goal succeeds only with the status `done`."""

    def __init__(self, node: Node, rules: Executor, changed: Callable[[], None]) -> None:
        self._node, self._rules, self._changed = node, rules, changed
        self._open: list[tuple[Any, WholeGoal]] = []
        serve(node, Execute, "execute", self._on_goal, self._on_cancel)

    def prepare(self) -> None:
        """Call it before the executor advances."""
        for _, goal in self._open:
            goal.prepare()

    def conclude(self, shown: Execution) -> None:
        """End the goals that are over, given what the executor now shows."""
        for handle, goal in list(self._open):
            if ending := goal.result(shown):
                self._open.remove((handle, goal))
                done, steps = ending.status == Status.DONE, [ros(step) for step in ending.steps]
                result = Execute.Result(
                    success=done, status=str(ending.status), message=ending.message, steps=steps
                )
                finish(self._node, handle, result, done)

    def tell(self, shown: Execution) -> None:
        """Give feedback."""
        for handle, _ in self._open:
            handle.publish_feedback(Execute.Feedback(progress=ros(shown)))

    def _on_goal(self, handle: Any) -> None:
        self._open.append((handle, WholeGoal(self._rules, handle.request.goal)))
        self._changed()

    def _on_cancel(self, cancelled: Any) -> bool:
        for handle, goal in self._open:
            if handle is cancelled:
                goal.cancel()
        self._changed()
        return True
