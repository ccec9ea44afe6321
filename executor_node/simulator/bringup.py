"""The simulated robot and all three nodes, as child processes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from stepgraph.executor_node.simulator.record import Entry, read_record
from stepgraph.node_support.processes import ALL_NODES, NodeProcesses, ros_arguments
from stepgraph.task.files.yaml_documents import read_document
from stepgraph.task.resources import share_folder

FLAT = share_folder() / "config" / "sim" / "flat.yaml"
SIMULATOR = "executor_node.simulator"  # as `NodeProcesses` takes it
_RECORD = "robot.jsonl"


@dataclass(frozen=True)
class Simulation:
    nodes: NodeProcesses
    robot: NodeProcesses
    folder: Path

    def record(self) -> list[Entry]:
        """What the robot has been asked and has done so far."""
        return read_record(self.folder / _RECORD)

    def check(self) -> None:
        """Raise StepgraphError if a process has ended."""
        self.nodes.check()
        self.robot.check()


@contextmanager
def simulation(
    namespace: str,
    folder: Path,
    parameters: Mapping[str, object],
    robot_parameters: Mapping[str, object],
    runner: Sequence[str | Path] = (),
) -> Iterator[Simulation]:
    """Runs everything, with the logs in `folder`. `parameters` and `runner` are for the three nodes."""
    world = parameters.get("world") or FLAT
    given = {
        "skills": write_skills(folder),
        "captioner": "none",
        "execute": True,
        "preload": False,
        **parameters,
        "world": world,
    }
    robot_arguments = ros_arguments(
        namespace, {**robot_parameters, "world": world, "record": folder / _RECORD}
    )
    with (
        NodeProcesses(ros_arguments(namespace, given), folder, ALL_NODES, runner) as nodes,
        NodeProcesses(robot_arguments, folder, [SIMULATOR]) as robot,
    ):
        yield Simulation(nodes, robot, folder)


def write_skills(folder: Path) -> Path:
    """Write the shipped `mobile` skills into `folder`, each bound to its server. Returns the file."""
    document = read_document(share_folder() / "config" / "skills" / "mobile.yaml").data
    for name, skill in document["skills"].items():
        goal = dict(zip(("thing", "target"), (f"{{{each}}}" for each in skill["arguments"]), strict=False))
        skill["run"] = {"action": f"robot/{name}", "type": "stepgraph/action/SimulatedSkill", "goal": goal}
        skill["run"]["repeatable"] = name == "go_to"
    path = folder / "sim_skills.yaml"
    path.write_text(yaml.safe_dump(document, sort_keys=False), encoding="utf-8")
    return path
