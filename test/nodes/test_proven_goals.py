"""A robot with a skill file, a world file and a detector. No model is needed for any of it."""

import random
import time

import pytest
from action_msgs.msg import GoalStatus
from rclpy.qos import qos_profile_sensor_data

from stepgraph.node_support.topics import ros
from stepgraph.srv import AskWorld
from stepgraph.task.messages import Entity, KeyValue, Observation
from stepgraph.task.places import attribute

ROOM = """
- {id: tray, name: tray, location: table}
- {id: red_block, name: block, location: table, attributes: {colour: red}}
- {id: blue_block, name: block, location: table, attributes: {colour: blue}}
"""


@pytest.fixture(scope="module")
def cell(run_robot, vision_msgs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cell")
    (folder / "room.yaml").write_text(ROOM)
    (folder / "labels.txt").write_text("table\ncup\n")
    files = {"world": folder / "room.yaml", "detection_labels": folder / "labels.txt"}
    with run_robot(folder, real=True, preload=False, captioner="none", skills="tabletop", **files) as robot:
        robot.set_parameter("planner_node", "unseen_after", 0.8)
        yield robot


@pytest.fixture
def robot(cell):
    cell.world(cell.request(kind="reset").revision)
    return cell


def call(step):
    return step.skill, *(argument.entity_id or argument.value for argument in step.arguments)


def things(robot):
    return {entity.id: entity for entity in robot.worlds[-1].entities}


def stream(robot, publisher, message, until):
    """Publish `message()` about 30 times a second."""
    due = 0.0

    def published():
        nonlocal due
        if time.monotonic() > due:
            publisher.publish(message())
            due = time.monotonic() + 0.03
        return until()

    timer = robot.node.create_timer(0.03, lambda: None)
    robot.wait(published)
    robot.node.destroy_timer(timer)


def test_a_proven_plan_is_followed_call_by_call_to_done(robot):
    plan = robot.outcome(robot.begin("plan", goal="put the red block on the tray")).result
    assert (plan.stop_reason, [call(step) for step in plan.steps]) == (
        "done",
        [("pick", "red_block"), ("place", "red_block", "tray")],
    )
    answer = robot.instruct("goal: put the red block on the tray")
    for planned in plan.steps:
        step = answer.candidates[0]
        assert (answer.status, step.source, step.conflict, call(step)) == ("ok", "skill", "", call(planned))
        answer = robot.request(skill=step.skill, arguments=step.arguments)
    block = next(entity for entity in robot.world(answer.revision).entities if entity.id == "red_block")
    assert (answer.status, block.location, block.source) == ("done", "tray", "skill")


def test_a_goal_that_fits_two_things_asks_and_takes_the_answer(robot):
    plan = robot.outcome(robot.begin("plan", goal="put the block on the tray")).result
    assert (plan.stop_reason, plan.steps) == ("ask", [])
    asked = robot.instruct("goal: put the block on the tray")
    assert (asked.status, asked.candidates) == ("ask", ()) and "red" in asked.message
    assert call(robot.instruct("answer: the blue one").candidates[0]) == ("pick", "blue_block")


def test_a_goal_that_cannot_be_done_is_blocked_until_the_world_allows_it(robot):
    outcome = robot.outcome(robot.begin("plan", goal="put the banana on the tray"))
    assert (outcome.status, outcome.result.stop_reason) == (GoalStatus.STATUS_SUCCEEDED, "blocked")
    blocked = robot.instruct("goal: put the banana on the tray")
    assert (blocked.status, blocked.candidates) == ("blocked", ()) and "banana" in blocked.message
    robot.deliver("observation", ros(Observation(entities=(Entity("b7", "banana", location="table"),))))
    assert call(robot.answer(blocked.revision + 1).candidates[0]) == ("pick", "b7")


def test_a_question_is_answered_on_the_topic_the_action_and_the_service_and_makes_no_event(robot):
    standing = robot.instruct("goal: put the red block on the tray")
    typed = robot.instruct("where is the tray?")
    assert (typed.revision, typed.status, typed.candidates) == (standing.revision, "ok", standing.candidates)
    assert "table" in typed.message and KeyValue("reply", typed.message) in typed.extras
    assert robot.request(text="Where is the tray").message == typed.message
    reply = robot.call(AskWorld, "ask_world", question="where is the tray?")
    assert (reply.known, reply.answer, reply.revision) == (True, typed.message, standing.revision)
    assert [entity.id for entity in reply.entities] == ["tray"]
    for question, said in [("where is the cat?", "I don't know"), (" ", "empty"), ("where " * 999, "limit")]:
        reply = robot.call(AskWorld, "ask_world", question=question)
        assert not reply.known and said in reply.answer
    assert robot.request(kind="pause").revision == standing.revision + 1


def array(vision_msgs, kind, *found):
    """Each of `found` is a label, an id, a centre and a size."""
    message = getattr(vision_msgs, f"Detection{kind}Array")()
    for label, id_, centre, size in found:
        one, result = getattr(vision_msgs, f"Detection{kind}")(id=id_), vision_msgs.ObjectHypothesisWithPose()
        result.hypothesis.class_id, result.hypothesis.score = label, random.uniform(0.7, 0.9)
        for axis, at, length in zip("xyz", centre, size, strict=False):
            setattr(one.bbox.center.position, axis, random.gauss(at, 0.001))
            setattr(*((one.bbox.size, axis) if kind == "3D" else (one.bbox, f"size_{axis}")), float(length))
        one.results = [result]
        message.detections.append(one)
    return message


@pytest.mark.parametrize(
    ("kind", "table", "cup"),
    [
        ("2D", ((320, 340), (640, 280)), ((120, 240), (50, 80))),
        ("3D", ((0, 0, 0.375), (1.2, 0.8, 0.75)), ((0.1, 0, 0.8), (0.08, 0.08, 0.1))),
    ],
)
def test_a_detector_fills_the_world_loses_a_thing_and_finds_it_under_a_new_id(
    robot, vision_msgs, kind, table, cup
):
    kind_of_message = getattr(vision_msgs, f"Detection{kind}Array")
    publisher = robot.node.create_publisher(kind_of_message, "detections", qos_profile_sensor_data)

    def show(*ids, until):
        cups = [("1", id_, *cup) for id_ in ids]
        stream(robot, publisher, lambda: array(vision_msgs, kind, ("0", "1", *table), *cups), until)

    try:
        show("7", until=lambda: "7" in things(robot))
        assert (things(robot)["7"].name, things(robot)["7"].location) == ("cup", "1")
        robot.answer(robot.worlds[-1].revision)
        robot.send("goal: put the cup on the tray")
        soon = time.monotonic() + 0.5
        show("7", until=lambda: robot.answers[-1].candidates and time.monotonic() > soon)
        assert call(robot.answers[-1].candidates[0]) == ("pick", "7")
        show(until=lambda: robot.answers[-1].status != "ok")
        assert (robot.answers[-1].status, things(robot)["7"].seen) == ("blocked", False)
        show("9", until=lambda: robot.answers[-1].status == "ok")
        assert call(robot.answers[-1].candidates[0]) == ("pick", "9") and "7" not in things(robot)
    finally:
        robot.node.destroy_publisher(publisher)


def test_a_large_noisy_detector_makes_no_events_until_a_thing_moves_and_undo_passes_over_it(robot):
    publisher, sent = robot.publisher(type(ros(Observation())), "observation"), []

    def frame(place):
        sent.append(place)
        noise = (KeyValue("x", f"{random.gauss(0.4, 0.001):.4f}"),)
        tubes = [Entity(f"tube_{n}", "tube", location="rack", attributes=noise) for n in range(200)]
        return ros(Observation(entities=(*tubes, Entity("pen", location=place))))

    robot.set_parameter("planner_node", "unseen_after", 0)
    goal = robot.request(kind="goal", text="put the red block on the tray")
    stream(robot, publisher, lambda: frame("desk"), lambda: len(sent) > 30)
    publisher.publish(frame("floor"))  # a last word
    robot.wait(lambda: "pen" in things(robot) and things(robot)["pen"].location == "floor")
    assert robot.worlds[-1].revision == goal.revision + 2
    undone = robot.request(kind="undo")
    assert undone.status == "idle" and attribute(robot.world(undone.revision).entities[-2], "x")
    robot.set_parameter("planner_node", "unseen_after", 0.8)
