"""The benchmark's trip over real topics. It is here because `evaluation` may not import ROS."""

from __future__ import annotations

import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from stepgraph.evaluation.bench import workload
from stepgraph.evaluation.bench.timing import OURS, Measurement
from stepgraph.evaluation.bench.trip import CAMERA_TRIP, START, TEXT_TRIP
from stepgraph.evaluation.bench.workload import Setup
from stepgraph.models.captioner import captioning_is_on
from stepgraph.node_support.processes import NodeProcesses, isolate, ros_arguments
from stepgraph.task.errors import StepgraphError

if TYPE_CHECKING:
    from stepgraph.node_support.client import Client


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
        if captioning_is_on(setup.captioner):
            seconds[CAMERA_TRIP] = [_trip(client, run, True) for run in range(setup.caption_runs + 1)][1:]
        resident = sum(_peak_resident(process.pid) for process in nodes.running.values())
        memory = resident, _gpu_in_use(setup) - gpu_before if setup.on_gpu else None
    return [Measurement.of(stage, OURS, "both nodes, over topics", s, memory) for stage, s in seconds.items()]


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
    if answer.status == "error" or (camera and not answer.caption):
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
