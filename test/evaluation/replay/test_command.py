import json

import pytest

from stepgraph.bags.reader import Bag
from stepgraph.evaluation.replay import models
from stepgraph.runtime import loading
from stepgraph.task.messages import Candidate, NextSteps

FILL, BOIL, CUP, POUR = (
    "Fill the kettle.",
    "Boil the water.",
    "Put the cup on the table.",
    "Pour the water into the cup.",
)
TEA = ("goal: Make tea", FILL, BOIL, CUP, POUR, "done:")


def timeless(answers):
    return [{**answer, "latency": 0, "extras": []} for answer in answers]


def test_each_instruction_gets_a_line_and_only_steps_that_stand_are_scored(record, replay, tea_library):
    texts = ("Make tea", FILL, f"failed: {BOIL}", "", BOIL, "Feed the cat.", "undo:", CUP, POUR, "Add milk.")
    printed = replay(record.script(*texts), *tea_library)
    assert [answer["revision"] for answer in printed.answers] == [1, 2, 3, 0, 4, 5, 6, 7, 8, 9]
    scores = printed.summary["scores"]
    assert (scores["predictions"], scores["top1"], scores["early_done"]) == (7, 6 / 7, 1 / 7)
    assert scores["done_recall"] is scores["world_accuracy"] is None
    assert "refused" in printed.summary["warnings"][0]


def test_a_pause_and_a_question_get_a_line_but_no_score(record, replay, tea_library):
    printed = replay(record.script(*TEA[:2], "STOP", "where is the cup?", "resume:", BOIL), *tea_library)
    said = [(answer["revision"], answer["status"]) for answer in printed.answers]
    assert said == [(1, "ok"), (2, "ok"), (3, "paused"), (0, "idle"), (4, "ok"), (5, "ok")]
    assert (printed.summary["scores"]["predictions"], printed.summary["scores"]["top1"]) == (3, 1)


def test_runs_agree_and_the_output_bag_replays_and_scores_the_same(
    record, replay, planner, monkeypatch, tmp_path
):
    monkeypatch.setattr(loading, "load_planner", lambda settings: planner)
    entries = [(0, "/r/image", 9), (1, "/r/instruction", "goal: Make tea"), (2, "/r/instruction", FILL)]
    bag = record([*entries, (3, "/r/instruction", BOIL)])
    first = replay(bag, "--captioner", "none", "--output", tmp_path / "out")
    assert all(answer["candidates"] for answer in first.answers)
    for again in (replay(bag, "--captioner", "none"), replay(tmp_path / "out")):
        assert timeless(again.answers) == timeless(first.answers)
    assert replay(tmp_path / "out", "--recorded").summary["scores"] == first.summary["scores"]
    with Bag(tmp_path / "out") as out:
        counts = {topic.name: topic.count for topic in out.topics}
    outputs = ("instruction", "events", "next_steps", "world_state", "world_markers")
    assert counts == {"/r/image": 1, **{f"/r/{name}": 3 for name in outputs}}


def test_compare_gives_the_paired_difference(record, replay, planner, monkeypatch):
    monkeypatch.setattr(models, "load_planner", lambda settings: planner)
    monkeypatch.setattr(loading, "load_planner", lambda settings: planner)
    summary = replay(record.script(*TEA[:3]), "--compare", "general").summary
    assert summary["compare"]["scores"]["rouge_l"] == summary["scores"]["rouge_l"]
    assert summary["compare"]["difference"]["similarity"] == {"value": 0, "low": 0, "high": 0}


def robot(record, *proposals):
    """A bag with no events, whose robot answered late and had been running for a while."""
    entries = [(n, "/instruction", text) for n, text in enumerate(TEA[: len(proposals) + 1])]
    for n, texts in enumerate(proposals):
        candidates = tuple(Candidate(text) for text in texts)
        answer = NextSteps(revision=40 + n, goal="Make tea", steps_done=n, status="ok", candidates=candidates)
        entries.append((n + 1.5, "/next_steps", answer))
    return record(entries)


def test_recorded_answers_match_by_meaning_and_by_rank(record, replay):
    bag = robot(
        record, ["fill up the kettle"], ["Feed the cat.", "boil water"], ["Take the cup from the table."]
    )
    summary = replay(bag, "--recorded").summary
    assert [summary["scores"][name] for name in ("predictions", "top1", "topk")] == [3, 1 / 3, 2 / 3]
    assert "no recorded next_steps" in summary["warnings"][0]


def test_asking_and_being_blocked_are_counted_as_misses(record, replay):
    entries = [(n, "/instruction", text) for n, text in enumerate(TEA[:3])]
    for n, status in enumerate(("ask", "blocked")):
        entries.append(
            (n + 0.5, "/next_steps", NextSteps(revision=n + 1, goal="Make tea", steps_done=n, status=status))
        )
    scores = replay(record(entries), "--recorded").summary["scores"]
    assert [scores[name] for name in ("top1", "asked", "blocked")] == [0, 0.5, 0.5]


def test_a_checkpoint_is_compared_with_what_the_robot_said(record, replay, tea_library, planner, monkeypatch):
    monkeypatch.setattr(loading, "load_planner", lambda settings: planner)
    bag = robot(record, *[["Feed the cat."]] * 4)
    summary = replay(bag, "--recorded", "--compare", "general", *tea_library[:2]).summary
    assert summary["compare"]["difference"]["top1"] == {"value": 1, "low": 1, "high": 1}


def test_one_bad_bag_is_reported_and_the_rest_go_on(record, replay, tea_library, tmp_path):
    for name in "ac":
        record([(n, "/camera", n) for n in range(4)], name=f"bags/{name}")
    (tmp_path / "bags/b.mcap").write_text("")
    rows = [f"{name},{n},{text}" for name in "abc" for n, text in enumerate(TEA[:3])]
    (tmp_path / "notes.csv").write_text("\n".join(["bag,time,instruction", *rows]))
    printed = replay(tmp_path / "bags", "--annotations", tmp_path / "notes.csv", *tea_library)
    assert [answer["extras"][0]["value"] for answer in printed.answers] == [*"aaaccc"]
    assert "b.mcap" in printed.summary["failed"][0]
    assert printed.error == "1 of 3 bags could not be replayed"


@pytest.mark.parametrize(
    ("threshold", "error"),
    [
        ("0.5", ""),
        ("90%", "top1 is 0.800, under 0.9"),
        ("world_accuracy=0", "could not be measured"),
        ("x=1", "topk"),
        ("60", "runs from 0 to 1"),
    ],
)
def test_fail_under(record, replay, tea_library, threshold, error):
    printed = replay(record.script(*TEA[:-1], "Add milk."), *tea_library, "--fail-under", threshold)
    assert error in printed.error
    assert bool(error) == bool(printed.error)


def test_the_world_is_scored_against_a_procedures_locations(record, replay, tea_library, tmp_path):
    locations = [{}, {}, {"cup": "the table", "piano": "hall"}, {}]
    labels = {"goal": "make tea", "steps": [FILL, BOIL, CUP, POUR], "locations": locations}
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    bag = record.script(*TEA[:2], "Feed the cat.", *TEA[2:])
    scores = replay(bag, *tea_library, "--procedure", tmp_path / "labels.json").summary["scores"]
    assert (scores["world_facts"], scores["world_accuracy"]) == (2, 0.5)
