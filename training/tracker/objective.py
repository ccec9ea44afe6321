"""What the shared training loop needs to know about the tracker."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from statistics import fmean

import torch
from torch import Tensor, nn

from stepgraph.models.tracker.context import ContextEncoder
from stepgraph.models.tracker.knowledge import Knowledge
from stepgraph.models.tracker.network import SceneGraphNetwork
from stepgraph.models.tracker.storage import freeze_context, save_network
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.task.errors import InputError
from stepgraph.training.schedule import Progress
from stepgraph.training.tracker.examples import Example, make_example, mention_labels
from stepgraph.training.tracker.losses import agreement, mention_loss, scene_losses
from stepgraph.training.tracker.recipe import Recipe
from stepgraph.training.tracker.sources import Source, starter_text

_POOL = 8  # batches drawn together and sorted by length, so that little is padding
_STARTER = 0.3  # of the mention finder's sentences come from the starter corpus, for its wider vocabulary
_TRIES = 1000
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Batch:
    examples: Sequence[Example]
    sentences: Sequence[tuple[TokenizedStep, list[int]]]


class TrackerObjective:
    def __init__(
        self,
        model: SceneGraphNetwork,
        recipe: Recipe,
        train: Sequence[Source],
        dev: Sequence[Source],
        knowledge: Knowledge | None = None,
        card: Callable[[Progress], str] = str,
    ) -> None:
        self.model = model
        self._recipe, self._train, self._dev = recipe, train, dev
        self._knowledge, self._card = knowledge, card
        self._frozen = min(recipe.frozen_layers, model.depth)
        self._pool = lru_cache(maxsize=1)(self._draw_pool)
        described = repr((recipe.model_dump(), train, dev, knowledge is not None))
        self.fingerprint = hashlib.sha256(described.encode()).hexdigest()
        if self._frozen:
            base = model.context.base
            for part in (model.context.now, base.embeddings, *base.encoder.layer[: self._frozen]):
                part.requires_grad_(False)
        self._fast = _int8_copy(model, self._frozen) if recipe.frozen_int8 and self._frozen else None
        for name, module in model.context.named_modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0 if name.endswith("self.dropout") else recipe.dropout

    def rate_factor(self, parameter_name: str) -> float:
        """What the learning rate of one parameter is multiplied by."""
        new = parameter_name.startswith(("graph.", "mentions.", "predictor.graph_"))
        return self._recipe.new_module_rate if new else 1.0

    def batch(self, number: int) -> tuple[Batch, int]:
        """The batch of that number, which is always the same, and how many steps of text it holds."""
        examples = self._pool(number // _POOL)[number % _POOL]
        random = Random(f"{self._recipe.schedule.seed} mentions {number}")
        sentences = []
        for source in self._choose(random, self._recipe.mention_steps):
            source = starter_text() if random.random() < _STARTER else source
            grid, step = source.draw(random)
            tokenized = self.model.tokenize(grid.steps[step])
            if tokenized.words:
                sentences.append((tokenized, mention_labels(grid, [word.text for word in tokenized.words])))
        return Batch(examples, sentences), len(examples)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Each term of a batch's loss, by name."""
        inputs = [example.tokenized for example in batch.examples]
        lower = self._lower(inputs, self._frozen)
        states = self.model.context.resume(lower, self._frozen, self.model.depth)
        logits = self.model(inputs, states, [example.scene for example in batch.examples])
        terms = [
            scene_losses(own, example.targets, self._recipe.create_destroy_weight)
            for example, own in zip(batch.examples, logits, strict=True)
        ]
        tags, places = (torch.stack(term).mean() for term in zip(*terms, strict=True))
        losses = {"tags": tags, "places": places}
        if sentences := [tokenized for tokenized, _ in batch.sentences]:
            with torch.no_grad():  # the finder reads the encoder and does not train it
                read = self._lower(sentences, self.model.config.mention_layer)
            losses["mentions"] = mention_loss(self.model.mentions, batch.sentences, read)
        return losses

    def dev_score(self) -> float:
        """The share of changes that are right, given the true scene before each step."""
        scores = {name: self.measure(examples) for name, examples in self.dev_examples.items()}
        log.info(
            "dev: %s", ", ".join(f"{name} {s:.3f} (loss {loss:.3f})" for name, (s, loss) in scores.items())
        )
        return fmean(score for score, _ in scores.values())

    @torch.no_grad()
    def measure(self, examples: Sequence[Example]) -> tuple[float, float]:
        """The share of changes that are right, and the loss a step."""
        counts, losses = [], []
        for example, states in zip(examples, self.model.encode([e.tokenized for e in examples]), strict=True):
            (logits,) = self.model([example.tokenized], [states], [example.scene])
            counts.append(agreement(logits, example.targets))
            losses.append(float(sum(scene_losses(logits, example.targets))))
        right, total = map(sum, zip(*counts, strict=True))
        return right / total if total else 1.0, fmean(losses)

    @cached_property
    def dev_examples(self) -> dict[str, list[Example]]:
        found = {}
        for source in self._dev:
            random = Random(0)
            count = min(self._recipe.dev_steps, 2 * sum(len(grid.steps) for grid in source.grids))
            found[source.name] = [self._example(source, random) for _ in range(count)]
        return found

    def export(self, folder: Path, progress: Progress) -> None:
        """Write the network as a checkpoint, with its card."""
        save_network(self.model, folder, self._card(progress))

    def _lower(self, inputs: Sequence[TokenizedStep], stop: int) -> list[Tensor]:
        if self._fast is None or stop > self._frozen or not self.model.transitions.is_cpu:
            return list(self.model.context(inputs, stop))
        with torch.autocast("cpu", enabled=False):
            return list(self._fast(inputs, stop))

    def _choose(self, random: Random, count: int) -> list[Source]:
        return random.choices(self._train, [source.weight for source in self._train], k=count)

    def _draw_pool(self, number: int) -> list[list[Example]]:
        random, size = Random(f"{self._recipe.schedule.seed} {number}"), self._recipe.batch_size
        examples = [self._example(source, random) for source in self._choose(random, _POOL * size)]
        examples.sort(key=lambda example: len(example.tokenized.ids))
        batches = [examples[start : start + size] for start in range(0, len(examples), size)]
        random.shuffle(batches)
        return batches

    def _example(self, source: Source, random: Random) -> Example:
        for _ in range(_TRIES):
            knowledge = self._knowledge if random.random() < self._recipe.knowledge_rate else None
            grid, step = source.draw(random)
            if example := make_example(
                self.model.tokenize, grid, step, random, knowledge, self._recipe.prose
            ):
                return example
        raise InputError(f"the {source.name} data has no step that names an entity")


def _int8_copy(network: SceneGraphNetwork, layers: int) -> ContextEncoder:
    context = deepcopy(network.context)
    del context.base.encoder.layer[layers:]
    freeze_context(context, network.tokenize, torch.device("cpu"), "int8")
    context.prepare(layers)
    return context
