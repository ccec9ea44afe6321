"""Putting a training run together: its sources, its network and its objective."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.models.tracker.knowledge import Knowledge
from stepgraph.models.tracker.reasoner import LEGAL, START, TRANSITIONS_SHAPE, naming
from stepgraph.models.tracker.words import occurrences, stems
from stepgraph.task.errors import InputError
from stepgraph.training.tracker.card import write_card
from stepgraph.training.tracker.examples import gold_tag
from stepgraph.training.tracker.objective import TrackerObjective
from stepgraph.training.tracker.recipe import Recipe
from stepgraph.training.tracker.sources import Source
from stepgraph.training.tracker.splits import Splits
from stepgraph.training.tracker.start import starting_network


def make_objective(splits: Splits, recipe: Recipe, knowledge: Path | None = None) -> TrackerObjective:
    """All that the training loop needs for a run on that data. `knowledge` is a ConceptNet file."""
    sources = [s for s in _sources(splits.train, recipe, recipe.swap_names) if s.weight]
    if not sources:
        raise InputError("the recipe's mix gives no weight to the kind of data given")
    if recipe.mix.stories:
        sources.append(Source("stories", (), recipe.mix.stories))
    concepts = Knowledge.read(knowledge) if knowledge else None
    torch.manual_seed(recipe.schedule.seed)
    network = starting_network(recipe)
    if prose := [grid for grid in splits.train if not grid.robot]:
        network.transitions.copy_(count_transitions(prose))
    card = partial(write_card, recipe, network.config, splits.names, sources, knowledge)
    return TrackerObjective(network, recipe, sources, _sources(splits.dev, recipe, 0.0), concepts, card)


def _sources(grids: Sequence[Grid], recipe: Recipe, swap: float) -> list[Source]:
    kinds: dict[str, list[Grid]] = {}
    for grid in grids:
        kinds.setdefault("procedures" if grid.sparse else "household" if grid.robot else "prose", []).append(
            grid
        )
    return [
        Source(kind, members, getattr(recipe.mix, kind), swap if kind == "household" else 0.0)
        for kind, members in kinds.items()
    ]


def count_transitions(grids: Sequence[Grid]) -> torch.Tensor:
    """The log-probability of each tag after each other, by where the text names the entity."""
    counts = np.full(TRANSITIONS_SHAPE, 0.5) * LEGAL + 1e-6
    for grid in grids:
        for name, row in grid.states.items():
            previous = START
            named = [bool(occurrences(name, stems(step))) for step in grid.steps]
            for step, context in enumerate(naming(named)):
                counts[(*context, previous, gold_tag(row, step))] += 1
                previous = gold_tag(row, step)
    return torch.from_numpy(np.log(counts / counts.sum(-1, keepdims=True)))
