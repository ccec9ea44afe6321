import json

import numpy as np
import pytest
import torch
from PIL import Image

from stepgraph.cli.check import check
from stepgraph.evaluation.bench.workload import CHECKED_STEP
from stepgraph.models.checker import Checker
from stepgraph.models.checker.alignment import Unseen, aligned
from stepgraph.runtime.checking.claims import claims_in
from stepgraph.task.errors import InputError
from stepgraph.task.images import read_image


def pairs(folder, table, rows):
    for name, pixels in table.items():
        Image.fromarray(pixels).save(folder / f"{name}.png", compress_level=0)
    lines = [
        json.dumps({"step": step, "before": "before.png", "after": f"{after}.png"}) for step, after in rows
    ]
    (folder / "pairs.jsonl").write_text("\n".join(lines))
    return folder / "pairs.jsonl"


def test_the_command_gives_a_verdict_a_line(checker, table, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Checker, "load", lambda *_, **__: checker)
    expected = {
        (CHECKED_STEP, "beside"): ("contradicted", "not at the white plate"),
        (f"{CHECKED_STEP} and turn on the lamp", "placed"): ("unsure", "cannot check all"),
        (CHECKED_STEP, "half covered"): ("unsure", "something in the way"),
        (CHECKED_STEP, "before"): ("unsure", "frozen"),
        (CHECKED_STEP, "covered"): ("unsure", "covered"),
        ("turn on the lamp", "placed"): ("unsure", "no change"),
    }
    check(pairs(tmp_path, table, expected), pictures=tmp_path / "drawn", as_json=True)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for line, (verdict, reason) in zip(lines, expected.values(), strict=True):
        assert (line["verdict"], reason in line["reason"]) == (verdict, True), line
        assert (line["probability"] <= 0.25) == (verdict == "contradicted")
    assert len(list((tmp_path / "drawn").iterdir())) == len(expected)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"step": "open it", "before": "a.png"}', "line 2: after: Field required"),
        ('{"step": "open it", "before": "a.png", "after": "a.png"}', "line 2: there is no image"),
        ('{"step": "open it", "before": "pairs.jsonl", "after": "pairs.jsonl"}', r"pairs\.jsonl"),
        ("", "holds no step"),
    ],
)
def test_bad_input_is_named_before_the_model_loads(tmp_path, monkeypatch, line, message):
    monkeypatch.setattr(Checker, "load", lambda *_, **__: pytest.fail("loaded"))
    (tmp_path / "pairs.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(InputError, match=message):
        check(tmp_path / "pairs.jsonl")


def test_a_real_robots_step_is_contradicted_until_it_is_done(checker, shared):
    folder = shared / "data/episodes/robometer/put-banana-on-plate-success"
    first, *later = (read_image(folder / f"{number}.jpg") for number in (0, 1, 4))
    verdicts = [
        checker.check(claims_in("put the banana on the plate"), first, after).verdict for after in later
    ]
    assert verdicts == ["contradicted", "confirmed"]
    for absent in ("put the banana in the basket", "put the banana in the drawer"):
        assert checker.check(claims_in(absent), first, later[1]).verdict == "unsure"


def test_a_nudge_of_the_camera_is_taken_out_and_another_view_is_refused():
    blobs = np.random.default_rng(0).integers(256, size=(30, 40, 3), dtype=np.uint8)
    scene = np.array(Image.fromarray(blobs).resize((660, 500), Image.Resampling.BICUBIC))
    before, after = aligned(scene[:480, :640], scene[12:492, 20:])
    assert np.abs(before.astype(int) - after).mean() < 3
    with pytest.raises(Unseen, match="the camera has moved"):
        aligned(scene, scene[::-1])


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_cuda_gives_the_same_verdicts(table):
    model, claims = Checker.load(device="cuda"), claims_in(CHECKED_STEP)
    verdicts = [model.check(claims, table["before"], table[after]).verdict for after in ("placed", "unmoved")]
    assert verdicts == ["confirmed", "contradicted"]
