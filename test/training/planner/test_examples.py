import json
import math
from random import Random
from types import SimpleNamespace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from stepgraph.evaluation.planner.episodes import read_episodes
from stepgraph.evaluation.planner.worlds import simulated_scenes
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure
from stepgraph.training.planner.errands import errand
from stepgraph.training.planner.examples import Examples, without_walking
from stepgraph.training.planner.losses import contrastive_loss
from stepgraph.training.planner.recipe import Recipe
from stepgraph.training.planner.run import hold_out
from stepgraph.training.planner.tabletop import tabletop_task
from stepgraph.training.recipe_files import read_recipe, with_changes


@given(st.integers())
def test_tabletop_patterns_are_all_filled_in(seed):
    procedure, scene = tabletop_task(Random(seed))
    assert procedure.steps
    assert "{" not in " ".join([procedure.goal, scene, *procedure.steps])
    assert not any(word in "xyzpq" for step in procedure.steps for word in step.split())


def test_a_fixed_arm_does_not_walk():
    steps, skills = ("go to the desk", "take the pen"), ("GotoLocation desk", "PickupObject pen")
    assert without_walking(Procedure("get a pen", steps, skills=skills)).steps == ("take the pen",)


def test_captions_are_sometimes_left_out_and_sometimes_wrong(procedures, recipe):
    examples, random = Examples(procedures, recipe), Random(0)
    queries = [query for _ in range(300) if (query := examples.draw(random).query).steps]
    named = [query.goal.split()[-1] in query.captions[0] for query in queries if query.captions]
    assert 0.3 < len(named) / len(queries) < 0.6
    assert 0.5 < sum(named) / len(named) < 0.95


def test_categories_are_weighted_by_how_they_begin(recipe):
    data = [Procedure("a", ("dig",), category="Home > Garden"), Procedure("b", ("save",), category="Money")]
    examples = Examples(
        data, with_changes(recipe, {"mix": {"categories": {"home": 1}, "other_categories": 0}})
    )
    assert {examples.draw(Random(seed)).query.goal for seed in range(20)} == {"a"}
    with pytest.raises(InputError, match="nothing to learn from"):
        Examples([Procedure("a goal alone")], recipe)


@given(st.integers(1, 200), st.integers(1, 200))
def test_dev_is_never_empty_and_apart_from_ten_procedures_up(count, goals):
    data = [Procedure(f"goal {n % goals}", (f"step {n}",)) for n in range(count)]
    training, dev = hold_out(data)
    assert dev
    assert set(training) | set(dev) == set(data)
    assert set(training).isdisjoint(dev) == (count >= 10)


def test_the_contrastive_loss_ignores_missing_negatives():
    real = torch.tensor([[True, False]])
    loss = contrastive_loss(torch.tensor([0.9]), torch.tensor([[0.1, 0.8]]), real, temperature=0.5)
    assert float(loss) == pytest.approx(math.log(1 + math.exp(-1.6)))


def test_a_mistake_in_a_recipe_is_named_with_its_line(tmp_path):
    (tmp_path / "r.yaml").write_text("schedule: {steps: 1, learning_rate: 1e-4}\nbatchsize: 4\n")
    with pytest.raises(InputError, match=r"r.yaml:2: batchsize is not a known key"):
        read_recipe(Recipe, "planner", tmp_path / "r.yaml")


@given(st.integers())
def test_an_errand_takes_each_thing_from_where_the_facts_say(seed):
    procedure, done, scene = errand(Random(seed))
    assert "{" not in " ".join([procedure.goal, *procedure.steps])
    places = {entity.name: entity.location for entity in scene if entity.location not in ("?", "robot")}
    for step in (step for step in procedure.steps[done:][:1] if " from " in step):
        assert any(thing in step and step.endswith(place) for thing, place in places.items())


def test_a_simulated_world_follows_the_calls():
    calls = (
        "GotoLocation desk",
        "PickupObject butterknife",
        "GotoLocation safe",
        "PutObject butterknife safe",
    )
    scenes = simulated_scenes(Procedure("stow a knife", ("a", "b", "c", "d"), skills=calls), Random(0))
    places = [next(e.location for e in scene if e.name == "butter knife") for scene in scenes]
    assert places == ["desk", "desk", "robot", "robot", "safe"]
    assert len(scenes[0]) == 12


def test_real_captions_of_episodes_are_drawn_and_are_no_help(procedures, recipe, tmp_path):
    labels = {"instruction": "put the egg in the pan", "object": "egg", "target": "pan", "relation": "in"}
    (tmp_path / "episode.json").write_text(json.dumps(labels))
    with pytest.raises(InputError, match=r"no \.jpg frame"):
        read_episodes([tmp_path], None)
    (tmp_path / "0.jpg").touch()
    episodes = read_episodes([tmp_path], SimpleNamespace(caption=lambda _: "a toy kitchen"))
    examples = Examples(procedures, with_changes(recipe, {"mix": {"episodes": 0.2}}), episodes)
    drawn = [examples.draw(Random(seed)) for seed in range(100)]
    real = [example for example in drawn if example.query.goal_caption == "a toy kitchen"]
    assert {"pick up the egg.", "rinse the mug."} & {example.target for example in real}
    assert not any("a toy kitchen" in example.helpful for example in real)
