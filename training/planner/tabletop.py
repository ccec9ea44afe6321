"""Pick-and-place procedures for a fixed arm, made from patterns with any object in them."""

from functools import cache
from pathlib import Path
from random import Random
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from stepgraph.evaluation.planner.captions import describe
from stepgraph.language.gists import gist
from stepgraph.task.files.yaml_documents import read_document
from stepgraph.task.procedures import Procedure

Names = Annotated[list[str], BeforeValidator(lambda text: text.split(", "))]


class _Task(BaseModel):
    weight: float
    goals: list[str]
    steps: list[str]
    seen: bool = False
    by_kind: bool = False


class _Patterns(BaseModel):
    things: Names
    kinds: dict[str, Names]
    looks: Names
    containers: Names
    surfaces: Names
    tables: Names
    take: list[str]
    put: list[str]
    tasks: list[_Task]
    approaches: list[str]
    crowded: list[str]
    empty: list[str]


@cache
def _patterns() -> _Patterns:
    return read_document(Path(__file__).with_suffix(".yaml")).validate(_Patterns)


def tabletop_task(random: Random) -> tuple[Procedure, str]:
    """A procedure and its opening scene. It has captions only if nothing else names its object."""
    patterns = _patterns()
    task = random.choices(patterns.tasks, [task.weight for task in patterns.tasks])[0]
    names = _draw_names(patterns, random)
    names["kind"] = random.choice(list(patterns.kinds))
    if task.by_kind:
        names["x"] = random.choice(patterns.kinds[names["kind"]])
    sees_nothing = task.seen and random.random() < 0.15
    if sees_nothing:
        names["x"] = names["kind"] if task.by_kind else "object"
    take, put = random.choice(patterns.take), random.choice(patterns.put)
    steps = []
    for step in task.steps:
        verb, thing, place = [*step.split(), "table"][:3]
        if verb == "take" and thing in names:
            step = take.format(thing=names[thing], source=names[place])
        elif verb == "put" and thing in names:
            step = put.format(thing=names[thing], target=names[f"in_{place}"])
        steps.append(step.format(**names))
    goal = random.choice(task.goals).format(**names)
    if not task.seen:
        return Procedure(goal, tuple(steps)), ""
    scene = describe([names["x"]], names["table"], random)
    if sees_nothing:
        scene = random.choice(patterns.empty).format(**names)
    elif random.random() < 0.4:
        scene = random.choice(patterns.crowded).format(**names)
    if random.random() < 0.55:
        return Procedure(goal, tuple(steps)), scene
    approach = random.choice(patterns.approaches).format(**names)
    if "go" in gist(approach).actions and len(steps) > 1:
        steps.insert(1, f"walk to the {names['p']}")
    return Procedure(goal, (approach, *steps), captions=(scene, *[""] * len(steps))), ""


def _draw_names(patterns: _Patterns, random: Random) -> dict[str, str]:
    """Different names for the things and places; often the things differ only in their looks."""

    def dressed(name: str, chance: float) -> str:
        return f"{random.choice(patterns.looks)} {name}" if random.random() < chance else name

    while True:
        alike = random.choice(patterns.things) if random.random() < 0.3 else ""
        names = {key: dressed(alike or random.choice(patterns.things), 1 if alike else 0.4) for key in "xyz"}
        names["table"] = random.choice(patterns.tables)
        for key in "pq":
            word, places = random.choice([("in", patterns.containers), ("on", patterns.surfaces)])
            names[key] = dressed(random.choice(places), 0.2)
            names[f"in_{key}"] = f"{word} the {names[key]}"
        if len({names[key] for key in ("x", "y", "z", "p", "q", "table")}) == 6:
            return names
