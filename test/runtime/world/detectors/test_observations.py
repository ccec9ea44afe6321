import random
from dataclasses import replace

import pytest

from stepgraph.runtime.world.detectors.tracks import RUNNING
from stepgraph.task.history import RUNNING_DETECTOR
from stepgraph.task.messages import Entity, Event, KeyValue
from stepgraph.task.places import EntityIndex, attribute
from stepgraph.task.scenes import is_missing, with_stated


def thing(id_, place="table", **attributes):
    pairs = tuple(KeyValue(key, str(value)) for key, value in attributes.items())
    return Entity(id_, id_.partition("_")[0], location=place, attributes=pairs)


MUG, PEN = thing("mug_1"), thing("pen_1")


@pytest.mark.parametrize("rate", [1, 5, 30])
def test_noise_makes_no_event_and_a_move_does(room, rate):
    noise = random.Random(1)
    for x in [0.4] * 160 + [0.6] * 10:
        room.observe(thing("mug_1", x=f"{noise.gauss(x, 0.001):.4f}"), rate=rate)
    assert len(room.events) == 2
    assert float(attribute(room.world["mug_1"], "x")) == pytest.approx(0.6, abs=0.01)


def test_noise_in_other_units_is_learned(room):
    noise = random.Random(2)
    for x in [400] * 300 + [650] * 10:
        room.observe(thing("mug_1", at=f"{noise.gauss(x, 1):.0f} mm, {noise.gauss(20, 1):.1f} mm"))
    assert len(room.events) < 8
    assert attribute(room.world["mug_1"], "at").startswith(("64", "65"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (thing("box_1", count=5), thing("box_1", count=4)),
        (thing("box_1", "bay 1.10"), thing("box_1", "bay 1.105")),
    ],
)
def test_a_count_or_the_number_of_a_place_is_no_noise(room, before, after):
    room.observe(before, times=20)
    room.observe(after, times=10)
    assert (room.places["box_1"], room.world["box_1"].attributes) == (after.location, after.attributes)


def test_a_stray_frame_is_no_news_but_a_last_word_is(room):
    for _ in range(5):
        room.observe(MUG, times=6)
        room.observe(thing("mug_1", "floor"))
    assert len(room.events) == 1
    room.wait(0.3)
    assert room.places == {"mug_1": "floor"}


@pytest.mark.parametrize("others", [(), (PEN,)])
def test_a_thing_that_stops_being_reported_goes_missing_until_it_is_back(room, others):
    room.observe(thing("vase_1"))
    room.observe(MUG, *others, times=10)
    room.observe(*others, times=50)
    assert room.world["mug_1"].seen
    room.observe(*others, times=20)
    assert [id_ for id_, entity in room.world.items() if is_missing(entity)] == ["mug_1"]
    assert (room.world["mug_1"].seen, room.places["mug_1"]) == (False, "table")
    room.observe(MUG, *others, times=10)
    assert room.world["mug_1"].seen and room.world["mug_1"].attributes == ()


def test_a_sender_that_tells_only_of_changes_is_no_running_detector(room):
    for slot in range(8):
        room.observe(thing("mug_1", f"slot {slot}"), PEN, rate=1)
    room.wait(60)
    assert len(room.events) == 8 and all(entity.seen for entity in room.world.values())


def test_a_one_off_about_a_watched_thing_is_kept(room):
    room.observe(MUG, times=10)
    room.observe(thing("mug_1", "", clean="yes"))
    room.observe(MUG, times=30)
    assert attribute(room.world["mug_1"], "clean") == "yes"


@pytest.mark.parametrize(
    "seen",
    [
        (thing("mug_1", "box_1"), thing("box_1", open="false")),
        (thing("mug_1", "robot"),),
        (thing("mug_1", fixed="true"),),
        (MUG, thing("lid_1", "mug_1")),
    ],
    ids=["shut in", "held", "fixed", "covered"],
)
def test_what_is_out_of_sight_for_a_reason_is_hidden_and_not_missing(room, seen):
    room.observe(*seen, times=10)
    room.observe(*seen[1:], times=70)
    assert attribute(room.world["mug_1"], "unseen") == "hidden"


def test_a_mobile_robot_leaves_things_behind_but_notices_one_that_goes(new_room):
    room = new_room(mobile=True)
    room.observe(MUG, PEN, times=10)
    room.observe(PEN, times=70)
    room.wait(3)
    assert {id_: attribute(e, "unseen") for id_, e in room.world.items()} == {
        "mug_1": "missing",
        "pen_1": "hidden",
    }


@pytest.mark.parametrize("gap", [0, 1, 10])
@pytest.mark.parametrize("others", [(), (PEN,)])
def test_a_thing_that_returns_under_a_new_id_is_the_same_thing(new_room, gap, others):
    room = new_room([thing("spoon_1", "mug_1")])
    room.observe(thing("mug_1", colour="red"), *others, times=10)
    room.observe(*others, times=30 * gap)
    room.observe(thing("mug_9"), *others, times=10)
    assert room.places == {"spoon_1": "mug_9", "mug_9": "table", **{e.id: "table" for e in others}}
    assert (attribute(room.world["mug_9"], "colour"), room.world["mug_9"].seen) == ("red", True)
    assert room.session.world.graph.changes == ()
    held = with_stated(room.session.planning.scene, [Entity("mug_1", location="robot")], "skill", room.now)
    assert (EntityIndex(held).identified("mug_1").id, held[-1].location) == ("mug_9", "robot")


def test_a_twin_in_view_or_a_thing_of_another_colour_is_another_thing(room):
    room.observe(thing("mug_1", colour="red"), thing("mug_2"), times=10)
    room.observe(thing("mug_2"), thing("mug_3", colour="blue"), times=80)
    assert {id_: e.seen for id_, e in room.world.items()} == {"mug_1": False, "mug_2": True, "mug_3": True}


@pytest.mark.parametrize("times", [1, 12])
def test_an_observation_from_before_a_step_does_not_undo_it(room, times):
    room.say("goal: tidy")
    room.observe(MUG, PEN, times=times, lag=0.5)
    room.say("mug_1 to shelf")
    room.observe(MUG, thing("pen_1", "floor"), times=times, lag=0.5)
    assert room.places == {"mug_1": "shelf", "pen_1": "floor"}
    room.observe(MUG, times=30, lag=0.5)
    assert room.places["mug_1"] == "table"


@pytest.mark.parametrize("lag", [900, -900])
def test_a_detector_with_a_clock_of_its_own_is_still_believed(room, lag):
    room.say("goal: tidy")
    room.say("mug_1 to shelf")
    room.observe(MUG, times=20, lag=lag)
    assert room.places == {"mug_1": "table"}
    room.wait(3)
    assert is_missing(room.world["mug_1"])


def test_after_the_clock_steps_back_nothing_is_late(room):
    room.say("goal: tidy")
    room.say("mug_1 to shelf")
    room.seconds -= 20
    room.observe(MUG)
    assert room.places == {"mug_1": "table"}


def test_undo_passes_over_a_running_detector_and_takes_back_a_one_off(room):
    room.say("goal: tidy")
    room.say("cup to shelf")
    room.observe(thing("vase_1"))
    for place in ("table", "floor", "sink"):
        room.observe(thing("pen_1", place), times=10)
    assert [RUNNING_DETECTOR in event.extras for event in room.events[3:]] == [False, True, True]
    room.say("undo:")
    assert room.places == {"cup": "shelf", "pen_1": "sink"}
    room.say("undo:")
    assert (room.places, room.session.planning.log.task.steps) == ({"pen_1": "sink"}, ())


def test_a_stored_undo_takes_back_the_observation_before_it(room):
    room.observe(MUG, times=10)
    room.session.take(Event(revision=2, kind="undo"))
    assert room.places == {}


def test_a_shortened_log_does_not_bring_back_what_was_undone(new_room):
    room, again = new_room(), new_room()
    room.say("goal: tidy")
    for number in range(260):
        room.observe(thing("pen_1", f"slot {number}"), times=3, rate=10)
        room.say(f"cup{number} to shelf")
        room.observe(thing("pen_1", f"bin {number}"), times=3, rate=10)
        room.say("undo:")
    events = room.session.planning.log.since(0)
    for event in events:
        again.session.world.apply(event)
    assert again.places == room.places == {"pen_1": "bin 259"}


def test_after_reset_nothing_of_a_stopped_detector_comes_back(room):
    room.observe(MUG, PEN, times=10)
    room.say("reset:")
    room.observe(PEN)
    room.wait(5)
    assert [(entity.id, entity.seen) for entity in room.world.values()] == [("pen_1", True)]


def test_what_vanished_during_a_restart_goes_missing(room):
    room.observe(thing("vase_1"))
    room.observe(MUG, PEN, times=10)
    room.detectors = room.session.planning.detectors = type(room.detectors)()
    room.detectors.inherit(room.events)
    room.observe(PEN, times=80)
    assert [id_ for id_, entity in room.world.items() if is_missing(entity)] == ["mug_1"]


def test_what_the_world_cannot_take_makes_no_stream_of_events(room):
    crowd = [thing(f"tube_{n}", f"slot {n}") for n in range(300)]
    room.observe(replace(MUG, location="mug_1"), thing("a_1", "b_1"), thing("b_1", "a_1"), *crowd, times=40)
    assert len(room.events) < RUNNING
