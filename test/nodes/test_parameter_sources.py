import pytest

from stepgraph.node_support.parameter_sources import Recipient, check_sources
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.task.errors import InputError

PLANNER = Recipient("/r1", "planner_node", "planner_node", PlannerParameters)


def section(name, *lines):
    return f"{name}:\n  ros__parameters:\n" + "".join(f"    {line}\n" for line in lines)


def check(tmp_path, given):
    if isinstance(given, str):
        (tmp_path / "robot.yaml").write_text(given)
        given = ["--params-file", str(tmp_path / "robot.yaml")]
    check_sources(["planner_node", "--ros-args", *given], PLANNER)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (["-p", "mdoe:=library_only"], "mdoe; did you mean mode"),
        (["--param", "planner_node:colour:=red"], "no node has the parameter colour"),
        (["-p", "planer_node:mode:=library_only"], "did you mean planner_node"),
        (["-p", "tracker_node:mode:=library_only"], "mode is a parameter of planner_node"),
        (section("/**/planner_node", "mdoe: library_only"), "robot.yaml: .*did you mean mode"),
        (section("/r1/planner_node", "speed: 3"), "no node has the parameter speed"),
        (section("/**/tracker_node", "mode: library_only"), "mode is a parameter of planner_node"),
        (section("/**", "Mode: library_only"), "did you mean mode"),
        (section("/**", "mdoe: library-only"), "did you mean mode"),
        (section("/**", "libary: [a.md, b.md]"), "did you mean library"),
        (
            section("planner_node", "mode: library_only"),
            "nothing for /r1/planner_node: it names planner_node",
        ),
        (section("/r2/planner_node", "mode: library_only"), "nothing for /r1/planner_node"),
        (
            section("/**", "candidates: 2") + section("planner_node", "mode: auto"),
            "nothing for /r1/planner_node",
        ),
        (
            section("/**/planner_nod", "mode: auto") + section("/**/tracker_node", "device: cpu"),
            "planner_nod;",
        ),
        (
            section("/**/planner", "mode: library_only") + section("/**/tracker_node", "device: cpu"),
            "planner;",
        ),
        (section("/**/amcl", "alpha1: 0.2"), "nothing for /r1/planner_node"),
        (section("/**/planner_node", "mdoe: auto") + section("/**/planner_node", "explain: true"), "mdoe"),
    ],
)
def test_a_parameter_that_would_have_no_effect_is_refused(tmp_path, given, reason):
    with pytest.raises(InputError, match=reason):
        check(tmp_path, given)


@pytest.mark.parametrize(
    "given",
    [
        ["-p", "world:=room.yaml", "-p", "execute:=true", "-p", "use_sim_time:=true"],
        ["-p", "qos_overrides./next_steps.publisher.depth:=1", "-p", "camera_driver:fps:=30"],
        section("/**", "robot_radius: 0.3", "model: yolo.pt", "code: 7", "mode: library_only"),
        section("/**/tracker_node", "world: room.yaml"),
        section("/**/planner_node", "mode: auto") + section("/**/planner_server", "expected_frequency: 20"),
        section("/**", "mode: auto") + section("/r2/planner_node", "candidates: 2"),
        section("/r1/planner_node", "mode: auto") + section("/r2/planner_node", "mode: library_only"),
        "r1:\n  planner_node:\n    ros__parameters:\n      mode: auto\n",
        section("/*/planner_node", "mode: auto").replace("\n", "\r\n"),
    ],
)
def test_what_is_meant_for_other_nodes_is_left_to_them(tmp_path, given):
    assert check(tmp_path, given) is None
