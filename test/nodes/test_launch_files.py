"""`launch_ros` is in no Python registry, so the launch files are read as text and held against the nodes."""

import ast
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from stepgraph.executor_node.parameters import ExecutorParameters
from stepgraph.node_support.processes import ALL_NODES
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.tracker_node.parameters import TrackerParameters

ROOT = Path(__file__).parents[2]
PARAMETERS = {
    "planner_node": PlannerParameters,
    "tracker_node": TrackerParameters,
    "executor_node": ExecutorParameters,
}


def names(file, constant):
    """The keys of a module's dict, or the words of its other constants."""
    tree = ast.parse((ROOT / "launch" / file).read_text())
    (value,) = (n.value for n in tree.body if isinstance(n, ast.Assign) and n.targets[0].id == constant)
    parts = value.keys if isinstance(value, ast.Dict) else ast.walk(value)
    return {word for part in parts if isinstance(part, ast.Constant) for word in part.value.split()}


def test_the_launch_files_name_only_what_exists():
    arguments = names("stepgraph.launch.py", "ARGUMENTS") | names("stepgraph.launch.py", "OVERRIDES")
    nav2 = {"namespace", "use_sim_time", "params_file", "autostart", "use_respawn", "log_level"}
    assert arguments >= nav2 | {"device", "image_topic", "rviz", "record"}
    assert names("replay.launch.py", "FIXED") <= arguments
    assert names("stepgraph.launch.py", "OVERRIDES") <= {
        n for p in PARAMETERS.values() for n in p.model_fields
    }
    assert names("stepgraph.launch.py", "NODES") == set(ALL_NODES)
    assert all((ROOT / "scripts" / node).is_file() for node in ALL_NODES)


def test_recorded_and_played_topics_are_the_nodes_own(shared_robot):
    node = shared_robot.node
    wanted = names("stepgraph.launch.py", "RECORDED")
    assert names("replay.launch.py", "PLAYED") < wanted
    full_names = {f"{node.get_namespace()}/{name}" for name in wanted - {"caption_in", "execution"}}
    assert shared_robot.wait(lambda: full_names <= dict(node.get_topic_names_and_types()).keys())


@pytest.mark.parametrize("node", ALL_NODES)
def test_the_parameter_file_and_the_docs_list_each_parameter_at_its_default(node):
    listed = yaml.safe_load((ROOT / "config/stepgraph.yaml").read_text())[f"/**/{node}"]["ros__parameters"]
    for_models = {"device", "precision", "preload"} if node == "executor_node" else set()
    assert listed.keys() == PARAMETERS[node].model_fields.keys() - for_models
    assert PARAMETERS[node](**listed) == PARAMETERS[node]()
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("ros-interface.md", "executor.md"))
    assert [name for name in listed if f"`{name}`" not in manual] == []


def test_the_rviz_view_shows_the_markers_in_their_frame():
    view = yaml.safe_load((ROOT / "config/stepgraph.rviz").read_text())["Visualization Manager"]
    assert view["Displays"][0]["Topic"]["Value"] == "world_markers"
    assert view["Global Options"]["Fixed Frame"] == TrackerParameters().marker_frame


def test_the_large_image_profile_uses_the_transports_that_it_declares():
    profile = ElementTree.parse(ROOT / "config/fastdds_large_images.xml")
    used = [element.text for element in profile.findall(".//{*}userTransports/{*}transport_id")]
    assert used == [element.text for element in profile.findall(".//{*}transport_descriptor/{*}transport_id")]
