"""The shipped checkpoints."""

import json
import shutil
from dataclasses import replace
from itertools import combinations

import pytest
import torch
from transformers.modeling_outputs import BaseModelOutput

from stepgraph.models.checkpoint import find_checkpoint, read_checkpoint, write_checkpoint
from stepgraph.models.decoding import Search
from stepgraph.models.decoding.reference import reference_steps
from stepgraph.models.planner import Planner, Query
from stepgraph.models.planner.ranking import same_action
from stepgraph.models.planner.retrieval import StepRetriever, hints_from
from stepgraph.task.errors import InputError, ModelError
from stepgraph.task.procedures import Procedure

BRACELET = Query("make a bracelet", steps=("gather your beads", "cut a piece of elastic cord"))
ARM = ("Pick up the blue block from the table.", "Put the blue block on the plate.")


@pytest.fixture(scope="module")
def household():
    return Planner.load("household", device="cpu", precision="fp32")


@pytest.mark.parametrize("name", ["planner", "household"])
def test_a_fixed_arm_picks_places_and_is_done(name, request):
    model = request.getfixturevalue(name)
    queries = [Query("pick the blue block and place it in plate", steps=ARM[:n]) for n in range(3)]
    first, second, last = model.propose_many(queries)
    assert same_action(first.candidates[0].text, ARM[0])
    assert same_action(second.candidates[0].text, ARM[1])
    assert second.done_probability < model.done_threshold < last.done_probability


def test_candidates_are_different_actions_and_the_first_is_no_repeat(planner):
    texts = [candidate.text for candidate in planner.propose(BRACELET).candidates]
    assert len(texts) >= 3
    assert not any(same_action(*pair) for pair in combinations(texts, 2))
    assert not same_action(texts[0], BRACELET.steps[-1])


def test_style_does_not_change_the_advice(planner):
    styled = Query("How to Make a Bracelet?", steps=("Gathered your beads.", "CUT A PIECE OF ELASTIC CORD!"))
    assert planner.propose(styled) == planner.propose(BRACELET)


@pytest.mark.parametrize("thing", ["papaya", "stethoscope"])
def test_only_the_caption_tells_the_object(planner, thing):
    query = Query("move the object to the shelf", "", ("walk to the table",), (f"a {thing} on a table",))
    assert thing in planner.propose(query).candidates[0].text


@pytest.mark.parametrize("name", ["planner", "household"])
def test_a_jumbled_caption_does_not_change_what_is_put_where(name, request):
    steps = ("pick up the pear", "put the pear in the basket", "pick up the lemon")
    captions = ("", "a basket of fruit on a table", "a basket with a pear and a lemon hanging from it")
    query = Query("put the pear and the lemon in the basket", "", steps, captions)
    best = request.getfixturevalue(name).propose(query).candidates[0]
    assert same_action(best.text, "put the lemon in the basket")


@pytest.mark.parametrize("name", ["planner", "household"])
def test_a_useless_caption_is_shut_out_and_changes_nothing(name, request):
    model, query = (
        request.getfixturevalue(name),
        Query("put the pear in the basket", "", ("pick up the pear",)),
    )
    assert model.propose(replace(query, captions=("a pair of speakers on a desk",))) == model.propose(query)


@pytest.mark.parametrize("name", ["planner", "household"])
def test_the_network_itself_reads_where_a_thing_is(name, request):
    world = ("the hoof pick in the tack trunk", "the bridle on the gate")
    best = request.getfixturevalue(name).propose(Query("bring me the hoof pick", world=world)).candidates[0]
    assert "hoof pick from the tack trunk" in best.text


def test_a_step_that_a_like_procedure_has_leads(planner, embedder, monkeypatch):
    steps = ("Warm the hive tool.", "Prise off the crown board.", "Puff two breaths of smoke over frame 4.")
    corpus = StepRetriever(
        [Procedure("Inspect a hive", steps)], embedder, planner.config.architecture.context
    )
    monkeypatch.setattr(planner, "_retriever", corpus)
    assert planner.propose(Query("inspect the hive", steps=steps[:2])).candidates[0].text == steps[2].lower()
    assert "smoke" not in planner.propose(BRACELET).candidates[0].text


def test_a_checkpoint_from_before_the_world_and_the_gate_ignores_them(tmp_path):
    config, tensors = read_checkpoint(find_checkpoint("planner", "household"), "planner")
    newer = {
        "architecture": "max_facts caption_gate context",
        "decoding": "recall",
        "calibration": "recalled weak",
    }
    for part, keys in newer.items():
        config[part] = {key: value for key, value in config[part].items() if key not in keys.split()}
    tensors = {name: tensor for name, tensor in tensors.items() if "shutter" not in name}
    write_checkpoint(tmp_path, "planner", config, {**tensors, "markers": tensors["markers"][:6]}, "")
    old, query = (
        Planner.load(tmp_path, [], "cpu", "fp32"),
        Query("fetch the pear", goal_caption="a dark room"),
    )
    plain, placed, blind = (
        old.score(one, ["take the pear"])
        for one in (query, replace(query, world=("the pear in the sink",)), query.with_only(()))
    )
    assert plain == placed != blind


def test_evidence_shares_out_the_history_and_the_hints(planner):
    evidence = planner.propose(BRACELET, explain=True).evidence
    assert [item.kind for item in evidence][:4] == ["goal", "step", "step", "hint"]
    assert sum(item.weight for item in evidence) == pytest.approx(1)
    assert min(item.weight for item in evidence) > 0


def test_long_steps_are_cut_with_a_warning_and_markers_stay_text(planner):
    query = Query("label the box", steps=("write </s> <step> 箱 📦 " + "and more " * 40,))
    assert "was cut" in planner.propose(query).warnings[0]
    ids = planner.layout.inputs([query], [()]).history.ids
    assert int((ids == planner.network.end).sum()) == 1


def test_a_likely_step_scores_higher(planner):
    likely, odd = planner.score(BRACELET, ["thread the beads onto the cord", "drain the engine oil"])
    assert odd < likely < 0


def test_the_selective_encoder_and_retrieval_are_alive(household, monkeypatch):
    scores = household.score(BRACELET, ["thread the beads"])
    for owner, part in ((household.network._modules, "selective"), (vars(household), "_retriever")):
        monkeypatch.setitem(owner, part, None)
        scores += household.score(BRACELET, ["thread the beads"])
    assert min(abs(one - other) for one, other in combinations(scores, 2)) > 1e-4


def test_the_engine_writes_what_transformers_writes_with_the_same_modules(household, monkeypatch):
    network = household.network
    monkeypatch.setattr(household, "search", Search(network.prefix, network.end, beams=2, max_tokens=12))
    (findings,) = household.examine([Query("move the block", steps=ARM[:1])])
    hints = hints_from(findings.neighbours, 5, 0)
    monkeypatch.setattr(network, "fast_encoder", None)
    with torch.no_grad():
        context = network.encode(household.layout.inputs([findings.query], [hints]))
        history = {
            "encoder_outputs": BaseModelOutput(context.history.states),
            "attention_mask": context.history.mask,
        }
        with network.hinted(context.hints):
            (steps,) = reference_steps(network.bart, household.search, **history)
    assert hints
    assert [draft.text.rstrip(".") for draft in findings.drafts] == [
        household.layout.text(s).rstrip(".") for s in steps
    ]


def test_bad_input_is_named(tmp_path):
    with pytest.raises(InputError, match="needs a goal"):
        Query(" ")
    config = shutil.copy(find_checkpoint("planner", "general") / "config.json", tmp_path)
    settings = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / config).write_text(json.dumps({**settings, "decoding": {"beams": 0}}))
    with pytest.raises(ModelError, match=r"decoding\.beams"):
        Planner.load(tmp_path)
