import json
import runpy
from pathlib import Path

import pytest
import torch
import yaml
from safetensors.torch import load_file
from typer import BadParameter
from typer.testing import CliRunner

from stepgraph.cli.main import application
from stepgraph.models.checkpoint import read_checkpoint, write_checkpoint
from stepgraph.models.tracker.storage import load_network
from stepgraph.runtime.world import StepReader
from stepgraph.task.errors import InputError
from stepgraph.training.loop import train
from stepgraph.training.recipe_files import SHIPPED, read_recipe, with_changes
from stepgraph.training.tracker.recipe import Recipe
from stepgraph.training.tracker.run import make_objective
from stepgraph.training.tracker.splits import read_splits


@pytest.fixture
def data(tmp_path):
    tasks = [
        {
            "goal": "tidy",
            "steps": [f"Pick up the {thing} from the table.", f"Put it in the {place}."],
            "locations": [{thing: "robot"}, {thing: place}],
        }
        for thing in ("mug", "key")
        for place in ("sink", "drawer", "shelf")
    ]
    (tmp_path / "tasks.json").write_text(json.dumps(tasks))
    return tmp_path / "tasks.json"


@pytest.fixture
def recipe(tiny_base):
    return Recipe(
        start="base",
        model={"base": str(tiny_base), "graph_size": 16, "entity_size": 16, "mention_layer": 1},
        schedule={"steps": 4, "learning_rate": 0.01, "save_every": 2},
        batch_size=4,
        mention_steps=2,
        dev_steps=12,
    )


def test_the_command_trains_a_checkpoint_that_has_learned_its_data(data, recipe, tmp_path):
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(recipe.model_dump()))
    (tmp_path / "facts.tsv").write_text("AtLocation\tmug\tshelf\t2\n")
    out = tmp_path / "out"
    arguments = ["train", "tracker", data, "--out", out, "--recipe", tmp_path / "recipe.yaml", "--steps", 40]
    arguments = [*map(str, arguments), "--knowledge", str(tmp_path / "facts.tsv")]
    result = CliRunner().invoke(application(arguments), arguments, catch_exceptions=False)
    assert "holds step 40 of 40" in result.output
    assert "160 steps of text" in (out / "README.md").read_text()
    readings = StepReader.load(out, precision="fp32").read("Pick up the key from the table.")
    assert [reading.location for reading in readings if reading.name == "key"][-1:] == ["robot"]


def test_a_killed_run_resumes_to_the_same_weights(data, recipe, tmp_path):
    recipe = with_changes(recipe, {"mix": {"stories": 1}})
    train(make_objective(read_splits([data]), recipe), recipe.schedule, tmp_path / "whole")
    killed = make_objective(read_splits([data]), recipe)
    batch = killed.batch
    killed.batch = lambda number: batch(number) if number < 3 else [][0]
    with pytest.raises(IndexError):
        train(killed, recipe.schedule, tmp_path / "broken")
    train(make_objective(read_splits([data]), recipe), recipe.schedule, tmp_path / "broken")
    whole, broken = (load_file(tmp_path / name / "weights.safetensors") for name in ("whole", "broken"))
    assert all(torch.equal(whole[name], broken[name]) for name in whole)


@pytest.mark.parametrize(
    ("switch", "idle"),
    [
        ({"graph_encoder": False}, "graph."),
        ({"context_encoder": False}, "context.base.encoder."),
        ({"pretrained": False, "lora_rank": 0}, "nothing"),
    ],
)
def test_an_ablation_trains_without_its_part_and_loads(data, recipe, tmp_path, switch, idle):
    recipe = with_changes(recipe, {"model": switch, "schedule": {"steps": 1}})
    objective = make_objective(read_splits([data]), recipe)
    sum(objective.losses(objective.batch(0)[0]).values()).backward()
    trained = [name for name, weight in objective.model.named_parameters() if weight.grad is not None]
    assert "predictor.tag.weight" in trained
    assert not [name for name in trained if name.startswith(idle)]
    train(objective, recipe.schedule, tmp_path / "out")
    assert load_network(tmp_path / "out").config == recipe.model


def test_full_tuning_carries_on_from_a_low_rank_checkpoint(data, recipe, tmp_path):
    train(make_objective(read_splits([data]), recipe), recipe.schedule, tmp_path / "low")
    low = with_changes(recipe, {"start": str(tmp_path / "low")})
    objectives = [
        make_objective(read_splits([data]), with_changes(low, {"model": {"lora_rank": rank}}))
        for rank in (16, 0)
    ]
    before, after = (objective.measure(objective.dev_examples["procedures"]) for objective in objectives)
    assert after == pytest.approx(before, abs=1e-3)
    assert all(weight.requires_grad for weight in objectives[1].model.parameters())
    with pytest.raises(InputError, match=r"model\.lora_rank differs"):
        make_objective(read_splits([data]), with_changes(low, {"model": {"lora_rank": 4}}))


def test_procedures_without_locations_are_refused(tmp_path):
    (tmp_path / "plain.md").write_text("# Tea\n- Boil water\n")
    with pytest.raises(InputError, match="no procedure with `locations`"):
        read_splits([tmp_path / "plain.md"])


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("tracker*.yaml")), ids=lambda path: path.stem)
def test_every_shipped_recipe_is_valid(path):
    assert read_recipe(Recipe, "tracker", path).schedule.steps > 0


def test_runs_are_averaged_into_one_checkpoint(tmp_path):
    for name, value in (("a", 1.0), ("b", 3.0)):
        write_checkpoint(tmp_path / name, "tracker", {"base": name}, {"w": torch.full((2,), value)}, "# Card")
    average = runpy.run_path(Path(__file__).parents[3] / "scripts" / "average_checkpoints.py")["average"]
    average("tracker", tmp_path / "mean", [tmp_path / "a", tmp_path / "b"])
    config, tensors = read_checkpoint(tmp_path / "mean", "tracker")
    assert (config, tensors["w"].tolist()) == ({"base": "a"}, [2.0, 2.0])
    with pytest.raises(BadParameter, match="exists already"):
        average("tracker", tmp_path / "a", [tmp_path / "b"])
