"""From a goal's text to the first call of a proven plan. No model takes part."""

from __future__ import annotations

from itertools import product
from random import Random
from typing import Any

from stepgraph.evaluation.bench.timing import OURS, Measurement, time_runs
from stepgraph.runtime.advice.rollout import new_task
from stepgraph.runtime.loading import load_on_demand
from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import StepgraphError
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Status

SIZES = ((20, 2), (1000, 20))  # entities, and conditions in the goal
_SURFACES = ("table", "counter", "shelf", "desk")
_SHUT = ("fridge", "cupboard", "drawer")
_COLOURS = "red orange yellow green blue purple pink brown black white".split()
_THINGS = (
    "mug bowl plate spoon fork knife bottle jar book pen pencil towel sponge brush candle vase ball block "
    "hammer screwdriver wrench hat glove sock shirt phone remote key watch wallet"
).split()


def time_goals(runs: int) -> list[Measurement]:
    """A row for each of `SIZES`, with the `mobile` skills. An answer that is no proven step is an error."""
    return [_time_size(entities, conditions, runs) for entities, conditions in SIZES]


def _time_size(entities: int, conditions: int, runs: int) -> Measurement:
    advisor, _ = load_on_demand(Settings(skills="mobile"))
    problems = [problem(entities, conditions, Random(run)) for run in range(runs + 1)]

    def answer(run: int) -> None:
        goal, scene = problems[run]
        advice = advisor.advise(new_task(goal), scene)
        if advice.status != Status.OK:
            raise StepgraphError(f"{goal!r} has no plan, so it cannot be timed: {advice.message}")

    work = f"{conditions} conditions, text to proven plan"
    return Measurement.of(f"goal, {entities:,} entities", f"{OURS} (CPU)", work, time_runs(answer, runs))


def problem(entities: int, conditions: int, chance: Random) -> tuple[str, Scene]:
    """A goal of one sentence a condition, and a world of that many entities, three of them shut containers.

    Each thing to be moved is the only one of its colour and name; the others may have twins.
    """
    places = (*_SURFACES, *_SHUT)
    world: list[dict[str, Any]] = [{"id": "robot", "location": "table"}]
    world += [{"id": place, "attributes": {"fixed": True}} for place in _SURFACES]
    world += [{"id": place, "attributes": {"fixed": True, "open": False}} for place in _SHUT]
    looks = chance.sample(list(product(_COLOURS, _THINGS)), len(_COLOURS) * len(_THINGS))
    others = chance.choices(looks[conditions:], k=entities - len(world) - conditions)
    sentences = []
    for number, (colour, name) in enumerate([*looks[:conditions], *others]):
        start, end = chance.sample(places, 2)
        world.append(
            {"id": f"thing_{number}", "name": name, "location": start, "attributes": {"colour": colour}}
        )
        sentences.append(f"Put the {colour} {name} {'in' if end in _SHUT else 'on'} the {end}.")
    return " ".join(sentences[:conditions]), scene_of(world)
