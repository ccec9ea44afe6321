"""What the shared loop needs to train a planner."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from torch import Tensor

from stepgraph.evaluation.planner.episodes import Episode
from stepgraph.models.checkpoint import write_checkpoint
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.config import PlannerConfig
from stepgraph.models.planner.inputs import Layout
from stepgraph.models.planner.storage import stored_weights
from stepgraph.task.procedures import Procedure
from stepgraph.training.planner.batches import Batch, Batches
from stepgraph.training.planner.card import card
from stepgraph.training.planner.examples import Examples
from stepgraph.training.planner.losses import planner_losses
from stepgraph.training.planner.recipe import Recipe
from stepgraph.training.planner.start import starting_network
from stepgraph.training.schedule import Progress

# A few numbers that have far to go learn faster than the tuned weights around them.
_FASTER = {
    "gate.bias": 40.0,
    "gate.weight": 2.0,
    "shutter.bias": 40.0,
    "shutter.weight": 10.0,
    "markers": 4.0,
    "contrast.weight": 5.0,
}


class PlannerObjective:
    def __init__(
        self,
        procedures: Sequence[Procedure],
        dev: Sequence[Procedure],
        recipe: Recipe,
        config: PlannerConfig,
        embedder: Embedder,
        episodes: Sequence[Episode] = (),
    ) -> None:
        self._recipe, self._config, self._procedures = recipe, config, procedures
        examples, dev_examples = Examples(procedures, recipe, episodes), Examples(dev, recipe, episodes)
        self.model = starting_network(recipe.start, config.architecture)
        for module in self.model.modules():
            for name in ("dropout", "activation_dropout"):
                if isinstance(getattr(module, name, None), float):
                    setattr(module, name, recipe.dropout)
        self._batches = Batches(examples, Layout(config.architecture), recipe, embedder)
        self.dev_batches = self._batches.dev(dev_examples)
        data = [replace(procedure, origin="", images=()) for procedure in (*procedures, *dev)]
        self.fingerprint = hashlib.sha256(
            repr((recipe, data, [e.captions for e in episodes])).encode()
        ).hexdigest()

    def rate_factor(self, parameter_name: str) -> float:
        return next((factor for end, factor in _FASTER.items() if parameter_name.endswith(end)), 1.0)

    def batch(self, number: int) -> tuple[Batch, int]:
        return self._batches.numbered(number), self._recipe.batch_size

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        return planner_losses(self.model, batch, self._recipe)

    def dev_score(self) -> float:
        """Minus the losses, but for the contrastive one."""
        total = sum(float(term) for batch in self.dev_batches for term in self.losses(batch).values())
        return -total / len(self.dev_batches)

    def export(self, folder: Path, progress: Progress) -> None:
        text = card(self._recipe, self._config, self._procedures, progress)
        write_checkpoint(folder, "planner", self._config.model_dump(), stored_weights(self.model), text)
