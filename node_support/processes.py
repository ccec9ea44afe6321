"""The nodes as child processes, where there is no `ros2 launch`."""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from stepgraph.node_support.running import PARENT_VARIABLE
from stepgraph.task.errors import StepgraphError

NODES = ("planner_node", "tracker_node")  # those that answer; the executor only acts on their answers
ALL_NODES = (*NODES, "executor_node")
_STOP_SECONDS = 5.0


def require_ros() -> None:
    """Raise StepgraphError if this install cannot run the nodes."""
    if not (find_spec("rclpy") and find_spec("stepgraph.msg")):
        raise StepgraphError(
            "this install has no ROS, so it cannot run the nodes; use `stepgraph predict` and "
            "`stepgraph track`, or build with colcon, or install with pip on Linux x86-64"
        )


def isolate() -> str:
    """Keep this process and its children on this host. Returns a namespace that no robot uses."""
    os.environ.setdefault("ROS_DOMAIN_ID", str(random.SystemRandom().randint(1, 101)))
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    if os.environ.get("ROS_DISTRO") == "humble":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"
    return f"/stepgraph_{os.urandom(3).hex()}"


def ros_arguments(namespace: str, parameters: Mapping[str, object]) -> list[str]:
    """The command-line arguments that give a node that namespace and those parameters."""
    arguments = ["--ros-args", "-r", f"__ns:={namespace}"]
    for name, value in parameters.items():
        arguments += ["-p", f"{name}:={json.dumps(value, default=str, ensure_ascii=False)}"]
    return arguments


class NodeProcesses:
    """Starts `nodes` on entry and stops them on exit. With `logs`, each writes to a file in that folder."""

    def __init__(
        self,
        arguments: Sequence[str] = (),
        logs: Path | None = None,
        nodes: Sequence[str] = NODES,
        runner: Sequence[str | Path] = (),
    ) -> None:
        """`runner` is a script, with its arguments, that is given a node's name and runs that node."""
        self.arguments = list(arguments)
        self.running: dict[str, subprocess.Popen[bytes]] = {}
        self._logs, self._nodes, self._runner = logs, nodes, runner

    def __enter__(self) -> NodeProcesses:
        for node in self._nodes:
            self.start(node)
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.running.values():
            process.terminate()
        for node, process in list(self.running.items()):
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.kill(node)

    def start(self, node: str) -> None:
        """Start one node, such as `planner_node`, without waiting for it."""
        output = (self._logs / f"{node}.log").open("ab") if self._logs else None
        program = [*self._runner, node] if self._runner else ["-m", f"stepgraph.{node}.main"]
        self.running[node] = subprocess.Popen(
            [sys.executable, *program, *self.arguments],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env={**os.environ, PARENT_VARIABLE: str(os.getpid())},
            start_new_session=True,  # Ctrl-C goes to the parent, which then stops them
        )
        if output:
            output.close()

    def kill(self, node: str) -> None:
        """End one node with SIGKILL."""
        process = self.running.pop(node)
        process.kill()
        process.wait()

    def log(self, node: str) -> str:
        """What the node has printed so far, or "" if no logs are kept."""
        return (self._logs / f"{node}.log").read_text(errors="replace") if self._logs else ""

    def check(self) -> None:
        """Raise StepgraphError if a node has ended."""
        for node, process in self.running.items():
            if (code := process.poll()) is not None:
                last_words = self.log(node).strip().rpartition("\n")[2]
                raise StepgraphError(f"{node} ended with exit code {code}. {last_words}".strip())
