"""A grid: where each entity is before the first step and after every step."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from stepgraph.language.grammar import ARTICLES
from stepgraph.models.tracker.words import readable, stems
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE, Procedure


@dataclass(frozen=True)
class Grid:
    """Each row of `states` has one more item than `steps`: a place, `?`, or `-` for what does not exist.

    `robot` says that a robot does the steps. `sparse` says that the labels come from a procedure's
    `locations`, which do not tell where a thing was before its first label.
    """

    id: str
    steps: tuple[str, ...]
    states: Mapping[str, tuple[str, ...]]
    robot: bool = False
    sparse: bool = False


def from_procedure(procedure: Procedure) -> Grid:
    """An entity that a step leaves out keeps its place."""
    labels = [
        {_label(name): _label(place) or UNKNOWN for name, place in places.items() if _label(name)}
        for places in procedure.locations
    ]
    states = {}
    for name in dict.fromkeys(name for places in labels for name in places):
        row = [UNKNOWN]
        for places in labels:
            row.append(places.get(name, row[-1]))
        first = next(step for step, places in enumerate(labels, 1) if name in places)
        named = {*stems(name)} & {stem for step in procedure.steps[:first] for stem in stems(step)}
        if (not named and row[first] != ROBOT) or (row[first] == GONE and set(row[first:]) != {GONE}):
            row[:first] = [row[first]] * first  # the label says how it starts
        states[name] = tuple(row)
    return Grid(procedure.id or procedure.origin, procedure.steps, states, robot=True, sparse=True)


def _label(text: str) -> str:
    first, _, rest = readable(text).partition(" ")
    return rest if rest and first in ARTICLES else readable(text)
