import json

import pytest
from typer import Typer
from typer.testing import CliRunner

from stepgraph.cli.eval_planner import eval_planner
from stepgraph.models.planner import Planner
from stepgraph.task.errors import InputError


@pytest.fixture
def run(tmp_path, planner, monkeypatch):
    monkeypatch.setattr(Planner, "load", lambda *_: planner)
    file = tmp_path / "tasks.md"
    task = "# put the {0} in the bowl\n- pick up the {0} from the table\n- put the {0} in the bowl.\n"
    file.write_text(task.format("lime") + task.format("red cube"))
    app = Typer()
    app.command()(eval_planner)
    return lambda *options: CliRunner().invoke(app, [str(file), *map(str, options)])


def test_scores_come_with_intervals_and_answers_can_be_kept(run, tmp_path):
    result = json.loads(run("--json", "--metric", "loss", "--answers", tmp_path / "a.jsonl").stdout)
    scores = result["scores"]
    assert (result["next_steps"], result["tasks"]) == (2, 2)
    assert 70 < scores["rouge_l"]["low"] <= scores["rouge_l"]["value"] <= scores["rouge_l"]["high"]
    assert scores["done_auc"]["value"] == 1
    assert scores["text_at_1"]["value"] == 100
    assert len((tmp_path / "a.jsonl").read_text().splitlines()) == 4


def test_answers_replace_earlier_answers_and_never_the_data(run, tmp_path):
    for _ in range(2):
        assert run("--naive-retrieval", "--answers", tmp_path / "a.jsonl").exit_code == 0
    (tmp_path / "data.jsonl").write_text('{"goal": "tea", "steps": ["boil"]}')
    assert "exists already" in str(run("--answers", tmp_path / "data.jsonl").exception)


def test_naive_retrieval_never_copies_from_the_scored_file(run, tmp_path):
    assert "rouge_l" in run("--naive-retrieval").stdout
    error = run("--naive-retrieval", "--corpus", tmp_path / "tasks.md").exception
    assert isinstance(error, InputError)
    assert "needs a corpus" in str(error)
