import json

import numpy as np
import pytest

from stepgraph.cli.train_checker import train_checker
from stepgraph.evaluation.bench.workload import CHECKED_STEP
from stepgraph.evaluation.checker.recordings import Recordings
from stepgraph.models.checker import Checker
from stepgraph.models.checker.checker import Networks
from stepgraph.models.checkpoint import read_checkpoint
from stepgraph.task.errors import InputError


def tries(table, *outcomes):
    """A task for each outcome, which is a picture and what was then reported."""
    entries = []
    for number, (picture, *reports) in enumerate(outcomes):
        at = 20 * number
        entries += [(at, "/image", table["before"]), (at + 1, "/instruction", "goal: tidy up")]
        entries += [(at + 2, "/image", table["unmoved"]), (at + 9, "/image", table[picture])]
        entries += [(at + 10 + later, "/instruction", report) for later, report in enumerate(reports)]
    return entries


WORKED, FAILED = ("placed", f"step: {CHECKED_STEP}"), ("unmoved", f"failed: {CHECKED_STEP}")


def test_a_bag_gives_successes_their_starts_and_failures_but_nothing_undone(record, table):
    bag = record(tries(table, WORKED, FAILED, (*WORKED, "undo:")))
    samples = list(Recordings().samples([bag]))
    assert [sample.outcome for sample in samples] == ["worked", "unfinished", "failed"]
    for sample, after in zip(samples, ("placed", "unmoved", "unmoved"), strict=True):
        assert np.array_equal(sample.before, table["before"])
        assert np.array_equal(sample.after, table[after])


def test_training_writes_a_checker_and_scores_it(record, table, checker, tmp_path, monkeypatch, capsys):
    compare, read = Networks.compare, {}

    def once(networks, before, after):  # the bag repeats two pairs of pictures
        key = after.tobytes()
        return read.get(key) or read.setdefault(key, compare(networks, before, after))

    monkeypatch.setattr(Networks, "compare", once)
    monkeypatch.setattr(Checker, "load", lambda *_, **__: checker)
    with pytest.raises(InputError, match="it takes 5 steps that worked in plain view, and there are 1"):
        train_checker([record(tries(table, WORKED), "short")], tmp_path / "site")
    train_checker([record(tries(table, *[WORKED] * 5, FAILED))], tmp_path / "site", as_json=True)
    before, after = (json.loads(line)["scores"] for line in capsys.readouterr().out.splitlines())
    assert (after["worked"]["confirmed"], after["failed"]["contradicted"]) == (5, 1)
    assert before["all"]["pairs"] == after["all"]["pairs"] == 11
    assert not np.allclose(read_checkpoint(tmp_path / "site", "checker")[1]["placed"], checker.judge.placed)
    with pytest.raises(InputError, match="would replace"):
        train_checker([tmp_path], tmp_path / "site")
