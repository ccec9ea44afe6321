"""The whole trip from an instruction to its answer, with both nodes' logic in one process."""

from __future__ import annotations

import time
from dataclasses import replace

from stepgraph.evaluation.bench import workload
from stepgraph.evaluation.bench.timing import OURS, Measurement, seconds_for
from stepgraph.evaluation.bench.workload import Setup
from stepgraph.models.captioner import captioning_is_on
from stepgraph.runtime.loading import load_advisor, load_tracker
from stepgraph.task.messages import Event

START, LOADING = "second start", "loading the models"
TEXT_TRIP, CAMERA_TRIP, SETTLED_TRIP = "trip, no camera", "trip, fresh caption", "trip, settled picture"
SEARCH_TRIP, LIBRARY_TRIP, REWORDED_TRIP = "trip, search", "trip, library", "trip, library, reworded"


def fill_cache(setup: Setup) -> None:
    """Load each model once, so that no later start is a first one."""
    from stepgraph.models.captioner import Captioner

    load_advisor(setup.settings)
    load_tracker(setup.settings)
    if captioning_is_on(setup.captioner):
        Captioner.load(setup.captioner, device=setup.settings.device, precision=setup.settings.precision)


def time_trip_in_process(setup: Setup) -> list[Measurement]:
    """The rows for loading, and for a step's answer without a camera and with one."""
    started = time.perf_counter()

    from stepgraph.models.captioner import Captioner
    from stepgraph.runtime.session import Session

    settings = setup.settings
    session = Session(load_advisor(settings), load_tracker(settings))
    captioner = None
    if captioning_is_on(setup.captioner):
        captioner = Captioner.load(setup.captioner, device=settings.device, precision=settings.precision)
    seconds = {LOADING: [time.perf_counter() - started]}

    def answer(step: Event, run: int, camera: Captioner | None) -> None:
        session.handle(replace(step, caption=camera.caption(workload.frame(run)) if camera else ""))

    def trip(run: int, camera: Captioner | None) -> float:
        *opening, step = workload.events(run)
        for event in opening:
            session.handle(event)
        return seconds_for(answer, step, run, camera)

    seconds[TEXT_TRIP] = [trip(run, None) for run in range(setup.runs + 1)][1:]
    if captioner:
        seconds[CAMERA_TRIP] = [trip(run, captioner) for run in setup.fresh_runs(1, setup.caption_runs)][1:]
    return [Measurement.of(stage, OURS, "in one process", times) for stage, times in seconds.items()]
