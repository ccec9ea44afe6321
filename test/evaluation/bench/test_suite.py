import json
import os
from random import Random

import pytest

from stepgraph.cli import bench_topics
from stepgraph.cli.bench import bench
from stepgraph.evaluation.bench import detectors, goals, stages, suite, timing, trip, workload
from stepgraph.evaluation.bench.timing import Measurement, in_own_process, time_runs
from stepgraph.runtime import loading
from stepgraph.task.errors import InputError, StepgraphError


def test_peers_are_timed_on_the_work_that_we_did(planner, tracker, monkeypatch, capsys):
    """In this process and on the loaded models, which saves a minute of imports."""
    for module in (suite, timing):
        monkeypatch.setattr(module, "in_own_process", lambda function, *arguments: function(*arguments))
    for module in (stages, loading):
        monkeypatch.setattr(module, "load_planner", lambda _: planner)
    for module in (stages, trip):
        monkeypatch.setattr(module, "load_tracker", lambda _: tracker)
    monkeypatch.setattr(bench_topics, "time_trip_over_topics", trip.time_trip_in_process)
    search = planner.search
    bench(only=["Planner,tracker", "trip"], runs=1, captioner="none", json=True)
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    rows = {(row["stage"], row["system"].split()[0]): row for row in lines}
    assert rows.keys() - {("planner", "CTranslate2")} == {
        ("planner, generation alone", "stepgraph"),
        ("planner", "stepgraph"),
        ("planner", "transformers"),
        ("tracker", "stepgraph"),
        ("loading the models", "stepgraph"),
        ("trip, no camera", "stepgraph"),
        ("trip, no camera", "transformers"),
    }
    assert (
        len({tuple(row["work"].split(", ")[:3]) for row in rows.values() if row["stage"] == "planner"}) == 1
    )
    assert all(row["runs"] == 1 and row["peak_memory_mb"] > 0 for row in rows.values())
    assert planner.search == search


def test_goals_are_timed_only_if_they_get_a_proven_step(monkeypatch):
    assert [row.stage for row in goals.time_goals(1)] == ["goal, 20 entities", "goal, 1,000 entities"]
    text, scene = goals.problem(1000, 20, Random(0))
    assert (text.count("Put "), len(scene)) == (20, 1000)
    monkeypatch.setattr(goals, "problem", lambda *_: ("Put the piano on the table.", scene[:20]))
    with pytest.raises(StepgraphError, match="has no plan"):
        goals.time_goals(1)


def test_each_kind_of_a_detectors_report_is_timed(monkeypatch):
    monkeypatch.setattr(detectors, "SIZES", (30,))
    assert [row.runs for row in detectors.time_detectors(2)] == [2, 2, 2]


def test_the_warm_up_is_run_but_not_counted():
    seen = []
    assert len(time_runs(seen.append, 3)) == 3
    assert seen == [0, 1, 2, 3]


def test_figures_are_percentiles_and_ratios_of_medians():
    ours = Measurement.of("caption", "stepgraph int8", "", [n / 1000 for n in range(101)])
    peer = Measurement.of("caption", "transformers fp32", "", [0.2])
    assert (ours.median_ms, ours.p95_ms) == (50, 95)
    times = {trip.START: 6, trip.TEXT_TRIP: 0.4, trip.SEARCH_TRIP: 0.02}
    rows = [Measurement.of(stage, "stepgraph", "", [time], (1800, None)) for stage, time in times.items()]
    assert list(
        suite.comparisons([ours, peer, *rows, Measurement.of(trip.START, "transformers", "", [4])])
    ) == [
        "caption: 4.00 times the speed of transformers fp32",
        "trip, search: 0.05 times as long as a generated answer with no camera",
        "second start: 1.50 times as long as transformers",
        "memory of the nodes: 1.80 GB",
    ]


def test_no_run_repeats_a_step_that_a_cache_could_hold():
    assert len({workload.events(run)[-1].text for run in range(40)}) == 40


def test_a_contender_has_its_own_process_and_may_die():
    assert in_own_process(os.getpid) != os.getpid()
    with pytest.raises(StepgraphError, match="died"):
        in_own_process(os._exit, 1)


def test_an_unknown_part_is_refused():
    with pytest.raises(InputError, match="'planer' is not one of planner"):
        bench(only=["planer"])
