"""Worlds for ALFRED's tasks, which come with none: made from their calls, among things that do not matter."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from random import Random

from stepgraph.evaluation.planner.captions import WALK
from stepgraph.task.errors import InputError
from stepgraph.task.files.skills import read_skills
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, KeyValue
from stepgraph.task.procedures import Procedure
from stepgraph.task.scenes import Scene, free_id
from stepgraph.task.vocabulary import Source

_OTHER_THINGS, _OTHER_FURNITURE = 6, 3
_FIXED = (KeyValue("fixed", "true"),)


@cache
def _names() -> tuple[dict[str, str], dict[str, str]]:
    """What the `alfred` skills call each value: first those that can be picked up, then the furniture."""
    skills = read_skills("alfred")
    things = skills["PickupObject"].parameters["object"].values
    places = skills[WALK].parameters["location"].values
    return (
        {key: value.names[0] for key, value in things.items()},
        {key: value.names[0] for key, value in places.items() if key not in things},
    )


def with_simulated_world(procedure: Procedure) -> Procedure:
    """The procedure with a world to start in, always the same one. Raises InputError unless ALFRED's."""
    if not (scenes := simulated_scenes(procedure, Random(procedure.name))):
        raise InputError(f"{procedure.origin}: a world can be simulated only from ALFRED's calls")
    return replace(procedure, world=scenes[0])


def simulated_scenes(procedure: Procedure, random: Random) -> list[Scene]:
    """The world before each step and after the last, or [] if the procedure's calls are not ALFRED's.

    A thing starts where the robot stood when it first handled it.
    """
    things, furniture = _names()
    calls = [call.split() for call in procedure.skills]
    if not any(call[:1] in ([WALK], ["PickupObject"]) for call in calls):
        return []
    names, start = things | furniture, dict[str, Entity]()
    moves: list[dict[str, str]] = []
    latest: dict[str, str] = {}  # the entity that a value last meant

    def entity(value: str, place: str = UNKNOWN, new: bool = False) -> str:
        if new or value not in latest:
            name, fixed = names.get(value, value), value in furniture
            id_ = latest[value] = free_id(start, name)
            place = UNKNOWN if fixed else place
            start[id_] = Entity(id_, name, location=place, source=Source.WORLD, attributes=_FIXED * fixed)
        return latest[value]

    here = UNKNOWN
    for skill, *values in (call or [""] for call in calls):
        moved = {}
        if skill == WALK and values:
            here = entity(values[0]) if values[0] in furniture else UNKNOWN
        elif skill == "PickupObject" and values:
            moved[entity(values[0], here, new=procedure.category.startswith("pick_two"))] = ROBOT
        elif skill == "PutObject" and values[1:]:
            moved[entity(values[0])] = entity(values[1], here)
        elif values:
            entity(values[0], here)
        moves.append(moved)
    for value in random.sample(sorted(furniture.keys() - latest), _OTHER_FURNITURE):
        entity(value)
    places = [latest[value] for value in latest if value in furniture and not value.endswith("lamp")]
    for value in random.sample(sorted(things.keys() - latest), _OTHER_THINGS):
        entity(value, random.choice(places or [UNKNOWN]))
    scenes = [tuple(random.sample(list(start.values()), len(start)))]
    for moved in moves:
        scenes.append(
            tuple(
                replace(e, location=moved[e.id], source=Source.TEXT) if e.id in moved else e
                for e in scenes[-1]
            )
        )
    return scenes
