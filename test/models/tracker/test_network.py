"""The shipped network, given its entities."""

import pytest

from stepgraph.models.tracker.knowledge import Knowledge
from stepgraph.models.tracker.paragraphs import predict_paragraph
from stepgraph.models.tracker.scene import Edge, Kind, Named, build_scene
from stepgraph.models.tracker.tokenizing import MAX_TOKENS


@pytest.fixture
def tracker(tracker):
    return tracker.tracker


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
