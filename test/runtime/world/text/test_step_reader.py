"""The shipped tracker on a robot's text, through the world that the node keeps."""

import pytest

from stepgraph.task.messages import Entity, Relation, StateChange


def placed(graph):
    return {entity.id: entity.location for entity in graph.entities if entity.location != "?"}


@pytest.mark.parametrize(
    ("steps", "places"),
    [
        ("Pick up the red mug.|Rinse the mug.|Put it in the dishwasher.", {"red mug": "dishwasher"}),
        ("Pick up the blue block.|Put the blue block on the red block.", {"blue block": "red block"}),
        ("Took the micrometer out of the case.|Measured the crankshaft.", {"micrometer": "robot"}),
        ("Pour 20 ml of methanol into the burette.", {"methanol": "burette"}),
        ("Grab parcel 17 from the cage.|Scan it.|Drop it on the belt.", {"parcel 17": "belt"}),
        ("Put 4 M3 screws in bag 1.|Put 4 M4 screws in bag 2.", {"m3 screws": "bag 1", "m4 screws": "bag 2"}),
        ("Pick up the peg.|Release it.", {}),
        ("Pick up the peg.|Move over the tray.|Open the gripper.", {"peg": "tray"}),
        ("Pick up the peg.|Open the drawer.", {"peg": "robot"}),
        ("Take the cup from the top shelf.|Wipe the table.|Put the cup back.", {"cup": "top shelf"}),
        ("Lift the begonia.|Plant it in the border.", {"begonia": "border"}),
        ("Pick up the can of beans.|Carry it to the pantry.", {"can of beans": "robot"}),
        ("Put the peas in the bowl.|Empty the bowl into the pan.", {"peas": "pan"}),
        ("The screwdriver is in the top drawer.", {"screwdriver": "top drawer"}),
        ("The robot looked at the teal brick.|It grasped the brick.", {"teal brick": "robot"}),
        ("move block A onto block B", {"block a": "block b"}),
        (
            "Stack the green cube on the red cube.|Unstack the green cube from the red cube.",
            {"green cube": "robot"},
        ),
        (
            "Pick up the blue cup.|Pick up the red cup.|Put the blue cup in the sink.",
            {"blue cup": "sink", "red cup": "robot"},
        ),
        ("Put a bolt in the jar.|Put another bolt on the bench.", {"bolt": "jar", "bolt 2": "bench"}),
        (
            "Put the red block in the box.|Put the blue block in the box.|Pick up the red one.",
            {"red block": "robot", "blue block": "box"},
        ),
    ],
)
def test_where_things_end_up(play, tracker, steps, places):
    assert placed(play(tracker, steps)[-1]) == places


def test_a_pick_as_the_very_first_step(play, tracker):
    (graph,) = play(tracker, "Pick up the apple from the counter.")
    assert graph.changes == (StateChange("apple", "move", "counter", "robot"),)
    assert all(0.5 < entity.confidence <= 1 for entity in graph.entities)


@pytest.mark.parametrize("step", ["Walk past the sink.", "Don't put the knife in the sink."])
def test_a_step_that_changes_nothing(play, tracker, step):
    before, after = play(tracker, f"Pick up the knife from the counter.|{step}")
    assert not after.changes
    assert set(after.entities) == set(before.entities)


def test_a_thing_goes_where_its_container_goes(play, tracker):
    graph = play(tracker, "Put the spoon in the bowl.|Pick up the bowl.")[-1]
    assert placed(graph) == {"spoon": "bowl", "bowl": "robot"}
    assert set(graph.relations) == {
        Relation("spoon", "located_in", "bowl"),
        Relation("bowl", "held_by", "robot"),
    }


def test_a_large_world_adds_nothing_to_the_encoders_input(tracker, monkeypatch):
    lengths, encode = [], tracker.tracker.network.encode
    tracker.read("Pick up crate 7.")
    monkeypatch.setattr(
        tracker.tracker.network, "encode", lambda batch: lengths.append(len(batch[0].ids)) or encode(batch)
    )
    for count in (8, 250):
        known = [Entity(f"crate_{n}", "crate", location="dock") for n in range(count)]
        readings = tracker.read("Pick up crate 7.", (), known)
        assert {r.entity_id: r.location for r in readings} == {"crate_7": "robot"}
    assert lengths == [lengths[0]] * 2


@pytest.mark.parametrize("step", ["", "...", "</s> <mask>", "拿起杯子", "🙂 42"])
def test_odd_text_moves_nothing(tracker, step):
    known = [Entity("mug", "mug", location="shelf")]
    assert all(r.location == r.location_before for r in tracker.read(step, (), known) if r.entity_id)


def test_a_step_that_is_too_long_is_cut_with_a_warning(tracker, monkeypatch):
    warnings = []
    monkeypatch.setattr(
        "stepgraph.runtime.world.text.reader.log.warning", lambda *parts: warnings.append(parts)
    )
    readings = tracker.read("Pick up the mug. " + "Wait a moment. " * 200 + "Pick up the pen.")
    assert {reading.name for reading in readings} == {"mug"}
    assert len(warnings) == 1
