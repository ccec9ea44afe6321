"""The real checker, planner, tracker and executor, with a robot whose camera shows what the test says."""

import pytest
from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import Image
from std_srvs.srv import Trigger

from stepgraph.evaluation.bench.workload import CHECKED_STEP
from stepgraph.node_support.processes import ALL_NODES
from stepgraph.node_support.topics import latched
from stepgraph.task.checks import extra

SKILLS = """
version: 1
skills:
  move:
    phrases: ["put the {object} on the {target}"]
    arguments: {object: entity, target: entity}
    effects: [object at target]
    run: {service: move, type: std_srvs/srv/Trigger}
  turn_on:
    phrases: ["turn on the {device}"]
    arguments: {device: entity}
    effects: [device is on]
    run: {service: turn_on, type: std_srvs/srv/Trigger}
"""
WORLD = """
entities:
  - {id: table}
  - {id: ball, name: red ball, location: table}
  - {id: plate, name: white plate, location: table}
  - {id: lamp, location: table, attributes: {"on": false}}
"""


@pytest.fixture(scope="module")
def robot(run_robot, tmp_path_factory, table):
    folder = tmp_path_factory.mktemp("checking")
    files = {"skills": folder / "skills.yaml", "world": folder / "world.yaml"}
    files["skills"].write_text(SKILLS)
    files["world"].write_text(WORLD)
    settings = {
        "checker": "default",
        "captioner": "none",
        "preload": False,
        "execute": True,
        "max_frame_age": 0,
    }
    with run_robot(
        folder, real=True, nodes=ALL_NODES, state_dir=folder / "state", **files, **settings
    ) as robot:
        robot.see = lambda name: robot.show(
            Image(width=640, height=480, step=1920, encoding="rgb8", data=table[name].tobytes())
        )
        robot.calls, robot.results = [], []

        def call(name, response):
            robot.calls.append(name)
            if name == "move":
                camera = robot.publisher(Image, "image")
                camera.publish(
                    Image(
                        width=640,
                        height=480,
                        step=1920,
                        encoding="rgb8",
                        data=table[robot.results.pop(0)].tobytes(),
                    )
                )
                camera.wait_for_all_acked()
            response.success = True
            return response

        for name in ("move", "turn_on"):
            robot.node.create_service(Trigger, name, lambda _, response, name=name: call(name, response))
        yield robot


def start(robot, goal, *results):
    robot.instruct("reset:")
    robot.calls[:], robot.results[:] = [], results
    robot.see("before")
    return robot.request(kind="goal", text=goal).revision


def later(robot, revision, kind):
    return [event for event in robot.events if event.revision > revision and event.kind == kind]


def test_the_executor_stops_at_a_contradicted_step_and_does_it_again(robot):
    drawn = []
    robot.node.create_subscription(Image, "check_image", drawn.append, latched())
    began = start(robot, f"{CHECKED_STEP}, then turn on the lamp", "unmoved", "placed")
    (check,) = robot.wait(lambda: later(robot, began, "check"))
    step = robot.answer(int(extra(check, "step")))
    assert (step.status, extra(step, "checking")) == ("ok", str(step.revision))
    asked = robot.answer(check.revision)
    assert (asked.status, extra(asked, "checking")) == ("ask", "")
    assert "red ball is still where it was" in asked.message
    robot.wait(lambda: "camera contradicts" in robot.executions[-1].message)
    assert robot.calls == ["move"]
    assert robot.wait(lambda: drawn)[0].encoding == "rgb8"

    robot.send("answer: no")
    robot.wait(lambda: later(robot, began, "done"))
    assert robot.calls == ["move", "move", "turn_on"]
    assert [extra(event, "verdict") for event in later(robot, began, "check")] == [
        "contradicted",
        "confirmed",
    ]


@pytest.mark.parametrize(("picture", "fault"), [("before", "frozen"), ("covered", "covered")])
def test_a_blind_camera_is_noticed_and_changes_nothing(robot, picture, fault):
    began = start(robot, CHECKED_STEP, picture)
    robot.wait(lambda: later(robot, began, "done"))
    (check,) = later(robot, began, "check")
    assert (extra(check, "verdict"), fault in check.note) == ("unsure", True)
    robot.wait(lambda: fault in robot.status("planner_node", "checker").message)
    assert robot.status("planner_node", "checker").level == DiagnosticStatus.WARN
