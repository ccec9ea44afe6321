import json
from dataclasses import dataclass

import pytest

from stepgraph.cli.main import application
from stepgraph.evaluation.replay import models
from stepgraph.task.errors import StepgraphError


@dataclass
class Printed:
    answers: list
    summary: dict
    error: str


@pytest.fixture
def replay(capsys, monkeypatch, tracker, embedder):
    """Runs `stepgraph replay --json` in this process, which has the shipped tracker loaded already."""
    monkeypatch.setattr(models, "load_tracker", lambda settings: tracker)

    def run(*arguments):
        error = ""
        try:
            application(["replay"])(["replay", *map(str, arguments), "--json"], standalone_mode=False)
        except StepgraphError as raised:
            error = str(raised)
        lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        return Printed(lines[:-1], lines[-1]["summary"] if lines else {}, error)

    return run


@pytest.fixture
def tea_library(tmp_path):
    """The flags that answer from one known procedure, so that a test can work out the scores."""
    steps = [
        "Fill the kettle.",
        "Boil the water.",
        "Put the cup on the table.",
        "Pour the water into the cup.",
    ]
    (tmp_path / "tea.json").write_text(json.dumps({"goal": "Make tea", "steps": steps}))
    return ["--library", tmp_path / "tea.json", "--mode", "library_only", "--captioner", "none"]
