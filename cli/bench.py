"""`stepgraph bench`."""

from __future__ import annotations

import os
from dataclasses import asdict
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

from typer import Option

from stepgraph.cli import options
from stepgraph.models.captioner import captioning_is_on
from stepgraph.task.errors import InputError

if TYPE_CHECKING:
    from stepgraph.evaluation.bench.timing import Measurement


def bench(
    only: Annotated[
        list[str] | None,
        Option(help="planner, caption, tracker, check, search, goals, detectors or trip. Default: all."),
    ] = None,
    runs: Annotated[
        int, Option(min=1, max=1000, help="Timed runs a row; a quarter for captions on a CPU.")
    ] = 20,
    threads: Annotated[
        int, Option(min=0, max=256, help="CPU threads for every contender. 0: torch's default.")
    ] = 0,
    checkpoint: options.Checkpoint = "general",
    captioner: options.Captioner = "",
    device: options.Device = "auto",
    precision: options.Precision = "auto",
    json: options.Json = False,
) -> None:
    """Time each stage and the whole trip, beside stock transformers and CTranslate2."""
    from stepgraph.cli.bench_topics import time_trip_over_topics
    from stepgraph.cli.display import console, literal, print_json
    from stepgraph.evaluation.bench.machine import describe_machine
    from stepgraph.evaluation.bench.suite import PARTS, measure
    from stepgraph.evaluation.bench.timing import in_own_process
    from stepgraph.evaluation.bench.trip import time_trip_in_process
    from stepgraph.evaluation.bench.workload import Setup
    from stepgraph.models.checkpoint import find_checkpoint
    from stepgraph.runtime.settings import Settings

    parts = [part.strip().lower() for given in only or PARTS for part in given.split(",")]
    if unknown := [part for part in parts if part not in PARTS]:
        raise InputError(f"--only {unknown[0]!r} is not one of {', '.join(PARTS)}")
    if not captioning_is_on(captioner) and set(parts) == {"caption"}:
        raise InputError("--only caption needs a captioner")
    find_checkpoint("planner", checkpoint)
    if threads:
        os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = str(threads)
    machine = in_own_process(describe_machine, device, precision)
    settings = Settings(checkpoint=checkpoint, device=machine.device, precision=precision)
    trip = (
        time_trip_over_topics if find_spec("rclpy") and find_spec("stepgraph.msg") else time_trip_in_process
    )
    rows = measure(Setup(settings, captioner, runs, machine.threads), parts, trip)
    if json:
        for row in rows:
            print_json(asdict(row) | asdict(machine))
        return
    console.print(literal(f"{machine.hardware}; threads: {machine.threads}; {machine.software}", "dim"))
    measured = []
    with console.status("Measuring; this takes a few minutes") as status:
        for row in rows:
            measured.append(row)
            status.update(f"Measuring; last finished: {row.stage}")
    _show(measured)


def _show(rows: list[Measurement]) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.padding import Padding
    from rich.table import Column, Table

    from stepgraph.cli.display import console
    from stepgraph.evaluation.bench.suite import comparisons

    gpu = any(row.peak_gpu_mb for row in rows)
    numbers = ["runs", "median ms", "p95 ms", "peak MB", *["GPU MB"] * gpu]
    columns = [Column(name, justify="right", no_wrap=True) for name in numbers]
    table = Table(Column("stage", overflow="fold"), *columns, box=SIMPLE_HEAD)
    for number, row in enumerate(rows):
        if not number or row.stage != rows[number - 1].stage:
            table.add_row(row.stage, style="bold")
        figures = [str(row.runs), f"{row.median_ms:,.1f}", f"{row.p95_ms:,.1f}", f"{row.peak_memory_mb:,}"]
        table.add_row(
            Padding(f"{row.system}: {row.work}", (0, 0, 0, 2)), *figures, *[str(row.peak_gpu_mb or "")] * gpu
        )
    console.print(table)
    for line in comparisons(rows):
        console.print(line, highlight=False)
