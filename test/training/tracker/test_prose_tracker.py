import json
from functools import partial

import pytest
from typer.testing import CliRunner

from stepgraph.cli.main import application
from stepgraph.models.checkpoint import find_checkpoint, read_config
from stepgraph.models.hub import local_folder
from stepgraph.models.tracker import prose
from stepgraph.task.errors import InputError, ModelError


def run(*arguments):
    words = list(map(str, arguments))
    return CliRunner().invoke(application(words), words, catch_exceptions=False).stdout


def test_the_command_trains_a_checkpoint_that_has_learned_its_data(tiny_base, tmp_path, monkeypatch):
    small = partial(prose.ProseConfig, base=str(tiny_base), layers=(1, 2), components=8, size=16, folds=2)
    monkeypatch.setattr(prose, "ProseConfig", small)
    monkeypatch.setattr("stepgraph.training.tracker.prose.EPOCHS", 50)
    pairs = list(
        enumerate((thing, place) for thing in ("mug", "key") for place in ("sink", "drawer", "shelf"))
    )
    sentences = [
        f"{n}\t1\tthe {thing} on the table.\n{n}\t2\tput it in the {place}.\n" for n, (thing, place) in pairs
    ]
    answers = [
        f"{n}\t1\t{t}\tNONE\ttable\ttable\n{n}\t2\t{t}\tMOVE\ttable\t{place}\n" for n, (t, place) in pairs
    ]
    (tmp_path / "sentences.tsv").write_text("".join(sentences))
    (tmp_path / "answers.tsv").write_text("".join(answers))
    assert "Cross-validated F1" in run(
        "train", "prose", tmp_path, "--out", tmp_path / "out", "--precision", "fp32"
    )
    scores = json.loads(run("eval", "tracker", tmp_path, "--prose", tmp_path / "out", "--json"))
    assert scores["document"]["moves_f1"] > 80
    with pytest.raises(InputError, match="too long"):
        prose.ProseTracker.load(tmp_path / "out").follow(["the mug on the table."] * 100, ["mug"])
    with pytest.raises(InputError, match="whole texts"):
        run("eval", "tracker", tmp_path, "--prose", tmp_path / "out", "--online")
    with pytest.raises(ModelError, match="not a stepgraph tracker checkpoint"):
        run("eval", "tracker", tmp_path, "--checkpoint", tmp_path / "out")


def test_the_shipped_checkpoint_follows_a_process():
    if local_folder(base := read_config(find_checkpoint("prose", "default"), "prose")["base"]) is None:
        pytest.skip(f"{base} is not on this machine")
    steps = ["Roots absorb water from the soil.", "The water rises to the leaf.", "The water becomes sugar."]
    water, sugar = prose.ProseTracker.load(precision="fp32").follow(steps, ["water", "sugar"])
    assert (water, sugar) == (["soil", "roots", "leaf", "-"], ["-", "-", "-", "leaf"])
