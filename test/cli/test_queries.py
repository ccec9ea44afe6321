import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from stepgraph.cli.main import application, main
from stepgraph.cli.queries import read_queries
from stepgraph.cli.scene_views import as_dot
from stepgraph.runtime import loading
from stepgraph.task.errors import ModelError
from stepgraph.task.messages import Entity, Relation, SceneGraph

TASKS = [
    {"goal": "put the red block in the bowl", "steps": ["pick up the red block from the table"]},
    {"goal": "tidy the bench", "steps": ["pick up the wrench", "put it in the drawer"]},
]


@pytest.fixture
def run(planner, tracker, monkeypatch):
    """Runs a command in this process, on the shipped models that the suite has already loaded."""
    monkeypatch.setattr(loading, "load_planner", lambda _: planner)
    monkeypatch.setattr(loading, "load_tracker", lambda _: tracker)

    def invoke(*arguments):
        words = list(map(str, arguments))
        result = CliRunner().invoke(application(words), words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


@pytest.fixture
def tasks(tmp_path):
    path = tmp_path / "tasks.jsonl"
    path.write_text("\n".join(map(json.dumps, TASKS)))
    return path


def test_a_model_that_cannot_load_fails_the_command_and_not_only_the_answer():
    with pytest.raises(ModelError, match="'abacus' is not one of"):
        application(["predict"])(
            ["predict", "--goal", "make tea", "--device", "abacus"], standalone_mode=False
        )


def test_predict_answers_each_procedure_as_the_flags_do(run, tasks):
    first, second = map(json.loads, run("predict", tasks, "--json").splitlines())
    assert (first["status"], first["steps_done"], second["steps_done"]) == ("ok", 1, 2)
    assert "bowl" in first["candidates"][0]["text"]
    flagged = run("predict", "--goal", TASKS[0]["goal"], "--step", TASKS[0]["steps"][0], "--json")
    assert json.loads(flagged)["candidates"] == first["candidates"]


def test_track_starts_each_procedure_from_an_empty_world(run, tasks):
    lines = map(json.loads, run("track", tasks, "--json").splitlines())
    places = [[{e["name"]: e["location"] for e in s["entities"]} for s in line["scenes"]] for line in lines]
    assert [scene["red block"] for scene in places[0]] == ["robot"]
    assert [scene["wrench"] for scene in places[1]] == ["robot", "drawer"]
    assert "red block" not in places[1][0]


def test_track_prints_the_grid_and_draws_the_graph(run, tasks, tmp_path):
    printed = run("track", tasks, "--graph", "--dot", tmp_path / "world.dot")
    assert ["wrench", "robot", "drawer"] in [line.split() for line in printed.splitlines()]
    assert "└── wrench" in printed
    assert "located_in" in (tmp_path / "world.dot").read_text()


def test_names_stay_text_in_a_drawing():
    name = '<b>"a" -> b\\N</b>'
    drawing = as_dot(
        "goal", SceneGraph(entities=(Entity(name),), relations=(Relation(name, "located_in", "x:y"),))
    )
    assert r'label="<b>\"a\" -> b\\N</b>"' in drawing
    assert "n0 -> n1" in drawing


def test_the_last_photo_goes_with_the_last_step(monkeypatch, tmp_path):
    monkeypatch.setattr("stepgraph.cli.queries._captions", lambda photos, *_: {p: p.name for p in photos})
    (query,) = read_queries(None, "goal", "", ["one", "two"], [tmp_path / "new.png"])
    assert [event.caption for event in query.events] == ["", "", "new.png"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["predict"], "give a FILE of procedures, or --goal"),
        (["predict", "absent.yaml"], "absent.yaml"),
        (["predict", "--goal", "tidy", "--step", " "], "the step is empty"),
        (["predict", "--goal", "tidy", "--image", __file__], "test_queries.py"),
        (["predict", "--goal", "tidy", "--checkpoint", "absent"], "no planner checkpoint at absent"),
        (["track", "--step", "tidy", "--world", "absent.yaml"], "absent.yaml cannot be read"),
        (["download", "models", "--checkpoint", "absent"], "no planner checkpoint at absent"),
    ],
)
def test_bad_input_ends_in_one_line_that_names_the_cause(arguments, cause, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["stepgraph", *arguments])
    monkeypatch.setattr("stepgraph.cli.main._log_to_stderr", lambda: None)
    with pytest.raises(SystemExit) as ending:
        main()
    assert cause in ending.value.code
    assert "\n" not in ending.value.code


def test_help_imports_nothing_heavy():
    code = "import sys; from stepgraph.cli.main import application; application(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "transformers", "rclpy", "cv2", "rosbags"} & set(modules)
