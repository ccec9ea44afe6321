"""Where training steps come from: labelled files, the same with other names, and made-up stories."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from stepgraph import models
from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.language.manuals import read_procedures
from stepgraph.models.tracker.words import readable
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE
from stepgraph.training.tracker.patterns import vocabulary
from stepgraph.training.tracker.stories import tell_story

_QUIET = 0.35  # how often a robot's step that changes nothing is kept; most are walks


@dataclass(frozen=True)
class Source:
    """With no grids, it tells stories. `swap` is the share of a robot's tasks that get other names."""

    name: str
    grids: Sequence[Grid]
    weight: float
    swap: float = 0.0

    def draw(self, random: Random) -> tuple[Grid, int]:
        """A grid and one of its steps."""
        if not self.grids:
            story = tell_story(random)
            return story, len(story.steps) - 1
        while True:
            grid = random.choice(self.grids)
            if grid.robot and not grid.sparse and random.random() < 0.3:
                grid = without_walks(grid)
            step = random.randrange(len(grid.steps))
            if not grid.robot or grid.sparse or _changes(grid, step) or random.random() < _QUIET:
                return swap_names(grid, random) if grid.robot and random.random() < self.swap else grid, step


@cache
def starter_text() -> Source:
    """The planner's starter corpus, which has no labels."""
    procedures = read_procedures(Path(models.__file__).with_name("corpus"))
    return Source("starter corpus", [Grid(p.id, p.steps, {}) for p in procedures if p.steps], 0.0)


def _changes(grid: Grid, step: int) -> bool:
    return any(row[step] != row[step + 1] for row in grid.states.values())


def without_walks(grid: Grid) -> Grid:
    """Only the steps that change something. ALFRED opens with a walk, and a model comes to count on it."""
    kept = [step for step in range(len(grid.steps)) if _changes(grid, step)] or [0]
    states = {name: (row[0], *(row[step + 1] for step in kept)) for name, row in grid.states.items()}
    return replace(grid, steps=tuple(grid.steps[step] for step in kept), states=states)


def swap_names(grid: Grid, random: Random) -> Grid:
    """The same task with things and places from other trades. What is made or destroyed keeps its name."""
    places = {place for row in grid.states.values() for place in row} - {ROBOT, UNKNOWN, GONE}
    names = sorted({*places, *grid.states})
    text = " ".join(map(readable, grid.steps))
    swaps: dict[str, str] = {}
    for name in names:
        kind = "place" if name not in grid.states else "holder" if name in places else "thing"
        new = random.choice(vocabulary(random.choice([kind, kind, "tool"]) if kind == "thing" else kind))
        tangled = any(name != other and {*name.split()} & {*other.split()} for other in names)
        if not tangled and GONE not in grid.states.get(name, ()) and new not in f"{text} {swaps.values()}":
            swaps[name] = new
    if not swaps:
        return grid
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, swaps))})\b")
    return replace(
        grid,
        steps=tuple(pattern.sub(lambda match: swaps[match[0]], readable(step)) for step in grid.steps),
        states={swaps.get(n, n): tuple(swaps.get(p, p) for p in row) for n, row in grid.states.items()},
    )
