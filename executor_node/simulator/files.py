"""The world file and the skill file of the simulated robot."""

from pathlib import Path

import yaml

from stepgraph.task.files.yaml_documents import read_document
from stepgraph.task.resources import share_folder

NODE = "executor_node.simulator"  # as `NodeProcesses` takes it
FLAT = share_folder() / "config" / "sim" / "flat.yaml"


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
