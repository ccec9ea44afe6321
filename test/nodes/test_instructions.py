from dataclasses import replace

import pytest
from visualization_msgs.msg import MarkerArray

from stepgraph.node_support.topics import latched, ros
from stepgraph.srv import GetEvents, GetWorld
from stepgraph.task.messages import Entity, Observation


def places(world):
    return {entity.id: entity.location for entity in world.entities}


def test_a_burst_gets_one_answer_and_one_scene_each_in_order(robot):
    first, answered = robot.answers[-1].revision + 1, len(robot.answers)
    for number in range(100):
        robot.send(f"put cup on shelf{number}")
    robot.wait(lambda: robot.answers[-1].revision == first + 99)
    robot.world(first + 99)
    robot.event(first + 99)
    revisions = list(range(first, first + 100))
    assert [answer.revision for answer in robot.answers[answered:]] == revisions
    assert [answer.steps_done for answer in robot.answers[answered:]] == list(range(1, 101))
    assert [world.revision for world in robot.worlds[-100:]] == revisions
    assert [event.text for event in robot.events[-100:]] == [f"put cup on shelf{n}" for n in range(100)]
    assert all(answer.world_checked for answer in robot.answers[answered:])


def test_a_late_subscriber_gets_only_the_latest_answer(robot):
    from stepgraph.msg import NextSteps

    latest, heard = robot.instruct("wipe the table"), []
    subscription = robot.node.create_subscription(NextSteps, "next_steps", heard.append, latched(100))
    assert robot.wait(lambda: heard)[0].revision == latest.revision
    robot.node.destroy_subscription(subscription)


def test_each_kind_of_instruction(robot):
    assert robot.instruct("SubGoal: the desk").subgoal == "the desk"
    assert robot.instruct("step: put pen in drawer").steps_done == 1
    assert robot.instruct("failed: put cup in sink").steps_done == 1
    assert robot.instruct("done:").status == "done"
    assert robot.instruct("water the plants").goal == "water the plants"
    closed = robot.instruct("cancel:")
    assert closed.status == "idle"
    assert places(robot.world(closed.revision)) == {"pen": "drawer"}
    assert places(robot.world(robot.instruct("reset:").revision)) == {}


def test_undo_takes_back_a_step_in_the_world_too(robot):
    robot.instruct("put cup on shelf")
    robot.instruct("put cup in bin")
    answer = robot.instruct("undo:")
    assert answer.steps_done == 1
    assert places(robot.world(answer.revision)) == {"cup": "shelf"}
    assert places(robot.call(GetWorld, "get_world").world) == {"cup": "shelf"}


def test_bad_instructions_are_refused_at_once_and_the_task_is_kept(robot):
    before = robot.answers[-1]
    with robot.stalled("planner") as entered:
        robot.send("open the door")
        entered()
        robot.send("  ")
        robot.send("x" * 4097)
        assert "[ERROR]" in robot.logged("the instruction is empty")
        robot.logged("4,097 characters; the limit is 4,096")
    robot.wait(lambda: robot.answers[-1].revision > before.revision)
    after = robot.instruct("close the door")
    assert (after.revision, after.task_id, after.steps_done) == (before.revision + 2, before.task_id, 2)


@pytest.mark.parametrize(
    ("text", "reason"), [("gaol: sweep", "`goal:`"), ("", "empty"), ("answer:", "empty")]
)
def test_a_refusal_shows_on_next_steps_and_repeats_the_standing_answer(robot, text, reason):
    standing, shown = robot.answers[-1], robot.instruct(text)
    assert shown.message.startswith("refused: ") and reason in shown.message
    assert replace(shown, message=standing.message, extras=standing.extras) == standing
    assert robot.instruct("sweep").revision == standing.revision + 1


def test_a_stop_word_pauses_until_resume(robot):
    answers = [robot.instruct(text) for text in ("STOP", "put cup on shelf", "resume:")]
    assert [(a.status, len(a.candidates), a.steps_done) for a in answers] == [
        ("paused", 0, 0),
        ("paused", 0, 1),
        ("ok", 5, 1),
    ]


def test_no_step_is_offered_once_a_pause_has_arrived(robot):
    count = len(robot.answers)
    with robot.stalled("planner") as entered:
        robot.send("sweep")
        entered()
        robot.send("mop")
        robot.send("stop")
        robot.wait(lambda: robot.values("planner_node", "answers")["queue_depth"] == "2")
    robot.wait(lambda: len(robot.answers) == count + 3)
    assert [(a.status, a.candidates) for a in robot.answers[count:]] == [("paused", ())] * 3
    assert robot.instruct("resume:").steps_done == 2


def test_the_thousand_and_first_waiting_instruction_is_refused(new_robot):
    robot = new_robot(nodes=["planner_node"], ready=False, autostart=False)
    for number in range(1, 1001):
        robot.send(f"step {number}")
    robot.wait(lambda: robot.values("planner_node", "answers").get("queue_depth") == "1000")
    assert "1,000 instructions are waiting" in robot.request(text="one more").message


def test_an_exception_in_a_model_fails_one_answer_and_nothing_else(robot):
    failed = robot.instruct("explode")
    assert (failed.status, failed.message) == ("error", "the planner failed: the planner exploded")
    robot.show_colour("black")
    failed = robot.instruct("look around")
    assert (failed.status, failed.message) == ("error", "the captioner failed: the captioner saw nothing")
    robot.show_colour("red")
    assert "the tracker shattered" in robot.world(robot.instruct("shatter").revision).message
    answer = robot.instruct("put cup on shelf")
    assert (answer.status, answer.steps_done, answer.caption) == ("ok", 4, "red 8x6")
    robot.wait(lambda: "the captioner saw nothing" in robot.values("planner_node", "errors")["last_error"])


def test_only_a_change_that_a_detector_sees_makes_an_event(robot):
    before = robot.instruct("put cup on shelf").revision
    for place in ["floor"] * 20 + ["sink"] * 20:
        robot.deliver("observation", ros(Observation(entities=(Entity(id="cup", location=place),))))
    robot.wait(lambda: places(robot.worlds[-1]) == {"cup": "sink"})
    answer = robot.request(text="look around")
    kinds = [event.kind for event in robot.call(GetEvents, "get_events", from_revision=before + 1).events]
    assert kinds in (["observation", "observation", "step"], ["observation", "step"])
    assert answer.steps_done == 2


def test_without_vision_msgs_a_detector_is_told_what_is_missing(robot):
    publisher = robot.node.create_publisher(MarkerArray, "detections", 1)
    assert "install the package vision_msgs" in robot.logged("detections cannot be heard")
    robot.node.destroy_publisher(publisher)


def test_the_world_is_drawn_for_rviz(robot):
    drawn = []
    subscription = robot.node.create_subscription(MarkerArray, "world_markers", drawn.append, latched())
    robot.instruct("put cup on shelf")
    robot.wait(lambda: drawn and {marker.text for marker in drawn[-1].markers} == {"", "cup", "shelf"})
    assert {marker.header.frame_id for marker in drawn[-1].markers} == {"map"}
    robot.node.destroy_subscription(subscription)


def test_diagnostics_give_the_camera_the_device_latency_queue_and_errors(robot):
    robot.statuses.clear()
    robot.wait(lambda: robot.values("planner_node", "camera") and robot.values("tracker_node", "world"))
    assert int(robot.values("planner_node", "camera")["received"]) > 0
    assert float(robot.values("planner_node", "camera")["age"]) > 0
    assert float(robot.values("planner_node", "answers")["latency"]) > 0
    assert robot.values("planner_node", "answers")["queue_depth"] == "0"
    assert robot.values("tracker_node", "models")["device"] == "cpu"
    assert robot.values("tracker_node", "errors")["errors"].isdecimal()
