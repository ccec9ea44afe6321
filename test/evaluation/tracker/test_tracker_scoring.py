import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from stepgraph.cli.main import application
from stepgraph.evaluation.tracker.datasets import read_grids
from stepgraph.evaluation.tracker.document_level import score_documents
from stepgraph.evaluation.tracker.grids import Grid, from_procedure
from stepgraph.evaluation.tracker.predictions import with_gold_wording
from stepgraph.evaluation.tracker.propara import as_action_file, read_actions, to_actions
from stepgraph.evaluation.tracker.recipes import score_location_changes
from stepgraph.models.tracker import Tracker
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

SENTENCES = "1\t1\tPick up the apple from the counter.\n1\t2\tPut it in the fridge.\n"
ANSWERS = "1\t1\tapple\tMOVE\tcounter\trobot\n1\t2\tapple\tMOVE\trobot\tfridge\n"
ROWS = st.tuples(*[st.sampled_from(["-", "?", "soil", "the sea"])] * 4)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sentences.tsv").write_text(SENTENCES)
    (tmp_path / "answers.tsv").write_text(ANSWERS)
    return tmp_path


def run(*arguments):
    arguments = ["eval", "tracker", *map(str, arguments)]
    return CliRunner().invoke(application(arguments), arguments, catch_exceptions=False).stdout


@given(st.dictionaries(st.sampled_from(["rain", "ice; snow", "salt"]), ROWS, min_size=1))
def test_any_grid_makes_a_legal_action_file_that_scores_full_marks(tmp_path_factory, states):
    actions, path = to_actions([Grid("7", ("a", "b", "c"), states)]), tmp_path_factory.getbasetemp() / "a.tsv"
    path.write_text(as_action_file(actions))
    assert read_actions(path) == actions
    assert score_documents(actions, actions)["f1"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + ANSWERS.replace("\n", "\r\n"),
        ANSWERS.replace("MOVE", "move").replace("\n", "\n\n"),
        "paragraph\tstep\tparticipant\taction\tbefore\tafter\n" + ANSWERS.replace("\n", "\tnote\n"),
    ],
)
def test_an_action_file_as_people_save_it(folder, text):
    (folder / "mine.tsv").write_bytes(text.encode())
    assert read_actions(folder / "mine.tsv") == read_actions(folder / "answers.tsv")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no rows"),
        ("1\t1\tapple\tMOVE\tcounter\n", ":1: expected paragraph"),
        ("1\t99999999999\tapple\tNONE\t?\t?\n", "from 1 to 1000"),
        ("1\t1\tapple\tEAT\t?\t-\n", "'EAT' is not one of"),
        ("1\t1\tapple\tCREATE\t?\tbowl\n", "CREATE needs `-` before"),
        ("2\t1\tapple\tNONE\t?\t?\n", "lack paragraph 1"),
        ("1\t1\tpear\tNONE\t?\t?\n", "lack the participant 'apple'"),
    ],
)
def test_bad_predictions_name_their_fault(folder, text, message):
    (folder / "mine.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        run(folder, "--predictions", folder / "mine.tsv")


def test_the_answers_are_never_overwritten(folder):
    with pytest.raises(InputError, match="exists already"):
        run(folder, "--out", folder / "answers.tsv")


def test_the_command_gives_both_metrics_on_the_test_split(shared):
    propara = shared / "data/propara"
    scores = json.loads(run(propara / "test", "--predictions", propara / "test/answers.tsv", "--json"))
    assert scores["document"]["f1"] == 100
    assert [scores["sentence"][f"cat{n}"] for n in (1, 2, 3)] == [92.07, 87.95, 67.13]


@pytest.mark.parametrize("mode", [[], ["--online"], ["--online", "--entities-given"]])
def test_the_shipped_tracker_writes_an_official_action_file(folder, tracker, monkeypatch, mode):
    monkeypatch.setattr(Tracker, "load", lambda *_, **__: tracker.tracker)
    assert "moves" in run(folder, "--out", folder / "mine.tsv", *mode)
    assert (folder / "mine.tsv").read_text() == ANSWERS


def test_an_invented_move_counts_against_the_online_score(folder, tracker, monkeypatch):
    monkeypatch.setattr(Tracker, "load", lambda *_, **__: tracker.tracker)
    (folder / "sentences.tsv").write_text(SENTENCES + "1\t3\tMove the stool to the hall.\n")
    (folder / "answers.tsv").write_text(ANSWERS + "1\t3\tapple\tNONE\tfridge\tfridge\n")
    scores = json.loads(run(folder, "--online", "--json"))["document"]
    assert (scores["moves_precision"], scores["moves_recall"]) == (66.7, 100)


def test_recipes_are_read_and_scored_by_location_changes(tmp_path):
    recipe = {"id": 3, "sentence_list": [{"sentence": s} for s in ("melt butter in a pan", "pour over rice")]}
    records = [
        {**recipe, "entity": "butter", "gold_state_seq": ["E", "E"], "gold_loc_seq": ["?", "pan", "rice"]},
        {**recipe, "entity": "rice", "gold_state_seq": ["O", "E"], "gold_loc_seq": ["-", "-", "bowl"]},
    ]
    (tmp_path / "dev.json").write_text(json.dumps(records))
    gold = read_grids(tmp_path / "dev.json")
    guess = Grid("3", gold[0].steps, {"butter": ("?", "pan", "pan"), "rice": ("-", "-", "pan")})
    scores = score_location_changes(to_actions(gold), to_actions([guess]))
    assert scores == pytest.approx({"precision": 1 / 2, "recall": 1 / 3, "f1": 0.4})
    (tmp_path / "dev.json").write_text(json.dumps([{**records[0], "gold_loc_seq": ["?"]}]))
    with pytest.raises(InputError, match="butter in recipe 3 needs 2 states and 3 locations"):
        read_grids(tmp_path / "dev.json")


def test_a_label_that_precedes_any_mention_says_how_a_thing_starts():
    steps = ("Open the door.", "Grab the Pen.", "Write a note.")
    labels = ({"pen": "the Desk", "note": "-"}, {"Pen": "Robot"}, {"note": "?"})
    assert from_procedure(Procedure("write", steps, locations=labels)).states == {
        "pen": ("desk", "desk", "robot", "robot"),
        "note": ("-", "-", "-", "?"),
    }


def test_a_fuller_name_may_stand_for_a_place_but_gone_never_for_unknown():
    gold = Grid("1", ("a", "b"), {"pen": ("?", "table", "-")})
    predicted = Grid("1", ("a", "b"), {"pen": ("?", "round table", "-")})
    assert with_gold_wording(predicted, gold) == gold


def test_speed_is_given_for_each_number_of_entities(folder, tracker, monkeypatch):
    monkeypatch.setattr(Tracker, "load", lambda *_, **__: tracker.tracker)
    monkeypatch.setattr("stepgraph.evaluation.tracker.speed.COUNTS", (1, 2))
    assert [json.loads(line)["entities"] for line in run(folder, "--speed", "--json").splitlines()] == [1, 2]
