"""What a detector's reports cost, however many things they have."""

from __future__ import annotations

from random import Random

from stepgraph.bags.playback import session_without_models
from stepgraph.evaluation.bench.timing import OURS, Measurement, time_runs
from stepgraph.runtime.instructions import read_instruction
from stepgraph.runtime.world.detectors import Detection, Detections, draft_of
from stepgraph.runtime.world.detectors.boxes import Box
from stepgraph.task.messages import Entity, Header, KeyValue, Observation, Time

SIZES = (30, 300, 1000)
RATE = 30
_ON_A_TRAY = 9
_SETTLED = 10  # frames after which a detector is known to be running, and its things are in the world


def time_detectors(runs: int) -> list[Measurement]:
    """For each size, the rows for an observation that moves a thing, and for a frame that is only noise."""
    works = {
        "observation": ("one moved, to the new scene", _time_change),
        "noisy observation": ("a running detector's, to no event", _time_noise),
        "noisy boxes": ("in 3D, to no event", _time_boxes),
    }
    return [
        Measurement.of(f"{stage}, {size:,} entities", OURS, work, time(size, runs))
        for stage, (work, time) in works.items()
        for size in SIZES
    ]


def observation(size: int, noise: Random, last_place: str = "bench") -> Observation:
    """Tubes on trays, each with a position that is off by about a millimetre."""
    entities = []
    for number, (label, centre) in enumerate(_layout(size, noise)):
        place = "bench" if label == "tray" else f"thing_{number - number % (_ON_A_TRAY + 1)}"
        position = KeyValue("position", " ".join(f"{metres:.4f}" for metres in centre))
        place = last_place if number == size - 1 else place
        entities.append(Entity(f"thing_{number}", label, location=place, attributes=(position,)))
    return Observation(entities=tuple(entities))


def _layout(size: int, noise: Random) -> list[tuple[str, tuple[float, float, float]]]:
    things = []
    for number in range(size):
        tray, slot = divmod(number, _ON_A_TRAY + 1)
        x, y, z = (tray / 2, slot / 25 - 0.2, 0.07) if slot else (tray / 2, 0.0, 0.01)
        centre = noise.gauss(x, 0.001), noise.gauss(y, 0.001), noise.gauss(z, 0.001)
        things.append(("tube" if slot else "tray", centre))
    return things


def _time_change(size: int, runs: int) -> list[float]:
    session, noise = session_without_models(), Random(0)
    drafts = [draft_of(observation(size, noise, f"bay {run}"), _at(run)) for run in range(runs + 1)]
    seconds = time_runs(lambda run: session.take(drafts[run]), runs)
    assert session.world.graph.revision == runs + 1
    return seconds


def _time_noise(size: int, runs: int) -> list[float]:
    session, noise = session_without_models(), Random(0)
    drafts = [draft_of(observation(size, noise), _at(run)) for run in range(_SETTLED + runs + 1)]

    def take(run: int) -> None:
        draft, planning = read_instruction(drafts[run]), session.planning
        if news := planning.detected(_at(run)) if planning.detectors.takes(draft, _at(run)) else draft:
            session.take(news)

    seconds = time_runs(take, _SETTLED + runs)[_SETTLED:]
    assert session.world.graph.revision == 1
    return seconds


def _time_boxes(size: int, runs: int) -> list[float]:
    session, noise = session_without_models(), Random(0)
    sizes = {"tray": (0.3, 0.45, 0.02), "tube": (0.02, 0.02, 0.1)}
    frames = [
        tuple(Detection(label, 0.9, Box(at, sizes[label]), str(n)) for n, (label, at) in enumerate(things))
        for things in (_layout(size, noise) for _ in range(_SETTLED + runs + 1))
    ]

    def take(run: int) -> None:
        session.planning.detectors.receive(Detections(Header(_at(run), "map"), frames[run], True), _at(run))
        if news := session.planning.detected(_at(run)):
            session.take(news)

    seconds = time_runs(take, _SETTLED + runs)[_SETTLED:]
    assert session.world.graph.revision == 1
    return seconds


def _at(frame: int) -> Time:
    return Time.from_nanoseconds(10**12 + frame * 10**9 // RATE)
