"""An executive that drives the toy tabletop through the `instruct` action.

stepgraph up --ros-args -p skills:=tabletop -p captioner:=none
python examples/executive.py --tasks 5
"""

import argparse
import uuid
from collections.abc import Callable
from typing import Any

import rclpy
from rclpy.action import ActionClient
from rclpy.node import Node
from tabletop import Tabletop

from stepgraph.action import Instruct
from stepgraph.msg import Entity, Event, NextSteps

MAX_CALLS = 20
PATIENCE = 300.0  # seconds; the first answer waits for the models to load


class Planner:
    """Sends an event and returns that event's own answer."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._client = ActionClient(node, Instruct, "instruct")
        if not self._client.wait_for_server(PATIENCE):
            raise SystemExit("nothing serves `instruct`; start the nodes with `stepgraph up`")

    def instruct(self, **fields: Any) -> NextSteps:
        event = Event(request_id=uuid.uuid4().hex, **fields)
        handle = self._wait(self._client.send_goal_async(Instruct.Goal(event=event)))
        if not handle.accepted:
            raise SystemExit("planner_node refused the event; its log says why")
        return self._wait(handle.get_result_async()).result.next_steps

    def _wait(self, future: Any) -> Any:
        rclpy.spin_until_future_complete(self._node, future, timeout_sec=PATIENCE)
        if not future.done():
            raise SystemExit("planner_node did not answer")
        return future.result()


def detections(table: Tabletop) -> list[Entity]:
    return [
        Entity(id=id_, name=id_.replace("_", " "), exists=True, location=at)
        for id_, at in table.where.items()
    ]


def run_task(instruct: Callable[..., NextSteps], table: Tabletop) -> bool:
    """True if stepgraph says that the task is done, and it really is."""
    print(table.goal)
    instruct(kind="reset")
    instruct(kind="observation", entities=detections(table))
    answer = instruct(kind="goal", text=table.goal)
    for _ in range(MAX_CALLS):
        step = answer.candidates[0] if answer.status == "ok" and answer.candidates else None
        if step is None or step.conflict or not step.skill:
            break
        arguments = {argument.name: argument.entity_id or argument.value for argument in step.arguments}
        kind = "step" if table.execute(step.skill, arguments) else "failed"
        print(f"  {kind:8} {step.skill}({', '.join(arguments.values())})")
        answer = instruct(kind=kind, text=step.text, skill=step.skill, arguments=step.arguments)
        if table.disturb():
            print("  observed that something was moved")
            answer = instruct(kind="observation", entities=detections(table))
    finished = answer.status == "done" and table.solved
    print("  finished" if finished else f"  gave up at status {answer.status} {answer.message}")
    instruct(kind="done" if finished else "cancel")
    return finished


def main() -> None:
    parser = argparse.ArgumentParser(description="Drive a toy tabletop through stepgraph.")
    parser.add_argument("--tasks", type=int, default=5, help="how many tasks to run")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first task")
    options, ros_arguments = parser.parse_known_args()
    rclpy.init(args=ros_arguments)
    try:
        planner = Planner(rclpy.create_node("executive"))
        seeds = range(options.seed, options.seed + options.tasks)
        finished = sum(run_task(planner.instruct, Tabletop(seed)) for seed in seeds)
        print(f"finished {finished} of {options.tasks} tasks")
    finally:
        rclpy.try_shutdown()


if __name__ == "__main__":
    main()
