import os
import signal
import time

import pytest

from stepgraph.node_support.diagnostics import ERROR, OK
from stepgraph.node_support.processes import NODES
from stepgraph.srv import GetWorld


@pytest.fixture(scope="module")
def lasting_robot(run_robot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lasting")
    (folder / "room.yaml").write_text("tray: bench\n")
    with run_robot(folder, state_dir=folder / "state", world=folder / "room.yaml") as robot:
        assert places(robot.world(0)) == {"tray": "bench"}
        yield robot


@pytest.fixture
def robot(lasting_robot):
    for text in ("reset:", "goal: tidy up", "put cup on shelf", "put pen in bin", "undo:"):
        answer = lasting_robot.instruct(text)
    lasting_robot.world(answer.revision)
    return lasting_robot


def places(world):
    return {entity.id: entity.location for entity in world.entities}


def restored_answer(robot, *nodes):
    count = len(robot.answers)
    robot.restart(*nodes)
    return robot.wait(lambda: robot.answers[count:])[0]


def test_after_both_are_killed_the_task_the_world_and_old_requests_are_the_same(robot):
    first = robot.request(request_id="r-1", text="put fork in drawer")
    assert robot.answers[-1] == first
    last = robot.instruct("sweep")
    world, count = robot.world(last.revision), len(robot.worlds)
    with (robot.folder / "state/journal.jsonl").open("ab") as journal:
        journal.write(b'{"event":{"revision":9')  # a torn write
    answer = restored_answer(robot, *NODES)
    assert (answer.revision, answer.task_id, answer.steps_done) == (last.revision, last.task_id, 3)
    assert "restored" in answer.message
    (restored,) = robot.wait(lambda: [w for w in robot.worlds[count:] if w.revision])
    assert (restored.revision, restored.entities) == (world.revision, world.entities)
    assert "restored" in restored.message
    assert robot.request(request_id="r-1", text="put fork in drawer") == first
    assert robot.instruct("sweep").revision == last.revision + 1


def test_with_the_tracker_down_the_planner_carries_on_and_the_tracker_catches_up(robot):
    robot.nodes.kill("tracker_node")
    count = len(robot.worlds)
    with robot.parameter("world_timeout", 0.2, then=90):
        answers = [robot.instruct(text) for text in ("put pen in drawer", "put cup in sink")]
    assert [(answer.status, answer.world_checked) for answer in answers] == [("ok", False)] * 2
    with robot.stalled("load"):  # a latch keeps only one scene for a subscriber that is found late
        robot.statuses.clear()
        robot.nodes.start("tracker_node")
        robot.wait(lambda: robot.values("tracker_node", "world"))
    assert places(robot.world(answers[1].revision)) == {"tray": "bench", "pen": "drawer", "cup": "sink"}
    assert [world.revision for world in robot.worlds[count:] if world.revision] == [
        a.revision for a in answers
    ]
    robot.wait(lambda: robot.instruct("look").world_checked)


def test_a_stale_task_comes_back_closed_and_the_world_stays(robot):
    last, long_ago = robot.answers[-1], time.time() - 7200
    os.utime(robot.folder / "state/journal.jsonl", (long_ago, long_ago))
    answer = restored_answer(robot, "planner_node")
    assert (answer.revision, answer.status) == (last.revision + 1, "idle")
    assert "state_max_age" in answer.message
    assert places(robot.world(answer.revision)) == {"tray": "bench", "cup": "shelf"}


def fill_disk(journal):
    journal.unlink()
    journal.symlink_to("/dev/full")
    journal.with_suffix(".partial").symlink_to("/dev/full")


def test_a_full_disk_is_reported_and_the_node_carries_on(robot):
    journal = robot.folder / "state/journal.jsonl"
    fill_disk(journal)
    answer = robot.instruct("put pen in drawer")
    assert (answer.status, answer.steps_done) == ("ok", 2)
    assert "No space left" in answer.message
    robot.wait(lambda: robot.status("planner_node", "journal").level == ERROR)
    journal.with_suffix(".partial").unlink()
    assert robot.instruct("sweep").message == ""
    robot.wait(lambda: robot.status("planner_node", "journal").level == OK)
    assert "put pen in drawer" in journal.read_text()
    assert places(robot.call(GetWorld, "get_world").world)["pen"] == "drawer"


def test_what_a_full_disk_kept_from_the_journal_survives_a_clean_stop_once_there_is_room(robot):
    journal = robot.folder / "state/journal.jsonl"
    fill_disk(journal)
    last = robot.instruct("put pen in drawer")
    journal.with_suffix(".partial").unlink()
    planner = robot.nodes.running["planner_node"]
    planner.send_signal(signal.SIGINT)
    assert planner.wait(60) == 0
    answer = restored_answer(robot, "planner_node")
    assert (answer.revision, answer.steps_done) == (last.revision, 2)
