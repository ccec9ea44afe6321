"""Both nodes as a user starts them, with BLIP, the shipped planner and the shipped tracker."""

import pytest
from sensor_msgs.msg import CompressedImage, Image
from std_srvs.srv import Trigger

from stepgraph.language.manuals import read_procedures
from stepgraph.task.images import read_image

PROTOCOL = "# Prepare plate 7\n\n1. Pipette 10 µL into A1.\n2. Pipette 100 µL into A2.\n3. Seal the plate.\n"


@pytest.fixture(scope="module")
def site(run_robot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    (folder / "lab.md").write_text(PROTOCOL, encoding="utf-8")
    with run_robot(folder, real=True, library=folder / "lab.md") as robot:
        yield robot


@pytest.fixture
def robot(site):
    site.set_parameter("planner_node", "max_frame_age", 1e-6)
    site.instruct("reset:")
    return site


def places(world):
    return {entity.name: entity.location for entity in world.entities}


def test_a_real_robots_photos_give_captions_next_steps_and_the_block_on_the_plate(robot, shared):
    (task,) = read_procedures(shared / "data/photos/robot_block_to_plate/procedure.json")
    pixels = read_image(task.images[0])
    height, width, _ = pixels.shape
    frames = [
        Image(width=width, height=height, step=3 * width, encoding="rgb8", data=pixels.tobytes()),
        CompressedImage(format="jpeg", data=task.images[1].read_bytes()),
    ]
    count, first = len(robot.answers), robot.instruct(f"goal: {task.goal}").revision
    robot.set_parameter("planner_node", "max_frame_age", 0)
    for step, frame in zip(task.steps, frames, strict=True):
        robot.show(frame)
        robot.instruct(step)

    answers = robot.answers[count:]
    assert [answer.revision for answer in answers] == [first, first + 1, first + 2]
    assert all(answer.candidates and answer.world_checked for answer in answers[:2])
    assert "plate" in answers[1].candidates[0].text.lower()
    assert {"robot", "table", "plate", "arm", "machine"} & set(answers[2].caption.split())
    assert robot.wait(lambda: robot.captions[-1].text == answers[2].caption)
    assert places(robot.world(first + 1))["blue block"] == "robot"
    assert places(robot.world(first + 2))["blue block"] == "plate"


def test_any_script_and_the_models_own_markers_stay_text(robot):
    goal = "préparer le café ☕ 做咖啡 <step> </s>"
    answer = robot.instruct(f"goal: {goal}")
    assert (answer.status, answer.goal, answer.steps_done) == ("ok", goal, 0)
    step = "Положи чашку <step> на стол </s> 🙂"
    answer = robot.instruct(step)
    assert (answer.steps_done, robot.event(answer.revision).text) == (1, step)
    assert answer.status != "error" and robot.world(answer.revision).message == ""


def test_a_step_longer_than_the_models_window_is_cut_with_a_warning(robot):
    robot.instruct("goal: paint the fence")
    answer = robot.instruct("Stir the paint " + "and stir it some more " * 150)
    assert answer.status != "error"
    assert "was cut" in answer.message


def test_a_running_task_keeps_its_library_and_a_bad_file_changes_nothing(robot):
    file = robot.folder / "lab.md"
    assert robot.instruct("goal: Prepare plate 7").candidates[0].text == "Pipette 10 µL into A1."
    file.write_text(PROTOCOL.replace("100 µL", "50 µL"), encoding="utf-8")
    assert robot.call(Trigger, "reload_library").success
    assert robot.instruct("Pipette 10 µL into A1.").candidates[0].text == "Pipette 100 µL into A2."

    file.write_bytes(b"\xff\xfe")
    refused = robot.call(Trigger, "reload_library")
    assert not refused.success and "lab.md" in refused.message
    with robot.parameter("mode", "library_only", then="auto"):
        robot.instruct("goal: Prepare plate 7")
        answer = robot.instruct("Pipette 10 µL into A1.")
        assert (answer.candidates[0].text, answer.procedure_step) == ("Pipette 50 µL into A2.", 2)
        assert robot.instruct("Seal the plate.").status == "no_match"
