import json

import pytest
from PIL import Image

from stepgraph.cli.caption import caption
from stepgraph.evaluation.bench.workload import frame
from stepgraph.models.captioner import Captioner
from stepgraph.task.errors import InputError


def test_each_image_gets_a_caption_line(captioner, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Captioner, "load", lambda *_, **__: captioner)
    paths = [tmp_path / "[red] ball.png", tmp_path / "copy.PNG"]
    for path in paths:
        Image.fromarray(frame(2)).save(path)
    caption(paths, json=True)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["header"]["frame_id"] for line in lines] == list(map(str, paths))
    assert all("red" in line["text"] for line in lines)


def test_a_broken_image_is_named_before_the_model_loads(tmp_path, monkeypatch):
    monkeypatch.setattr(Captioner, "load", lambda *_, **__: pytest.fail("loaded"))
    (tmp_path / "notes.jpg").write_text("not a picture")
    with pytest.raises(InputError, match=r"notes\.jpg"):
        caption([tmp_path / "notes.jpg"])
