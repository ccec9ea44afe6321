"""`make gpu-check`: the CUDA tests, the answers beside the CPU's, and the benchmark. It needs no ROS."""

import logging
import subprocess
import sys
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path

import typer

from stepgraph.evaluation.bench import workload
from stepgraph.evaluation.bench.timing import in_own_process
from stepgraph.models.captioner import Captioner
from stepgraph.models.device import pick_device
from stepgraph.runtime.loading import load_planner, load_tracker
from stepgraph.runtime.settings import Settings
from stepgraph.runtime.world import World
from stepgraph.task.errors import StepgraphError

ROOT = Path(__file__).parents[1]
# Rounding may swap two nearly equal beams, while a broken kernel changes nearly every answer.
LEAST_AGREEMENT = {"fp32": 0.9, "auto": 0.5}


def answers(device: str, precision: str, steps: int) -> dict[str, list[object]]:
    """What each model says over the benchmark's task. Falling back from a CUDA graph is an error."""
    logging.getLogger("stepgraph.models.decoding").addHandler(fallbacks := BufferingHandler(100))
    settings = Settings(device=device, precision=precision)
    planner, world = load_planner(settings), World(load_tracker(settings), ())
    captioner = Captioner.load(device=device, precision=precision)
    events = [event for run in range(steps) for event in workload.events(run)]
    scenes = [world.apply(replace(event, revision=number)) for number, event in enumerate(events, 1)]
    said: dict[str, list[object]] = {
        "planner": [planner.propose(workload.growing_query(run)).candidates[0].text for run in range(steps)],
        "tracker": [{entity.id: entity.location for entity in scene.entities} for scene in scenes],
        "captioner": [captioner.caption(workload.frame(run)) for run in range(-(-steps // 5))],
    }
    if fallbacks.buffer:
        raise StepgraphError(fallbacks.buffer[0].getMessage())
    return said


def answers_agree(device: str, steps: int) -> bool:
    """Print how many of the device's answers are those of the CPU in fp32, and each that is not."""
    reference, enough = in_own_process(answers, "cpu", "fp32", steps), True
    for precision, least in LEAST_AGREEMENT.items():
        for model, found in in_own_process(answers, device, precision, steps).items():
            others = [pair for pair in zip(reference[model], found, strict=True) if pair[0] != pair[1]]
            same = len(found) - len(others)
            print(f"{model}, precision {precision}: {same} of {len(found)} answers are the CPU's", flush=True)
            for expected, got in others:
                print(f"    {got!r}, not {expected!r}")
            enough &= same >= least * len(found)
    return enough


def succeeds(*arguments: str) -> bool:
    """Whether Python, run with these arguments, exits with 0."""
    return not subprocess.run([sys.executable, *arguments], cwd=ROOT).returncode


def check(device: str = "cuda", steps: int = 20) -> None:
    """Exits with 1 if any part fails. STEPS is how many answers are compared, and how many runs are timed."""
    program = str(Path(sys.executable).with_name("stepgraph"))
    try:
        pick_device(device)
        passed = {
            "CUDA tests": succeeds("-m", "pytest", "-q", "-k", "cuda", "test/models"),
            "answers": answers_agree(device, steps),
            "benchmark": succeeds(program, "bench", "--device", device, "--runs", str(steps)),
        }
    except StepgraphError as error:
        sys.exit(f"gpu-check failed: {error}")
    for part, good in passed.items():
        print(f"{part}: {'passed' if good else 'FAILED'}")
    sys.exit(not all(passed.values()))


if __name__ == "__main__":
    typer.run(check)
