"""The benchmark's parts in order, and how we compare with the peers."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from stepgraph.evaluation.bench import detectors, goals, peers, stages
from stepgraph.evaluation.bench.timing import OURS, Measurement, in_own_process
from stepgraph.evaluation.bench.trip import TEXT_TRIP
from stepgraph.evaluation.bench.workload import Setup
from stepgraph.models.captioner import captioning_is_on

PARTS = ("planner", "caption", "tracker", "check", "search", "goals", "detectors", "trip")
Trip = Callable[[Setup], list[Measurement]]

log = logging.getLogger(__name__)


def measure(setup: Setup, parts: Collection[str], trip: Trip) -> Iterator[Measurement]:
    """`trip` runs over topics where there is ROS, which this layer may not import."""
    alone = []
    if "planner" in parts or "trip" in parts:
        ours, work = in_own_process(stages.time_planner, setup)
        jobs = {"planner": work.fixed} if "planner" in parts else {}
        jobs |= {TEXT_TRIP: work.trip} if "trip" in parts else {}
        stock = in_own_process(peers.time_stock_bart, setup, work, jobs)
        alone = [row for row in stock if row.stage == TEXT_TRIP]
        if "planner" in parts:
            yield from (ours, stock[0], *_ctranslate2(setup, work))
    if "caption" in parts and captioning_is_on(setup.captioner):
        yield from in_own_process(stages.time_captioner, setup)
        yield in_own_process(peers.time_stock_blip, setup)
    if "tracker" in parts:
        yield in_own_process(stages.time_tracker, setup)
    if "check" in parts:
        yield in_own_process(stages.time_checker, setup)
    if "search" in parts:
        yield from in_own_process(stages.time_search, setup)
    if "goals" in parts:
        yield from in_own_process(goals.time_goals, setup.runs)
    if "detectors" in parts:
        yield from in_own_process(detectors.time_detectors, setup.runs)
    if "trip" in parts:
        for row in in_own_process(trip, setup):
            yield from (row, *(alone if row.stage == TEXT_TRIP else ()))


def speed_ups(rows: Sequence[Measurement]) -> list[tuple[Measurement, float]]:
    """Each peer's row, and how many times faster than it we are, by medians."""
    ours = {row.stage: row for row in rows if row.system.startswith(OURS)}
    theirs = [row for row in rows if row.stage in ours and not row.system.startswith(OURS)]
    return [(row, row.median_ms / ours[row.stage].median_ms) for row in theirs]


def _ctranslate2(setup: Setup, work: stages.PlannerWork) -> Iterator[Measurement]:
    if not find_spec("ctranslate2"):
        log.warning("CTranslate2 is left out; `pip install ctranslate2` adds it")
        return
    with TemporaryDirectory() as folder:
        try:
            inputs = in_own_process(peers.convert_for_ctranslate2, setup, work, Path(folder))
            yield in_own_process(peers.time_ctranslate2, setup, work, Path(folder), inputs)
        except (AttributeError, ImportError, RuntimeError, ValueError) as error:
            log.warning("CTranslate2 is left out, because it failed: %r", error)
