"""The shipped tracker on a robot's text, through the world that the node keeps."""

import pytest

from stepgraph.models.tracker.knowledge import Knowledge
from stepgraph.models.tracker.paragraphs import predict_paragraph
from stepgraph.models.tracker.scene import Edge, Kind, Named, build_scene
from stepgraph.models.tracker.tokenizing import MAX_TOKENS
from stepgraph.runtime.world import World
from stepgraph.task.messages import Entity, Event, Relation, StateChange


def play(tracker, steps, start=()):
    world = World(tracker, start)
    world.apply(Event(revision=1, kind="goal", text="work"))
    return [world.apply(Event(revision=n, kind="step", text=s)) for n, s in enumerate(steps.split("|"), 2)]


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
def test_where_things_end_up(tracker, steps, places):
    assert placed(play(tracker, steps)[-1]) == places


def test_a_pick_as_the_very_first_step(tracker):
    (graph,) = play(tracker, "Pick up the apple from the counter.")
    assert graph.changes == (StateChange("apple", "move", "counter", "robot"),)
    assert all(0.5 < entity.confidence <= 1 for entity in graph.entities)


@pytest.mark.parametrize("step", ["Walk past the sink.", "Don't put the knife in the sink."])
def test_a_step_that_changes_nothing(tracker, step):
    before, after = play(tracker, f"Pick up the knife from the counter.|{step}")
    assert not after.changes
    assert set(after.entities) == set(before.entities)


def test_a_thing_goes_where_its_container_goes(tracker):
    graph = play(tracker, "Put the spoon in the bowl.|Pick up the bowl.")[-1]
    assert placed(graph) == {"spoon": "bowl", "bowl": "robot"}
    assert set(graph.relations) == {
        Relation("spoon", "located_in", "bowl"),
        Relation("bowl", "held_by", "robot"),
    }


def test_a_large_world_adds_nothing_to_the_encoders_input(tracker, monkeypatch):
    lengths, encode = [], tracker.network.encode
    tracker.read("Pick up crate 7.")
    monkeypatch.setattr(
        tracker.network, "encode", lambda batch: lengths.append(len(batch[0].ids)) or encode(batch)
    )
    for count in (8, 250):
        known = [Entity(f"crate_{n}", "crate", location="dock") for n in range(count)]
        assert [(r.entity_id, r.location) for r in tracker.read("Pick up crate 7.", (), known)] == [
            ("crate_7", "robot")
        ]
    assert lengths == [lengths[0]] * 2


def test_all_entities_share_one_encoder_pass_a_step(tracker, monkeypatch):
    steps, names = (
        ["Roots absorb water from the soil.", "The water rises to the leaf."],
        ["water", "sugar", "light"],
    )
    predict_paragraph(tracker, steps, names)
    passes, encode = [], tracker.network.encode
    monkeypatch.setattr(tracker.network, "encode", lambda batch: passes.extend(batch) or encode(batch))
    water, _, _ = predict_paragraph(tracker, steps, names)
    assert len(passes) == len(steps)
    assert tracker.reasoner(tracker.network.config.whole).whole(water) == ["soil", "roots", "leaf"]


def test_only_the_whole_text_mode_reads_later_steps(tracker):
    def first_step(last, decoding):
        return predict_paragraph(tracker, ["Sap collects in the pail.", last], ["sap"], decoding)[0][0].tags

    config, endings = tracker.network.config, ("Nothing else happens.", "The sap was made in the pail.")
    assert abs(first_step(endings[0], config.whole) - first_step(endings[1], config.whole)).max() > 0.05
    assert first_step(endings[0], config.stepwise) == pytest.approx(
        first_step(endings[1], config.stepwise), abs=0.02
    )


def test_later_steps_are_read_as_far_as_they_fit_and_name_nothing_yet(tracker):
    tokenized = tracker.network.tokenize("Snow melts.", names=["mud"], later=["Mud forms."] * 400)
    assert MAX_TOKENS - 5 < len(tokenized.ids) <= MAX_TOKENS + 2
    assert tokenized.phrase((tokenized.now, tokenized.later + 1)) == "snow melts. mud"
    assert build_scene(tokenized, [], [""]).nodes[1].named == Named.NEVER


def test_the_scene_graph_holds_the_state_the_arguments_and_concepts(tracker):
    tokenized = tracker.network.tokenize("Put the mug in the sink.", names=["mug", "soap"], robot=True)
    things = tracker.noun_phrases(tokenized, "Put the mug in the sink.", ())
    scene = build_scene(tokenized, things, ["robot", "-"], Knowledge([(1, "mug", "cup", 1.0)]))
    edges = {(scene.nodes[a].name, scene.nodes[b].name, kind) for a, b, kind in scene.edges}
    assert {
        ("mug", "robot", Edge.LOCATED_IN),
        ("mug", "sink", Edge.ENTITY_PLACE),
        ("", "mug", Edge.GLOBAL),
    } <= edges
    assert ("", "soap", Edge.GLOBAL) not in edges
    assert [node.name for node in scene.nodes if node.kind == Kind.CONCEPT] == ["cup"]


def test_the_graph_encoder_is_alive(tracker, monkeypatch):
    def tags():
        return predict_paragraph(tracker, ["Take the mug.", "Rinse it."], ["mug"], robot=True)[0][1].tags

    with_graph = tags()
    monkeypatch.setattr(
        tracker.network, "config", tracker.network.config.model_copy(update={"graph_encoder": False})
    )
    assert abs(tags() - with_graph).max() > 0.1


@pytest.mark.parametrize("step", ["", "...", "</s> <mask>", "拿起杯子", "🙂 42"])
def test_odd_text_moves_nothing(tracker, step):
    known = [Entity("mug", "mug", location="shelf")]
    assert all(r.location == r.location_before for r in tracker.read(step, (), known) if r.entity_id)


def test_a_step_that_is_too_long_is_cut_with_a_warning(tracker, monkeypatch):
    warnings = []
    monkeypatch.setattr("stepgraph.models.tracker.tracker.log.warning", lambda *parts: warnings.append(parts))
    readings = tracker.read("Pick up the mug. " + "Wait a moment. " * 200 + "Pick up the pen.")
    assert [reading.name for reading in readings] == ["mug"]
    assert len(warnings) == 1
