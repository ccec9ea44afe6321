import re
import signal
from pathlib import Path

import pytest
from lifecycle_msgs.srv import GetState
from rcl_interfaces.srv import DescribeParameters

from stepgraph.node_support.processes import NODES
from stepgraph.task.errors import StepgraphError


def megabytes(robot, node):
    status = Path(f"/proc/{robot.nodes.running[node].pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1000


def state(robot, node):
    return robot.call(GetState, f"{node}/get_state").current_state.label


def test_instructions_sent_while_models_load_are_answered_afterwards(new_robot, tmp_path):
    (tmp_path / "load").touch()
    robot = new_robot(ready=False)
    robot.wait((tmp_path / "load.entered").exists)
    robot.show_colour("blue")
    robot.send("goal: tidy up")
    robot.send("put cup on shelf")
    robot.wait(lambda: robot.values("planner_node", "answers").get("queue_depth") == "2")
    assert state(robot, "planner_node") == "configuring"
    robot.wait(lambda: robot.values("tracker_node", "world"))  # a latch keeps one scene for a late subscriber
    (tmp_path / "load").unlink()
    assert robot.world(2).entities[0].location == "shelf"
    robot.wait(lambda: len(robot.answers) == 2)
    assert [(answer.revision, answer.caption) for answer in robot.answers] == [
        (1, "blue 8x6"),
        (2, "blue 8x6"),
    ]
    assert [world.revision for world in robot.worlds] == [1, 2]


@pytest.mark.parametrize("node", NODES)
def test_ten_cycles_free_the_models_and_keep_the_task(robot, node):
    robot.instruct("put cup on shelf")
    loaded, freed = megabytes(robot, node), []
    for _ in range(10):
        assert robot.change(node, "deactivate") and robot.change(node, "cleanup")
        freed.append(megabytes(robot, node))
        assert robot.change(node, "configure") and robot.change(node, "activate")
    assert max(freed) < loaded - 30
    assert freed[-1] < freed[0] + 10
    answer = robot.instruct("put pen in drawer")
    assert answer.steps_done == 2
    assert {entity.id for entity in robot.world(answer.revision).entities} == {"cup", "pen"}


def test_an_inactive_node_answers_once_it_is_active_again(robot):
    count = len(robot.answers)
    assert not robot.change("planner_node", "configure")
    assert robot.change("planner_node", "deactivate")
    robot.send("sweep")
    robot.wait(lambda: robot.values("planner_node", "answers")["queue_depth"] == "1")
    assert len(robot.answers) == count
    assert robot.change("planner_node", "activate")
    assert robot.wait(lambda: robot.answers[count:])[0].steps_done == 1


def test_a_missing_model_is_named_and_can_be_put_right(new_robot):
    robot = new_robot(nodes=["planner_node"], ready=False, checkpoint="missing", world_timeout=0)
    robot.send("goal: tidy up")
    with pytest.raises(StepgraphError, match="there is no checkpoint at missing"):
        robot.wait_until_ready(["planner_node"])
    robot.wait(lambda: state(robot, "planner_node") == "unconfigured")
    robot.set_parameter("planner_node", "checkpoint", "household")
    assert robot.change("planner_node", "configure") and robot.change("planner_node", "activate")
    assert robot.wait(lambda: robot.answers)[0].goal == "tidy up"


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("candidates", 11, "candidates.*out of range"),
        ("candidates", "many", "candidates cannot be 'many'"),
        ("max_frame_age", -1, "max_frame_age cannot be -1"),
        ("caption_rate", float("nan"), "caption_rate"),
        ("roi", [1, 2, 3], "roi cannot be"),
        ("mode", "library_only", "library_only needs a library"),
        ("checkpoint", "household", "checkpoint is read when the models load"),
    ],
)
def test_a_bad_parameter_is_refused_by_name(shared_robot, name, value, reason):
    with pytest.raises(StepgraphError, match=reason):
        shared_robot.set_parameter("planner_node", name, value)


def test_a_parameter_is_described_and_changes_at_run_time(robot):
    (told,) = robot.call(
        DescribeParameters, "planner_node/describe_parameters", names=["candidates"]
    ).descriptors
    assert (told.description, told.integer_range[0].to_value) == ("How many next steps to give.", 10)
    with robot.parameter("candidates", 2, then=5):
        assert len(robot.instruct("sweep").candidates) == 2


@pytest.mark.parametrize("parameter", [{"candidates": 0}, {"mdoe": "library_only"}])
def test_a_bad_parameter_at_the_start_ends_the_node_with_its_name(new_robot, parameter):
    with pytest.raises(StepgraphError, match=f"exit code 1.*the parameter {next(iter(parameter))}"):
        new_robot(nodes=["planner_node"], ready=False, **parameter).wait_until_ready(["planner_node"])


@pytest.mark.parametrize(("busy", "number"), [("load", signal.SIGINT), ("planner", signal.SIGTERM)])
def test_a_signal_ends_both_nodes_at_once_and_what_waited_is_named(new_robot, tmp_path, busy, number):
    if busy == "load":
        (tmp_path / busy).touch()
    robot = new_robot(ready=busy != "load")
    (tmp_path / busy).touch()
    robot.send("goal: tidy up")
    robot.wait((tmp_path / f"{busy}.entered").exists)
    robot.send("put cup on shelf")
    waiting = "2" if busy == "load" else "1"
    robot.wait(lambda: robot.values("planner_node", "answers").get("queue_depth") == waiting)
    robot.logged("loading", "tracker_node")
    for process in robot.nodes.running.values():
        process.send_signal(number)
    assert [process.wait(60) for process in robot.nodes.running.values()] == [0, 0]
    robot.watch = lambda: None
    assert f"stopped with {waiting} waiting" in robot.logged('"put cup on shelf"')
    assert robot.wait(lambda: robot.answers and '"put cup on shelf"' in robot.answers[-1].message)


def test_two_robots_share_a_parameter_file_and_nothing_else(new_robot, tmp_path):
    shipped = Path(__file__).parents[2] / "config/stepgraph.yaml"
    file = tmp_path / "fleet.yaml"
    file.write_text(
        shipped.read_text().replace("candidates: 5", "candidates: 2").replace("timeout: 2.0", "timeout: 90.0")
    )
    robots = []
    for name in ("r1", "r2"):
        (tmp_path / name).mkdir()
        robots.append(new_robot(tmp_path / name, ready=False, arguments=["--params-file", str(file)]))
    for robot, thing in zip(robots, ["cup", "pen"], strict=True):
        robot.wait_until_ready()
        robot.instruct(f"goal: move the {thing}")
        assert len(robot.instruct(f"put {thing} on shelf").candidates) == 2
    for robot, thing in zip(robots, ["cup", "pen"], strict=True):
        answer = robot.instruct("look")
        assert (answer.revision, answer.goal) == (3, f"move the {thing}")
        assert [entity.id for entity in robot.world(3).entities] == [thing]
