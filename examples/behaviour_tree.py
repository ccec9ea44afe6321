"""A py_trees tree whose leaves are whole goals for the `execute` action.

stepgraph sim
python examples/behaviour_tree.py --ros-args -r __ns:=/sim      # in a second terminal
"""

import sys
from typing import Any

import rclpy
from py_trees import behaviour, composites, display
from py_trees.common import Status
from rclpy.action import ActionClient

from stepgraph.action import Execute


class Achieve(behaviour.Behaviour):
    """Succeeds when its goal is done. If the tree moves on before then, the goal is cancelled."""

    def __init__(self, client: ActionClient, goal: str) -> None:
        super().__init__(goal)
        self._client = client
        self._accepted: Any = None
        self._result: Any = None

    def initialise(self) -> None:
        self._result = None
        self._accepted = self._client.send_goal_async(Execute.Goal(goal=self.name), self._on_feedback)

    def update(self) -> Status:
        if self._accepted.done() and not self._result:
            self._result = self._accepted.result().get_result_async()
        if not (self._result and self._result.done()):
            return Status.RUNNING
        result = self._result.result().result
        self.feedback_message = f"{result.status} after {len(result.steps)} steps {result.message}".strip()
        return Status.SUCCESS if result.success else Status.FAILURE

    def terminate(self, new_status: Status) -> None:
        if new_status == Status.INVALID and self.status == Status.RUNNING:
            self._accepted.add_done_callback(lambda accepted: accepted.result().cancel_goal_async())

    def _on_feedback(self, message: Any) -> None:
        progress = message.feedback.progress
        self.feedback_message = f"{progress.state}: {progress.message or progress.step.text}"


def tree(client: ActionClient) -> behaviour.Behaviour:
    """There is no banana in the simulated flat, so the apple has to do."""
    snacks = [Achieve(client, "Bring me a banana."), Achieve(client, "Bring me an apple.")]
    steps = [composites.Selector("a snack", True, snacks), Achieve(client, "Turn on the lamp.")]
    return composites.Sequence("evening", True, steps)


def main() -> None:
    rclpy.init()
    node = rclpy.create_node("behaviour_tree")
    client = ActionClient(node, Execute, "execute")
    if not client.wait_for_server(60.0):
        sys.exit("nothing serves `execute`; start `stepgraph sim`, or the nodes with execute:=true")
    root = tree(client)
    while root.status in (Status.INVALID, Status.RUNNING):
        root.tick_once()
        rclpy.spin_once(node, timeout_sec=0.1)
    print(display.ascii_tree(root, show_status=True))
    rclpy.shutdown()
    sys.exit(root.status != Status.SUCCESS)


if __name__ == "__main__":
    main()
