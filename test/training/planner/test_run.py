import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
import yaml
from safetensors.torch import load_file

from stepgraph.models.planner import Planner, Query
from stepgraph.task.errors import InputError
from stepgraph.training.planner.objective import PlannerObjective
from stepgraph.training.planner.recipe import Recipe, variant_changes
from stepgraph.training.planner.run import run_config, train_planner
from stepgraph.training.recipe_files import read_recipe, with_changes

pytestmark = pytest.mark.usefixtures("embedder")


def weights(folder):
    return load_file(folder / "weights.safetensors")


def same(one, other):
    return one.keys() == other.keys() and all(torch.equal(one[name], other[name]) for name in one)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, procedures, recipe):
    out = tmp_path_factory.mktemp("trained")
    train_planner(procedures, [], recipe, out, "cpu")
    return out


def test_a_killed_run_ends_with_the_same_weights(tmp_path, monkeypatch, procedures, recipe, trained):
    real, asked = PlannerObjective.batch, []

    def batch(self, number):
        asked.append(number)
        if asked == [0, 1, 2, 3]:
            raise KeyboardInterrupt
        return real(self, number)

    monkeypatch.setattr(PlannerObjective, "batch", batch)
    with pytest.raises(KeyboardInterrupt):
        train_planner(procedures, [], recipe, tmp_path, "cpu")
    train_planner(procedures, [], recipe, tmp_path, "cpu")
    assert asked[4:] == [2, 3]
    assert same(weights(tmp_path), weights(trained))


def test_another_seed_gives_other_weights(tmp_path, procedures, recipe, trained):
    train_planner(procedures, [], with_changes(recipe, {"schedule": {"seed": 1}}), tmp_path, "cpu")
    assert not same(weights(tmp_path), weights(trained))


def test_other_runs_and_users_files_are_not_overwritten(tmp_path, procedures, recipe, trained):
    with pytest.raises(InputError, match="other data or settings"):
        train_planner(procedures[1:], [], recipe, trained, "cpu")
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match="would replace"):
        train_planner(procedures, [], recipe, tmp_path, "cpu")
    assert (tmp_path / "README.md").read_text() == "mine"


def test_full_tuning_carries_on_from_a_low_rank_checkpoint(tmp_path, procedures, recipe, trained):
    changes = {"start": str(trained), "architecture": {"rank": 0}, "schedule": {"steps": 0}}
    train_planner(procedures, [], with_changes(recipe, changes), tmp_path, "cpu")
    assert not any("lora" in name for name in weights(tmp_path))
    query, steps = Query("wash the cup", steps=("pick up the cup",)), ["rinse the cup"]
    before, after = (
        Planner.load(folder, [], "cpu", "fp32").score(query, steps) for folder in (trained, tmp_path)
    )
    assert after == pytest.approx(before, abs=0.01)


@pytest.mark.parametrize("variant", ["bart", "retrieval-bart", "+CP+M"])
def test_variants_train_calibrate_and_load(tmp_path, procedures, recipe, variant):
    recipe = with_changes(with_changes(recipe, variant_changes(variant)), {"calibration_samples": 3})
    train_planner(procedures, [], with_changes(recipe, {"schedule": {"steps": 1}}), tmp_path, "cpu")
    planner = Planner.load(tmp_path, procedures, "cpu", "fp32")
    assert not planner.network.fusions
    assert (planner.network.selective is not None) == (variant == "+CP+M")
    assert planner.config.calibration.done != (1.0, 0.0)
    evidence = planner.propose(Query("wash the cup", steps=("pick up the cup",)), explain=True).evidence
    assert any(item.kind == "hint" for item in evidence) == (variant == "retrieval-bart")


def test_the_whole_objective_reaches_every_new_module(procedures, recipe, embedder):
    recipe = with_changes(recipe, {"corpora": {"small": 0, "empty": 0}})
    objective = PlannerObjective(procedures, procedures, recipe, run_config(recipe), embedder)
    terms = objective.losses(objective.batch(0)[0])
    assert set(terms) == {"generation", "contrastive", "done"}
    sum(terms.values()).backward()
    model = objective.model
    for layer in (model.selective.gate, model.hint_selective.gate, model.fusions[0].gate, model.contrast):
        assert layer.weight.grad.abs().sum() > 0


@pytest.mark.parametrize("name", ["finetune", "general", "household", "gardening", "crafts", "ablation"])
def test_shipped_recipes_fit_their_starts(name):
    config = run_config(read_recipe(Recipe, "planner", name))
    assert config.architecture.rank == (0 if name in ("gardening", "crafts") else 32)


def test_two_processes_train_through_accelerate_launch(tmp_path, recipe, data_file):
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(recipe.model_dump()))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    programs = Path(sys.executable).parent
    launch = f"launch --multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {port}"
    options = ["--recipe", tmp_path / "recipe.yaml", "--out", tmp_path / "out", "--device", "cpu"]
    run = subprocess.run(
        [
            programs / "accelerate",
            *launch.split(),
            programs / "stepgraph",
            "train",
            "planner",
            data_file,
            *options,
        ],
        env={**os.environ, "OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.returncode == 0, run.stderr[-3000:]
    assert run.stdout.count("the best on dev") == 1
    assert "| 32, in 4 steps |" in (tmp_path / "out/README.md").read_text()
    assert json.loads((tmp_path / "out/config.json").read_text())["kind"] == "planner"
