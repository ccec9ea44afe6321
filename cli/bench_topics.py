"""The benchmark's trip over real topics. It is here because `evaluation` may not import ROS."""

from __future__ import annotations

import re
import time
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from stepgraph.evaluation.bench import detectors, workload
from stepgraph.evaluation.bench.timing import OURS, Measurement
from stepgraph.evaluation.bench.trip import CAMERA_TRIP, START, TEXT_TRIP
from stepgraph.evaluation.bench.workload import Setup
from stepgraph.models.captioner import captioning_is_on
from stepgraph.node_support.processes import NodeProcesses, isolate, ros_arguments
from stepgraph.task.errors import StepgraphError
from stepgraph.task.vocabulary import Kind, Status

if TYPE_CHECKING:
    from stepgraph.node_support.client import Client

_WATCHED = 100
_SILENT, _RUNNING = (
    f"trip, {_WATCHED} things, no detector",
    f"trip, {_WATCHED} things seen at {detectors.RATE} Hz",
)


def time_trip_over_topics(setup: Setup) -> list[Measurement]:
    """Both nodes with their default parameters, but for the models and the device."""
    namespace, settings = isolate(), setup.settings
    parameters = {"checkpoint": settings.checkpoint, "captioner": setup.captioner}
    parameters |= {"device": settings.device, "precision": settings.precision}

    from stepgraph.node_support.client import Client

    gpu_before, started = _gpu_in_use(setup), time.perf_counter()
    with (
        TemporaryDirectory() as logs,
        NodeProcesses(ros_arguments(namespace, parameters), Path(logs)) as nodes,
        Client(namespace, nodes.check, timeout=3600) as client,
    ):
        client.wait_until_ready()
        seconds = {START: [time.perf_counter() - started]}
        seconds[TEXT_TRIP] = [_trip(client, run, False) for run in range(setup.runs + 1)][1:]
        seconds |= _trips_beside_a_detector(client, setup.runs)
        if captioning_is_on(setup.captioner):
            seconds[CAMERA_TRIP] = [_trip(client, run, True) for run in range(setup.caption_runs + 1)][1:]
        resident = sum(_peak_resident(process.pid) for process in nodes.running.values())
        memory = resident, _gpu_in_use(setup) - gpu_before if setup.on_gpu else None
    return [Measurement.of(stage, OURS, "both nodes, over topics", s, memory) for stage, s in seconds.items()]


def _trips_beside_a_detector(client: Client, runs: int) -> dict[str, list[float]]:
    """The detector runs during every other trip, so both rows have the same world and the same other load."""
    from rclpy.serialization import serialize_message

    from stepgraph.msg import Observation
    from stepgraph.node_support.topics import ros

    noise, publisher = Random(0), client.publisher(Observation, "observation")
    frames = cycle([serialize_message(ros(detectors.observation(_WATCHED, noise))) for _ in range(50)])
    timer = client.node.create_timer(1 / detectors.RATE, lambda: publisher.publish(next(frames)))
    client.set_parameter("planner_node", "unseen_after", 0)
    client.wait(lambda: client.events[-1].kind == Kind.OBSERVATION)
    client.answer(client.events[-1].revision)
    first = (runs // workload.STEP_COUNT + 1) * workload.STEP_COUNT  # a new task, of steps that no cache has
    seconds: dict[str, list[float]] = {_SILENT: [], _RUNNING: []}
    for run, stage in enumerate([_RUNNING, _SILENT] * runs, first):
        timer.reset() if stage == _RUNNING else timer.cancel()
        settled = time.monotonic() + 0.3
        while time.monotonic() < settled:
            client.spin(0.05)
        seconds[stage].append(_trip(client, run, False))
    client.node.destroy_timer(timer)
    client.instruct("reset:")
    return seconds


def _trip(client: Client, run: int, camera: bool) -> float:
    from sensor_msgs.msg import Image

    *opening, step = workload.events(run)
    for event in opening:
        client.instruct(f"{event.kind}: {event.text}")
    if camera:
        pixels = workload.frame(run)
        height, width, _ = pixels.shape
        client.show(Image(height=height, width=width, encoding="rgb8", step=3 * width, data=pixels.tobytes()))
    started = time.perf_counter()
    answer = client.instruct(f"{step.kind}: {step.text}")
    seconds = time.perf_counter() - started
    if answer.status == Status.ERROR or (camera and not answer.caption):
        raise StepgraphError(f"the nodes did not do the work that was to be timed: {answer.message}")
    return seconds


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
