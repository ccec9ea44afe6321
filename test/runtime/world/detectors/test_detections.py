import math
import random
from dataclasses import replace
from types import SimpleNamespace as Message

import pytest

from stepgraph.runtime.renaming import with_present_ids
from stepgraph.runtime.world.detectors import Detection, read_detections, read_labels
from stepgraph.runtime.world.detectors.boxes import Box
from stepgraph.task.checks import naming
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Entity, Event, Header, KeyValue, Time
from stepgraph.task.progress import Task
from stepgraph.task.scenes import is_missing


def flat(label, *corners, id=""):
    return Detection(label, 0.9, Box.of_corners(*corners), id)


def solid(label, x, y, bottom, *size, id="", yaw=0.0):
    turn = (0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2))
    return Detection(label, 0.9, Box.turned((x, y, bottom + size[2] / 2), size, *turn), id)


TABLE = solid("table", 0, 0, 0, 1.2, 0.8, 0.75)
PLATE = solid("plate", 0.3, 0, 0.75, 0.24, 0.24, 0.02)
DESK = flat("table", 0, 200, 640, 480)


def cup(x, bottom, id=""):
    return solid("cup", x, 0, bottom, 0.08, 0.08, 0.1, id=id)


@pytest.mark.parametrize(
    ("found", "place"),
    [
        ([cup(0, 0.75), TABLE], "table"),
        ([cup(0.3, 0.77), TABLE, PLATE], "plate"),
        ([cup(0.12, 0.75), TABLE, PLATE], "table"),
        ([cup(0, 0.76), TABLE, solid("box", 0, 0, 0.75, 0.3, 0.3, 0.2)], "box"),
        ([cup(0, 0.8), TABLE, solid("block", 0, 0, 0.75, 0.05, 0.05, 0.05)], "block"),
        ([cup(0, 0.9), TABLE], "?"),
        ([cup(0, 0), TABLE], "?"),
        ([cup(0.7, 0.75), TABLE], "?"),
        ([cup(0.5, 0.75), solid("table", 0, 0, 0, 2, 0.2, 0.75, yaw=0.8)], "?"),
        ([cup(0, 1), solid("person", 0, 0, 0, 0.6, 0.6, 1.8)], "?"),
        ([flat("cup", 100, 180, 150, 260), DESK], "table"),
        ([flat("cup", 310, 290, 350, 340), DESK, flat("bowl", 280, 300, 400, 370)], "bowl"),
        ([flat("cup", 310, 330, 350, 390), DESK, flat("bowl", 280, 300, 400, 370)], "table"),
        ([flat("cup", 310, 255, 350, 305), DESK, flat("bowl", 280, 300, 400, 370)], "table"),
        ([flat("cup", 310, 290, 350, 340), DESK, flat("laptop", 250, 220, 450, 370)], "table"),
        ([flat("cup", 100, 50, 150, 130), DESK, flat("person", 0, 0, 300, 400)], "?"),
        ([Detection("cup"), DESK], "?"),
    ],
)
def test_boxes_tell_what_is_on_or_in_what_only_where_they_allow_it(room, found, place):
    room.detect(*found)
    assert room.places["cup"] == place
    assert "cup" not in room.places.values()


def test_what_stands_behind_a_table_is_not_on_it_and_what_is_before_a_shut_door_is_not_inside(new_room):
    room = new_room([Entity("fridge", "fridge", location="?", attributes=(KeyValue("open", "false"),))])
    behind = flat("person", 400, 0, 600, 400), flat("chair", 100, 150, 220, 300)
    room.detect(DESK, *behind, flat("fridge", 0, 0, 90, 190), flat("cup", 20, 50, 50, 90), times=10)
    assert set(room.places.values()) == {"?"}


def test_in_a_cameras_own_frame_nothing_is_on_anything(room):
    room.detect(
        cup(0, 0.75),
        TABLE,
        solid("ball", 2, 0, 0.1, 0.1, 0.1, 0.1),
        solid("bin", 2, 0, 0, 1, 1, 1),
        frame="eye_optical_frame",
    )
    assert (room.places["cup"], room.places["ball"]) == ("?", "bin")


def test_noise_dropouts_and_stray_detections_make_no_event(room):
    chance = random.Random(3)
    steady = [TABLE, PLATE, cup(0.3, 0.77), cup(-0.3, 0.75), cup(0.17, 0.75)]
    room.detect(*steady, times=5)
    for frame in range(300):
        found = [
            replace(one, box=replace(one.box, centre=tuple(chance.gauss(c, 0.003) for c in one.box.centre)))
            for one in chance.sample(steady, 5)
            if chance.random() > 0.1
        ]
        room.detect(*found, *[solid("cat", 0, 0, 0.75, 0.2, 0.2, 0.2)] * (frame % 20 == 0))
    assert len(room.events) == 1
    assert sorted(room.places.values()) == ["?", "plate", "table", "table", "table"]


def test_a_cup_is_followed_from_the_table_through_the_air_onto_the_plate(room):
    seen = []
    for x, bottom in [(0, 0.75), (0.1, 0.95), (0.3, 0.77), (0.12, 0.75)]:
        room.detect(TABLE, PLATE, cup(x, bottom), times=10)
        seen.append(room.places["cup"])
    assert (seen, len(room.events)) == (["table", "?", "plate", "table"], 4)


def test_a_picture_does_not_take_a_thing_out_of_the_hand_but_lasting_contact_does(new_room):
    for found, place in [
        ((DESK, flat("cup", 100, 220, 150, 300)), "robot"),
        ((TABLE, cup(0, 0.75)), "table"),
    ]:
        room = new_room()
        room.say("goal: tidy")
        room.detect(*found, times=10)
        room.say("cup to robot")
        room.detect(*found, times=20)
        assert room.places["cup"] == "robot"
        room.detect(*found, times=40)
        assert room.places["cup"] == place


def test_boxes_do_not_replace_a_place_with_a_vaguer_one(new_room):
    room = new_room([Entity("tray", "tray", location="table"), Entity("cup_1", "cup", location="tray")])
    room.detect(DESK, flat("cup", 100, 220, 150, 300), times=10)
    assert room.places == {"tray": "table", "cup_1": "tray", "table": "?"}
    assert room.world["cup_1"].seen


def test_a_place_that_the_detector_does_not_know_is_believed_while_the_thing_lies_where_it_was_put(room):
    room.say("goal: tidy")
    room.detect(TABLE, cup(0, 0.75), times=10)
    places = []
    for step, x in [("cup to fridge", 0), ("cup to tray", 0.3), ("", -0.3)]:
        if step:
            room.say(step)
        room.detect(TABLE, cup(x, 0.75), times=20)
        places.append(room.places["cup"])
    assert places == ["table", "tray", "table"]


def test_a_step_that_failed_is_withdrawn_though_the_thing_was_seen_since(room):
    room.say("goal: tidy")
    room.detect(DESK, flat("cup", 100, 220, 150, 300), times=10)
    room.say("cup to robot")
    step = room.events[-1]
    room.detect(DESK, flat("cup", 100, 220, 150, 300), times=20)
    room.session.take(Event(kind="failed", text=step.text, extras=(naming(step),)))
    assert room.places["cup"] == "table"


@pytest.mark.parametrize("fresh", [0, 3], ids=["numbered in each frame", "never the same twice"])
def test_ids_that_follow_nothing_are_left_out(room, fresh):
    chance = random.Random(4)
    for frame in range(150):
        found = chance.sample([TABLE, PLATE, cup(0.3, 0.77)], 3)
        room.detect(*(replace(one, id=str(100 + frame * fresh + n)) for n, one in enumerate(found)))
    seen = {e.name: room.world.get(e.location, Entity()).name for e in room.world.values() if e.seen}
    assert (seen, len(room.world)) == ({"table": "", "plate": "table", "cup": "plate"}, 3)
    assert room.events[-1].header.stamp.sec < 1002


def test_a_task_does_not_follow_an_id_that_has_gone_to_another_thing(room):
    room.detect(replace(TABLE, id="1"), cup(0, 0.75, "2"), times=10)
    task = Task(opening=room.session.planning.scene)
    room.detect(replace(TABLE, id="2"), cup(0, 0.75, "1"), times=20)
    assert (room.world["1"].name, room.places) == ("cup", {"1": "2", "2": "?"})
    opening = with_present_ids(task, room.session.planning.scene).opening
    assert {entity.name: entity.id for entity in opening} == {"cup": "1", "table": "2"}


def test_new_ids_go_to_the_nearest_of_twins(room):
    room.detect(TABLE, cup(-0.4, 0.75, "1"), cup(0, 0.75, "2"), times=10)
    room.detect(TABLE, cup(0.01, 0.75, "8"), cup(-0.41, 0.75, "9"), times=10)
    assert {id_: [a.value for a in e.attributes] for id_, e in room.world.items()} == {
        "table": [],
        "8": ["2"],
        "9": ["1"],
    }


def test_a_thing_with_no_id_goes_missing_and_comes_back_as_itself(room):
    room.detect(TABLE, cup(-0.4, 0.75), cup(0, 0.75), times=10)
    room.detect(TABLE, cup(0, 0.75), times=70)
    assert [id_ for id_, entity in room.world.items() if is_missing(entity)] == ["cup"]
    room.detect(TABLE, PLATE, cup(0.3, 0.77), cup(0, 0.75), times=10)
    assert room.places == {"table": "?", "plate": "table", "cup": "plate", "cup 2": "table"}


def test_one_frame_counts_and_a_slow_detector_loses_nothing_between_frames(room):
    room.detect(TABLE, cup(0, 0.75), replace(PLATE, score=0.1), times=8, rate=0.2)
    assert (room.places, len(room.events)) == ({"table": "?", "cup": "table"}, 1)


def array(*detections):
    return Message(header=Header(Time(3), "camera"), detections=detections)


def box(centre):
    return Message(center=centre, size_x=20.0, size_y=10.0)


BOX = box(Message(position=Message(x=5.0, y=6.0), theta=0.0))
OLD_BOX = box(Message(x=5.0, y=6.0, theta=0.0))


def results(**scores):
    return [Message(hypothesis=Message(class_id=label, score=score)) for label, score in scores.items()]


@pytest.mark.parametrize(
    ("detection", "id_"),
    [
        (Message(results=results(bowl=0.1, red_cup=0.8), bbox=BOX, id="7"), "7"),
        (Message(results=results(red_cup=0.8), bbox=OLD_BOX, id="-1"), ""),
        (Message(results=[Message(id="red cup", score=0.8)], bbox=OLD_BOX, tracking_id="7"), "7"),
        (Message(results=[Message(id=2, score=0.8)], bbox=OLD_BOX), ""),
    ],
    ids=["version 4", "version 3", "version 2", "ROS 1"],
)
def test_every_version_of_the_message_reads_the_same(detection, id_):
    (found,) = read_detections(array(detection), {"2": "red cup"}).found
    assert found == Detection("red cup", 0.8, Box((5, 6, 0), (20, 10, 0)), id_)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffbowl\r\n7 up \r\n\r\n",
        "# Our classes\n\nbowl\n7 up",
        'id,name\n0,bowl\n\n1,"7 up"\n',
        "path: ../data\nnames:\n  0: bowl  # white\n  1: '7 up'\n",
    ],
)
def test_labels_are_read_as_people_keep_them(tmp_path, content):
    (tmp_path / "labels").write_bytes(content.encode())
    assert read_labels(tmp_path / "labels") == {"0": "bowl", "1": "7 up"}


@pytest.mark.parametrize(
    "content", ["", "Classes\n\nbowl", "Classes:\nbowl", "names: [bowl]", "0 bowl\n0 cup"]
)
def test_labels_whose_numbers_are_in_doubt_are_refused(tmp_path, content):
    (tmp_path / "labels").write_text(content)
    with pytest.raises(InputError, match=r"one name a line|two names"):
        read_labels(tmp_path / "labels")


def test_what_is_wrong_with_one_detection_costs_no_other():
    broken = box(Message(x=math.nan, y=0.0, theta=math.inf))
    detections = [
        Message(results=[], bbox=BOX, id="1"),
        Message(results=results(ghost=math.nan), bbox=BOX, id="2"),
        Message(results=results(cup=0.0), bbox=broken, id="0"),
        Message(results=results(pen=87.0), bbox=BOX, id="0"),
    ]
    found = read_detections(array(*detections), {}).found
    assert [(one.label, one.score, one.box.area, one.id) for one in found] == [
        ("cup", 1, 0, ""),
        ("pen", 1, 200, ""),
    ]
    with pytest.raises(InputError, match="limit is 1,024"):
        read_detections(array(*detections * 300), {})
