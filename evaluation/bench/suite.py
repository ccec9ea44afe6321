"""The benchmark's parts in order, and how we compare with the peers."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from stepgraph.evaluation.bench import detectors, goals, peers, stages
from stepgraph.evaluation.bench.timing import OURS, Measurement, in_own_process
from stepgraph.evaluation.bench.trip import (
    CAMERA_TRIP,
    LIBRARY_TRIP,
    REWORDED_TRIP,
    SEARCH_TRIP,
    SETTLED_TRIP,
    START,
    TEXT_TRIP,
    fill_cache,
)
from stepgraph.evaluation.bench.workload import Setup
from stepgraph.models.captioner import captioning_is_on

PARTS = ("planner", "caption", "tracker", "check", "search", "goals", "detectors", "trip")
Trip = Callable[[Setup], list[Measurement]]

log = logging.getLogger(__name__)


def measure(setup: Setup, parts: Collection[str], trip: Trip) -> Iterator[Measurement]:
    """`trip` runs over topics where there is ROS, which this layer may not import."""
    if "planner" in parts or "trip" in parts:
        ours, work = in_own_process(stages.time_planner, setup)
    if "planner" in parts:
        yield from ours
        yield in_own_process(peers.time_stock_bart, setup, work.base, "planner", work.fixed)
        yield from _ctranslate2(setup, work)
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
        yield from _trips(setup, work, trip)


def _trips(setup: Setup, work: stages.PlannerWork, trip: Trip) -> Iterator[Measurement]:
    in_own_process(fill_cache, setup)
    for row in in_own_process(trip, setup):
        yield row
        if row.stage == START:
            yield peers.time_stock_start(setup, work.base)
        elif row.stage == TEXT_TRIP:
            yield in_own_process(peers.time_stock_bart, setup, work.base, TEXT_TRIP, work.trip)
        elif row.stage == CAMERA_TRIP:
            yield in_own_process(peers.time_stock_camera_trip, setup, work)


def comparisons(rows: Sequence[Measurement]) -> Iterator[str]:
    """In words and by medians: our rows against their peers', and other trips against a generated one."""
    ours = {row.stage: row for row in rows if row.system.startswith(OURS)}
    for row in rows:
        if not row.system.startswith(OURS):
            ratio = ours[row.stage].median_ms / row.median_ms
            if row.stage == START:
                yield f"{row.stage}: {ratio:.2f} times as long as {row.system}"
            else:
                yield f"{row.stage}: {1 / ratio:.2f} times the speed of {row.system}"
            if row.stage == "planner":
                alone = ours[stages.GENERATION]
                yield f"{alone.stage}: {row.median_ms / alone.median_ms:.2f} times the speed of {row.system}"
        elif row.stage in (SETTLED_TRIP, SEARCH_TRIP, LIBRARY_TRIP, REWORDED_TRIP):
            ratio = row.median_ms / ours[TEXT_TRIP].median_ms
            yield f"{row.stage}: {ratio:.2f} times as long as a generated answer with no camera"
    if TEXT_TRIP in ours:
        yield f"memory of the nodes: {ours[TEXT_TRIP].peak_memory_mb / 1000:.2f} GB"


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
