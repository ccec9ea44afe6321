"""The paper's speed claim: a step costs little more for many entities than for one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle, islice
from statistics import median
from time import perf_counter

from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.models.tracker.paragraphs import predict_paragraph
from stepgraph.models.tracker.tracker import Tracker

COUNTS = (1, 2, 4, 8, 16, 32)
_REPEATS = 3


def time_steps(tracker: Tracker, grids: Sequence[Grid]) -> list[dict[str, float]]:
    """Milliseconds a step of the first task, with all entities in one pass and with a pass for each.

    The second figure is the time for one entity, multiplied.
    """
    steps, names = grids[0].steps, list(dict.fromkeys(name for grid in grids for name in grid.states))

    def milliseconds(count: int) -> float:
        start = perf_counter()
        predict_paragraph(tracker, steps, list(islice(cycle(names), count)), robot=grids[0].robot)
        return 1000 * (perf_counter() - start) / len(steps)

    milliseconds(1)  # fills the caches
    times = {count: median(milliseconds(count) for _ in range(_REPEATS)) for count in COUNTS}
    return [
        {"entities": count, "together_ms": round(time, 1), "one_by_one_ms": round(count * times[1], 1)}
        for count, time in times.items()
    ]
