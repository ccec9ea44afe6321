"""Timing a piece of work, in a process of its own."""

from __future__ import annotations

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from stepgraph.task.errors import StepgraphError

T = TypeVar("T")
OURS = "stepgraph"
RUSAGE_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Measurement:
    """Memory is the peak of the process or processes that did the work, loading included."""

    stage: str
    system: str
    work: str
    runs: int
    median_ms: float
    p95_ms: float
    peak_memory_mb: int
    peak_gpu_mb: int | None = None

    @classmethod
    def of(
        cls,
        stage: str,
        system: str,
        work: str,
        seconds: Sequence[float],
        memory: tuple[int, int | None] | None = None,
    ) -> Measurement:
        """From each run's seconds. `memory` is resident and GPU MB; by default this process's."""
        median, p95 = (round(1000 * float(value), 1) for value in np.percentile(seconds, [50, 95]))
        return cls(stage, system, work, len(seconds), median, p95, *(memory or own_memory()))


def time_runs(work: Callable[[int], object], runs: int) -> list[float]:
    """Seconds for `work(1)` to `work(runs)`, after `work(0)` as a warm-up. It must wait for its result."""
    return [seconds_for(work, run) for run in range(runs + 1)][1:]


def seconds_for(work: Callable[..., object], *arguments: object) -> float:
    """The wall-clock seconds that one call takes."""
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def own_memory() -> tuple[int, int | None]:
    """This process's peaks in MB: resident, and reserved on the GPU by torch."""
    torch = sys.modules.get("torch")
    gpu = None
    if torch and torch.cuda.is_initialized():
        gpu = sum(map(torch.cuda.max_memory_reserved, range(torch.cuda.device_count()))) // 10**6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * RUSAGE_BYTES // 10**6, gpu


def in_own_process(function: Callable[..., T], *arguments: Any) -> T:
    """Call it in a new process, so that no contender has another's memory or idle threads."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            return pool.submit(function, *arguments).result()
        except BrokenProcessPool as error:
            raise StepgraphError(
                f"the process for {function.__name__} died; memory may have run out"
            ) from error
