"""The benchmark's trip over real topics. It is here because `evaluation` may not import ROS."""

from __future__ import annotations

import re
import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from stepgraph.evaluation.bench import detectors, goals, workload
from stepgraph.evaluation.bench.timing import OURS, Measurement
from stepgraph.evaluation.bench.trip import (
    CAMERA_TRIP,
    LIBRARY_TRIP,
    REWORDED_TRIP,
    SEARCH_TRIP,
    SETTLED_TRIP,
    START,
    TEXT_TRIP,
)
from stepgraph.evaluation.bench.workload import Setup
from stepgraph.models.captioner import captioning_is_on
from stepgraph.node_support.processes import NodeProcesses, isolate, ros_arguments
from stepgraph.task.errors import StepgraphError
from stepgraph.task.messages import Observation
from stepgraph.task.vocabulary import Kind, Origin, Status

if TYPE_CHECKING:
    from stepgraph.node_support.client import Client

_WATCHED, _CAMERA_RATE = 100, 10
_STEP_SECONDS = 0.3  # that the robot takes over a step
_NODES = "both nodes, over topics"
_WORK = {
    START: "both nodes, to the first answer",
    SETTLED_TRIP: f"a live camera at {_CAMERA_RATE} Hz",
    LIBRARY_TRIP: "a step reported in the site's words",
    REWORDED_TRIP: "a step reported in other words",
    SEARCH_TRIP: "a new goal, to the first call",
}
_SILENT, _RUNNING = (
    f"trip, {_WATCHED} things, no detector",
    f"trip, {_WATCHED} things seen at {detectors.RATE} Hz",
)


def time_trip_over_topics(setup: Setup) -> list[Measurement]:
    """Both nodes with their default parameters, but for the models and the device."""
    gpu_before, seconds = _gpu_in_use(setup), {START: list[float]()}
    for start in range(1, setup.start_runs + 1):
        started = time.perf_counter()
        with _running(setup, captioner=setup.captioner) as (nodes, client):
            _timed(client, f"goal: {workload.GOAL}", Origin.GENERATED)
            seconds[START].append(time.perf_counter() - started)
            if start == setup.start_runs:
                seconds[TEXT_TRIP] = [_trip(client, run) for run in range(setup.runs + 1)][1:]
                seconds |= _trips_beside_a_detector(client, setup)
                if captioning_is_on(setup.captioner):
                    seconds |= _trips_with_a_camera(client, setup)
                memory = _memory(nodes, setup, gpu_before)
    rows = [Measurement.of(stage, OURS, _WORK.get(stage, _NODES), s, memory) for stage, s in seconds.items()]
    return [*rows, *_library_trips(setup), _search_trips(setup)]


@contextmanager
def _running(setup: Setup, **parameters: object) -> Iterator[tuple[NodeProcesses, Client]]:
    namespace, settings = isolate(), setup.settings
    parameters |= {
        "checkpoint": settings.checkpoint,
        "device": settings.device,
        "precision": settings.precision,
    }
    with (
        TemporaryDirectory() as logs,
        NodeProcesses(ros_arguments(namespace, parameters), Path(logs)) as nodes,
    ):
        from stepgraph.node_support.client import Client

        with Client(namespace, nodes.check, timeout=3600) as client:
            client.wait_until_ready()
            yield nodes, client


def _trips_with_a_camera(client: Client, setup: Setup) -> dict[str, list[float]]:
    """A fresh picture comes with its instruction. A live one changes at every fourth step, well before."""
    from sensor_msgs.msg import Image

    def image(number: int) -> Image:
        pixels = workload.frame(number)
        return Image(height=480, width=640, encoding="rgb8", step=3 * 640, data=array("B", pixels.tobytes()))

    fresh = []
    for run in setup.fresh_runs(1, setup.caption_runs):
        fresh.append(_trip(client, run, lambda: client.show(image(run))))  # noqa: B023
    publisher, settled = client.publisher(Image, "image"), []
    timer = client.node.create_timer(1 / _CAMERA_RATE, lambda: publisher.publish(shown))
    for number, run in enumerate(setup.fresh_runs(2, setup.runs)):
        shown = image(number // 4 + setup.fresh_runs(1, setup.caption_runs).stop)
        settled.append(_trip(client, run, partial(_idle, client, 0 if number % 4 else 1 + max(fresh))))
    client.node.destroy_timer(timer)
    return {CAMERA_TRIP: fresh[1:], SETTLED_TRIP: settled[1:]}


def _library_trips(setup: Setup) -> list[Measurement]:
    """From the report of a site's step to the next one. Every other report is not in the site's own words."""
    runs, seconds = range(2 * setup.runs + 2), {LIBRARY_TRIP: list[float](), REWORDED_TRIP: list[float]()}
    with TemporaryDirectory() as folder:
        (manual := Path(folder, "manual.md")).write_text(workload.manual(runs))
        with _running(setup, captioner="none", library=manual) as (nodes, client):
            for run, stage in zip(runs, cycle(seconds)):
                *opening, step = workload.events(run)
                if opening:
                    client.instruct(f"goal: {workload.site_goal(run)}")
                _idle(client, _STEP_SECONDS)
                text = step.text if stage == LIBRARY_TRIP else step.text.lower().replace(" the ", " a ", 1)
                seconds[stage].append(_timed(client, f"step: {text}", Origin.LIBRARY))
            memory = _memory(nodes, setup)
    return [Measurement.of(stage, OURS, _WORK[stage], own[1:], memory) for stage, own in seconds.items()]


def _search_trips(setup: Setup) -> Measurement:
    """From a new goal to the first call of its plan, in a world of its own that a detector has told."""
    from stepgraph.node_support.topics import ros

    seconds = []
    with _running(setup, captioner="none", skills="mobile") as (nodes, client):
        for run in range(setup.runs + 1):
            goal, scene = goals.problem(*goals.SIZES[0], Random(run))
            revision = client.instruct("reset:").revision
            client.deliver("observation", ros(Observation(entities=scene)))
            client.answer(revision + 1)
            _idle(client, _STEP_SECONDS)
            seconds.append(_timed(client, f"goal: {goal}", Origin.SKILL))
        return Measurement.of(SEARCH_TRIP, OURS, _WORK[SEARCH_TRIP], seconds[1:], _memory(nodes, setup))


def _trips_beside_a_detector(client: Client, setup: Setup) -> dict[str, list[float]]:
    """The detector runs during every other trip, so both rows have the same world and the same other load."""
    from rclpy.serialization import serialize_message

    from stepgraph import msg
    from stepgraph.node_support.topics import ros

    noise, publisher = Random(0), client.publisher(msg.Observation, "observation")
    frames = cycle([serialize_message(ros(detectors.observation(_WATCHED, noise))) for _ in range(50)])
    timer = client.node.create_timer(1 / detectors.RATE, lambda: publisher.publish(next(frames)))
    client.set_parameter("planner_node", "unseen_after", 0)
    client.wait(lambda: client.events[-1].kind == Kind.OBSERVATION)
    client.answer(client.events[-1].revision)
    seconds: dict[str, list[float]] = {_SILENT: [], _RUNNING: []}
    for run, stage in enumerate([_RUNNING, _SILENT] * setup.runs, setup.fresh_runs(3, 0).start):
        timer.reset() if stage == _RUNNING else timer.cancel()
        _idle(client, _STEP_SECONDS)
        seconds[stage].append(_trip(client, run))
    client.node.destroy_timer(timer)
    client.instruct("reset:")
    return seconds


def _trip(client: Client, run: int, camera: Callable[[], object] | None = None) -> float:
    *opening, step = workload.events(run)
    for event in opening:
        client.instruct(f"{event.kind}: {event.text}")
    if camera:
        camera()
    seconds = _timed(client, f"{step.kind}: {step.text}", Origin.GENERATED)
    if camera and not client.answers[-1].caption:
        raise StepgraphError(f"the answer that was to be timed has no caption: {client.answers[-1].message}")
    return seconds


def _timed(client: Client, instruction: str, source: Origin) -> float:
    started = time.perf_counter()
    answer = client.instruct(instruction)
    seconds = time.perf_counter() - started
    sources = [candidate.source for candidate in answer.candidates[:1]]
    ended = answer.status != Status.ERROR and (source == Origin.GENERATED or answer.status == Status.DONE)
    if not (sources == [source] or ended):
        raise StepgraphError(
            f"{instruction!r} got no {source} step to time: {answer.status} {answer.message}"
        )
    return seconds


def _idle(client: Client, seconds: float) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        client.spin(0.05)


def _memory(nodes: NodeProcesses, setup: Setup, gpu_before: int | None = None) -> tuple[int, int | None]:
    resident = sum(_peak_resident(process.pid) for process in nodes.running.values())
    return resident, _gpu_in_use(setup) - gpu_before if setup.on_gpu and gpu_before is not None else None


def _peak_resident(pid: int) -> int:
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 // 10**6


def _gpu_in_use(setup: Setup) -> int:
    """MB, by every process. torch keeps what it has once reserved, so the last reading is the peak."""
    if not setup.on_gpu:
        return 0

    import torch

    free, total = torch.cuda.mem_get_info(torch.device(setup.settings.device).index)
    return (total - free) // 10**6
