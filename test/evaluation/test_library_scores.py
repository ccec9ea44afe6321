import json

import pytest

from stepgraph.cli.eval_library import eval_library
from stepgraph.cli.eval_performances import eval_performances
from stepgraph.evaluation.library import find_runs, score_following
from stepgraph.language.manuals import read_procedures
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch, embedder):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def test_real_paraphrases_are_followed_and_other_tasks_are_not(shared, embedder):
    runs = [run[:2] for run in find_runs(read_procedures(shared / "data/alfred/dev.jsonl.gz"))[::12][:20]]
    strangers = read_procedures(shared / "data/wikihow/dev-hands-on.jsonl.gz")[:15]
    scores = score_following(runs, strangers, embedder, 20, 0)
    assert scores["next_step_confirmed"]["value"] > 80
    assert scores["absent_matched"]["value"] < 15
    assert scores["stranger_matched"]["value"] < 2


def test_the_command_counts_a_miss_and_times_a_large_library(tmp_path, capsys):
    jobs = [
        {"id": "tea-1", "goal": "Make tea", "steps": ["Boil the water."]},
        {"id": "tea-2", "goal": "Brew some tea", "steps": ["boiled water"]},
        {"id": "kit-1", "goal": "Pack kit 4", "steps": ["Close the box."]},
        {"id": "kit-2", "goal": "Pack kit 5", "steps": ["Close the box."]},
    ]
    (tmp_path / "jobs.json").write_text(json.dumps(jobs))
    eval_library(tmp_path / "jobs.json", as_json=True)
    eval_library(tmp_path / "jobs.json", time=500, as_json=True)
    scores, timing = map(json.loads, capsys.readouterr().out.splitlines())
    assert (scores["next_step"]["value"], scores["next_step"]["samples"]) == (50, 4)
    assert (timing["procedures"], timing["samples"]) == (500, 4)


def test_a_performance_that_leaves_a_step_out_is_caught(tmp_path, capsys):
    steps = ["Boil the water.", "Warm the pot.", "Add the leaves."]
    runs = [(steps, False), (steps, False), (steps[::2], True)]
    lines = (json.dumps({"goal": "Make tea", "steps": own, "has_errors": wrong}) for own, wrong in runs)
    (tmp_path / "runs.jsonl").write_text("\n".join(lines))
    eval_performances(tmp_path / "runs.jsonl", as_json=True)
    scores = json.loads(capsys.readouterr().out)
    assert (scores["skipped_step_caught"]["value"], scores["right_interrupted"]["value"]) == (100, 0)


def test_a_file_with_no_paraphrases_is_refused():
    with pytest.raises(InputError, match="no job is described twice"):
        find_runs([Procedure("Make tea", ("Boil the water.",), id="tea-1")])
