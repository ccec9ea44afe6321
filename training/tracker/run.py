"""Putting a training run together: its sources, its network, its objective and its card."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
import yaml

from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.models.checkpoint import find_checkpoint
from stepgraph.models.tracker.config import KIND, TrackerConfig
from stepgraph.models.tracker.knowledge import Knowledge
from stepgraph.models.tracker.network import SceneGraphNetwork
from stepgraph.models.tracker.reasoner import LEGAL, START, TRANSITIONS_SHAPE, naming
from stepgraph.models.tracker.storage import build_network, load_network, merge_adapters
from stepgraph.models.tracker.words import occurrences, stems
from stepgraph.task.errors import InputError
from stepgraph.training.schedule import Progress
from stepgraph.training.tracker.examples import gold_tag
from stepgraph.training.tracker.objective import TrackerObjective
from stepgraph.training.tracker.recipe import Recipe
from stepgraph.training.tracker.sources import Source
from stepgraph.training.tracker.splits import Splits

_SHAPING = ("base", "pretrained", "lora_rank", "graph_size", "entity_size")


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
        kind = "procedures" if grid.sparse else "household" if grid.robot else "prose"
        kinds.setdefault(kind, []).append(grid)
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


def write_card(
    recipe: Recipe,
    config: TrackerConfig,
    data: Sequence[str],
    sources: Sequence[Source],
    knowledge: Path | None,
    progress: Progress,
) -> str:
    """The card's Markdown, for a run that has come as far as `progress`."""
    kinds = ", ".join(f"{s.name} ({len(s.grids):,} tasks)" if s.grids else s.name for s in sources)
    score = "not measured" if progress.best_score is None else f"{progress.best_score:.3f}"
    return f"""# A stepgraph tracker

| | |
| --- | --- |
| Base model | `{config.base}` |
| Started from | `{Path(recipe.start).name}` |
| Data | {", ".join(f"`{name}`" for name in data)}: {kinds} |
| Knowledge | {f"`{knowledge.name}`" if knowledge else "none"} |
| Licence | The terms of the base model, of the start and of the data all apply |
| Samples seen | {progress.samples:,} steps of text, in {progress.step:,} batches |
| Dev score | {score}: the share of changes that are right, given the true scene before each step |

## Recipe

```yaml
{yaml.safe_dump(recipe.model_dump(exclude_defaults=True, exclude={"start"}), sort_keys=False)}```
"""


def starting_network(recipe: Recipe) -> SceneGraphNetwork:
    """The checkpoint that the recipe names, with the recipe's settings, or else a fresh network."""
    if recipe.start.lower() == "base":
        return build_network(recipe.model)
    network = load_network(find_checkpoint(KIND, recipe.start))
    named = {name: getattr(recipe.model, name) for name in recipe.model.model_dump(exclude_defaults=True)}
    if named.get("lora_rank") == 0 and network.config.lora_rank:
        merge_adapters(network.context)
        network.requires_grad_(True)
        network.config = network.config.model_copy(update={"lora_rank": 0})
    for name in _SHAPING:
        if name in named and named[name] != getattr(network.config, name):
            raise InputError(
                f"the recipe's model.{name} differs from that of {recipe.start}; use --start base"
            )
    network.config = network.config.model_copy(update=named)
    return network
