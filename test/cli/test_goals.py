import json

import pytest
from typer.testing import CliRunner

from stepgraph.cli.main import application
from stepgraph.evaluation.goals import judge, read_cases
from stepgraph.task.errors import InputError
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import Argument, Candidate

WORLD = [
    {"id": "table", "attributes": {"fixed": True}},
    *(
        {"id": name.replace(" ", "_"), "name": name, "location": "table"}
        for name in ("red cup", "blue cup", "tray")
    ),
]
RED_ON_TRAY = [{"thing": "red_cup", "at": "tray"}]
CASES = [
    {"kind": "single", "goal": "Put the red cup on the tray.", "want": RED_ON_TRAY},
    {"kind": "single", "goal": "Put the cup on the tray.", "want": RED_ON_TRAY},
    {"kind": "mislabelled", "goal": "Put the blue cup on the tray.", "want": RED_ON_TRAY},
    {"kind": "decline", "goal": "Put the fork on the tray.", "want": []},
]


def run(*arguments):
    words = list(map(str, arguments))
    return CliRunner().invoke(application(words), words, catch_exceptions=False).stdout


@pytest.fixture
def goals(tmp_path):
    path = tmp_path / "goals.jsonl"
    path.write_text("\n".join(json.dumps({**case, "robot": "tabletop", "world": WORLD}) for case in CASES))
    return path


def test_goals_are_scored_by_kind(goals):
    scores = json.loads(run("eval", "goals", goals, "--json", "--misses"))
    assert (scores["right"], scores["declined"], scores["wrong"]) == (50, 25, 25)
    assert scores["kinds"]["single"] == {"goals": 2, "right": 50, "declined": 50, "wrong": 0}
    assert [miss["outcome"] for miss in scores["misses"]] == ["declined", "wrong"]


def test_each_record_is_planned_in_its_own_world(goals):
    plans = [json.loads(line) for line in run("plan", goals, "--skills", "tabletop", "--json").splitlines()]
    assert [(len(p["steps"]), p["stop_reason"]) for p in plans] == [
        (2, "done"),
        (0, "ask"),
        (2, "done"),
        (0, "blocked"),
    ]


def test_a_question_can_be_answered_on_the_command_line(tmp_path):
    (tmp_path / "world.yaml").write_text(json.dumps({"entities": WORLD}))
    flags = ("--skills", "tabletop", "--world", tmp_path / "world.yaml", "--goal", "Put the cup on the tray.")
    assert "pick(object=blue_cup)" in run("plan", *flags, "--answer", "the blue one")


@pytest.mark.parametrize(
    ("calls", "fault"),
    [
        (["place red_cup tray"], "is not possible"),
        (["pick red_cup"], "it says done, and is not"),
        (
            ["pick blue_cup", "place blue_cup tray", "pick red_cup", "place red_cup tray"],
            "it touches blue_cup",
        ),
    ],
)
def test_the_judge_finds_what_is_wrong(goals, calls, fault):
    steps = [
        Candidate(skill=skill, arguments=tuple(map(Argument, ("object", "target"), things, things)))
        for skill, *things in map(str.split, calls)
    ]
    outcome, found = judge(read_cases(goals)[0], read_skills("tabletop"), steps, "done")
    assert (outcome, fault in found) == ("wrong", True)


def test_a_want_of_an_absent_thing_is_refused_with_its_line(goals):
    goals.write_text(
        "\n" + json.dumps({"goal": "Go.", "world": WORLD, "want": [{"thing": "mug", "at": "tray"}]})
    )
    with pytest.raises(InputError, match=r"goals\.jsonl:2: `want` names mug"):
        read_cases(goals)


def test_pddl_is_written_but_not_over_a_users_file(tmp_path):
    (tmp_path / "world.yaml").write_text(json.dumps({"entities": WORLD}))
    command = ("export", "pddl", "--skills", "mobile", "--world", tmp_path / "world.yaml", "--out", tmp_path)
    run(*command, "--goal", "Put the red cup on the tray.")
    assert "(located red_cup tray)" in (tmp_path / "problem.pddl").read_text().partition(":goal")[2]
    (tmp_path / "domain.pddl").write_text("(define (domain mine))")
    with pytest.raises(InputError, match=r"domain\.pddl"):
        run(*command)
    assert (tmp_path / "domain.pddl").read_text() == "(define (domain mine))"


def test_the_shared_goals_are_not_planned_wrongly(shared):
    scores = json.loads(run("eval", "goals", shared / "data/goals/dev.jsonl", "--json"))
    assert scores["right"] >= 90
    assert scores["wrong"] <= 1
