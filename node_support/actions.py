"""Action servers whose goals hold no thread and no task while they wait."""

from collections.abc import Callable
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.node import Node
from rclpy.qos import QoSProfile

_BURST = QoSProfile(depth=2000)
_RESULT_SECONDS = 60  # every change of state publishes the status of all goals that are kept


def serve(
    node: Node, kind: Any, name: str, on_goal: Callable[[Any], None], on_cancel: Callable[[Any], bool]
) -> ActionServer:
    """A server that accepts every goal and hands it to `on_goal`. `on_cancel` says whether one may end."""
    return ActionServer(
        node,
        kind,
        name,
        lambda _: kind.Result(),  # never run: `finish` executes each goal once its result is known
        handle_accepted_callback=on_goal,
        cancel_callback=lambda goal: CancelResponse.ACCEPT if on_cancel(goal) else CancelResponse.REJECT,
        goal_service_qos_profile=_BURST,
        result_service_qos_profile=_BURST,
        result_timeout=_RESULT_SECONDS,
    )


def finish(node: Node, goal: Any, result: Any, succeeded: bool) -> None:
    """End a goal, from any thread. Its state changes on the executor's, where cancelling happens too."""

    def conclude(_: Any) -> Any:
        (goal.canceled if goal.is_cancel_requested else goal.succeed if succeeded else goal.abort)()
        return result

    assert node.executor is not None
    node.executor.create_task(goal.execute, conclude)
