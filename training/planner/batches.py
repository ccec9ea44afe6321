"""Batches of samples of like length, with their hints and negatives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from stepgraph.language.plain_steps import sentence
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.inputs import Inputs, Layout
from stepgraph.models.planner.retrieval import Neighbour, StepRetriever, hints_from, starter_corpus
from stepgraph.training.planner.examples import Example, Examples
from stepgraph.training.planner.recipe import Recipe

_POOL = 20  # batches that are drawn together and sorted by length, so that little is padding


@dataclass(frozen=True)
class Batch:
    """The rows that have a next step come first. Each has as many negatives; an empty one is padding.

    `captions` has the row and the segment of each caption, and whether it helps.
    """

    inputs: Inputs
    targets: list[list[int]]
    negatives: list[list[list[int]]]
    captions: list[tuple[int, int, bool]]


class Batches:
    """A batch depends only on the seed and its number."""

    def __init__(self, examples: Examples, layout: Layout, recipe: Recipe, embedder: Embedder) -> None:
        self._examples, self._layout, self._recipe = examples, layout, recipe
        large = examples.procedures(recipe.corpora.large_size, Random(0))
        corpora = {"large": large, "small": starter_corpus() if recipe.corpora.small else (), "empty": ()}
        context = layout.architecture.context
        self._retrievers = {name: StepRetriever(own, embedder, context) for name, own in corpora.items()}
        self._pool: tuple[int, list[list[Example]]] = (-1, [])

    def numbered(self, number: int) -> Batch:
        """The run's batch of that number."""
        pool, place = divmod(number, _POOL)
        seed = self._recipe.schedule.seed
        if self._pool[0] != pool:
            self._pool = (
                pool,
                self._groups(self._examples, _POOL * self._recipe.batch_size, f"{seed} {pool}"),
            )
        random = Random(f"{seed} batch {number}")
        contrast = self._recipe.contrast
        return self._batch(
            self._pool[1][place], random, random.random() < contrast.share and contrast.weight > 0
        )

    def dev(self, examples: Examples) -> list[Batch]:
        """The same samples whatever the seed, so that runs can be compared."""
        groups = self._groups(examples, self._recipe.dev_samples, "dev")
        return [self._batch(group, Random(f"dev {n}"), contrast=False) for n, group in enumerate(groups)]

    def _groups(self, examples: Examples, count: int, seed: str) -> list[list[Example]]:
        random, size = Random(seed), self._recipe.batch_size
        drawn = [self._affordable(examples, random) for _ in range(count)]
        drawn.sort(key=lambda example: self._layout.size(example.query))
        groups = [drawn[start : start + size] for start in range(0, count, size)]
        random.shuffle(groups)
        return groups

    def _affordable(self, examples: Examples, random: Random) -> Example:
        while True:
            example, most = examples.draw(random), self._recipe.mix.max_tokens
            if not most or random.random() < (most / self._layout.size(example.query)) ** 2:
                return example

    def _batch(self, group: Sequence[Example], random: Random, contrast: bool) -> Batch:
        group = sorted(group, key=lambda example: not example.target)
        going = [example for example in group if example.target]
        architecture, shares = self._layout.architecture, self._recipe.corpora
        corpus = random.choices(list(self._retrievers), [shares.large, shares.small, shares.empty or 1e-9])[0]
        near = self._neighbours("empty" if architecture.retrieval == "none" else corpus, group)
        hints = [hints_from(own, architecture.hints, architecture.min_similarity) for own in near]
        for row, example in enumerate(going if corpus == "large" else ()):
            if hints[row] and random.random() < shares.planted:
                hints[row] = _with_answer(hints[row], example.target, random)
        if architecture.retrieval == "fusion":
            hints[len(going) :] = [()] * (len(group) - len(going))  # only the decoder reads them
        negatives = []
        if contrast:
            pairs = zip(going, self._neighbours("large", going), strict=True)
            negatives = [self._negatives(example, own, random) for example, own in pairs]
        inputs = self._layout.inputs([example.query for example in group], hints)
        captions = [
            (row, number, segment.text in example.helpful)
            for row, example in enumerate(group)
            for number, segment in enumerate(self._layout.segments(example.query))
            if segment.kind == "caption"
        ]
        return Batch(inputs, [self._layout.target(example.target) for example in going], negatives, captions)

    def _neighbours(self, corpus: str, group: Sequence[Example]) -> list[list[Neighbour]]:
        return self._retrievers[corpus].neighbours([e.query for e in group], [e.source for e in group])

    def _negatives(self, example: Example, near: Sequence[Neighbour], random: Random) -> list[list[int]]:
        """Parts of the input, and corpus steps like the last one. A step that truly recurs is no negative."""
        contrast = self._recipe.contrast
        own = [segment.text for segment in self._layout.segments(example.query)]
        similar = [neighbour.similar for neighbour in near]
        chosen = []
        for texts, count in ((own, contrast.self_negatives), (similar, contrast.retrieved_negatives)):
            texts = [text for text in dict.fromkeys(map(sentence, texts)) if text != example.target]
            chosen += [self._layout.target(text) for text in random.sample(texts, min(count, len(texts)))]
            chosen += [[]] * max(0, count - len(texts))
        return chosen


def _with_answer(hints: tuple[str, ...], target: str, random: Random) -> tuple[str, ...]:
    """The hints with one of them replaced by the true step, as when a corpus holds a like procedure."""
    place = min(random.randrange(len(hints)), random.randrange(len(hints)))
    return tuple(dict.fromkeys((*hints[:place], target, *hints[place + 1 :])))
