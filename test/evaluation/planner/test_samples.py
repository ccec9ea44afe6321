import json
from random import Random

import numpy as np
import pytest

from stepgraph.evaluation.planner.captions import CaptionSimulator, things
from stepgraph.evaluation.planner.samples import samples_of, whole_procedures
from stepgraph.evaluation.planner.scores import calibration_error
from stepgraph.language.manuals import read_procedures
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

FETCH = Procedure(
    "fetch a key",
    ("Turn left and walk to the side table.", "Pick up the gold key on the left."),
    skills=("GotoLocation sidetable", "PickupObject key"),
)


@pytest.mark.parametrize("window", [2, 10])
def test_the_authors_lines_become_one_procedure(tmp_path, window):
    steps = [f"step {n}" for n in range(5)]
    histories = [steps[:n][-window:] for n in range(1, 5)]
    lines = [
        {"title": "t", "method": "m", "steps": own, "captions": [f"after {s}" for s in own], "target": target}
        for own, target in zip(histories, steps[1:], strict=True)
    ]
    (tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (whole,) = whole_procedures(read_procedures(tmp_path / "data.jsonl"))
    assert whole.steps == tuple(steps)
    assert whole.captions == (*(f"after {step}" for step in steps[:4]), "")


def test_repeated_runs_of_one_task_stay_apart():
    runs = [Procedure("stir", ("stir", "stir", "pour"))] * 3
    assert whole_procedures(runs) == runs


def test_every_prefix_is_a_sample_and_the_last_has_no_target():
    assert [(s.done, s.target) for s in samples_of([FETCH])] == [(1, FETCH.steps[1]), (2, "")]
    with pytest.raises(InputError, match="at least two steps"):
        samples_of([Procedure("wave", ("wave",))])


def test_after_a_walk_the_caption_mostly_shows_what_is_handled_next():
    assert things(FETCH.steps[1]) == ["gold key"]
    simulator = CaptionSimulator([Procedure("other", ("fill the kettle",))])
    captions = [simulator.caption(FETCH, 0, Random(seed)) for seed in range(100)]
    assert 70 < sum("gold key" in caption for caption in captions) < 100
    assert any("kettle" in caption for caption in captions)


def test_calibration_error():
    assert calibration_error(np.array([[0.5, 1], [0.5, 0], [1.0, 0], [0.0, 0]])) == 0.25
