"""The whole network: the context encoder, the graph encoder and the graph predictor (equation 7)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn

from stepgraph.models.tokenizer import Tokenizer
from stepgraph.models.tracker.config import TrackerConfig
from stepgraph.models.tracker.context import ContextEncoder
from stepgraph.models.tracker.graph import GraphEncoder, GraphPredictor, Logits
from stepgraph.models.tracker.mentions import MentionFinder, name_spans, word_vectors
from stepgraph.models.tracker.prediction import Prediction, places
from stepgraph.models.tracker.reasoner import TRANSITIONS_SHAPE
from stepgraph.models.tracker.scene import Named, Scene
from stepgraph.models.tracker.tokenizing import StepTokenizer, TokenizedStep
from stepgraph.models.tracker.words import Span

_BATCH_TOKENS = 1024


class SceneGraphNetwork(nn.Module):
    transitions: Tensor  # the state reasoner's log-probabilities, counted in training

    def __init__(self, config: TrackerConfig, base: Any, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.config = config
        self.tokenize = StepTokenizer(tokenizer)
        self.context = ContextEncoder(base)
        self.graph = GraphEncoder(self.context.size, config.graph_size)
        self.predictor = GraphPredictor(self.context.size, config.graph_size, config.entity_size)
        self.mentions = MentionFinder(self.context.size)
        self.register_buffer("transitions", torch.zeros(TRANSITIONS_SHAPE))
        self._name_ids = lru_cache(maxsize=10_000)(lambda name: self.tokenize.token_ids(" " + name))

    @property
    def depth(self) -> int:
        """How many layers an input goes through. With no context encoder, words are only embedded."""
        return self.context.depth if self.config.context_encoder else 0

    def forward(
        self, inputs: Sequence[TokenizedStep], states: Sequence[Tensor], scenes: Sequence[Scene]
    ) -> list[Logits]:
        """Each next scene's logits, from an input's encoded [tokens, size] states and the present scene."""
        with torch.autocast(states[0].device.type, enabled=False):  # too small to gain from it
            names = [_mean(_mask(p.slots, own), own) for p, own in zip(inputs, states, strict=True)]
            mentions = [
                _mask([n.tokens for n in s.nodes], own) for s, own in zip(scenes, states, strict=True)
            ]
            nodes = None
            if self.config.graph_encoder:
                nodes = self.graph(scenes, torch.cat(list(map(self._node_vectors, scenes, mentions, states))))
        logits: list[Logits] = self.predictor(states, names, nodes, mentions)
        return logits

    def _node_vectors(self, scene: Scene, mentions: Tensor, states: Tensor) -> Tensor:
        blank = states.new_zeros(self.context.size)
        unsaid = [
            blank if n.tokens else self.context.name_vector(self._name_ids(n.name)) for n in scene.nodes
        ]
        return _mean(mentions, states) + torch.stack(unsaid)

    @torch.no_grad()
    def encode(self, inputs: Sequence[TokenizedStep], stop: int | None = None) -> list[Tensor]:
        """Each input's states. Inputs of like length share a batch, so that little is padding."""
        encoded: dict[int, Tensor] = {}
        waiting = sorted(range(len(inputs)), key=lambda index: -len(inputs[index].ids))
        while waiting:
            count = max(1, _BATCH_TOKENS // len(inputs[waiting[0]].ids))
            batch, waiting = waiting[:count], waiting[count:]
            states = self.context([inputs[index] for index in batch], self.depth if stop is None else stop)
            encoded.update(zip(batch, states, strict=True))
        return [encoded[index] for index in range(len(inputs))]

    @torch.no_grad()
    def find_things(self, steps: Sequence[str]) -> list[list[Span]]:
        """The noun phrases among each step's words."""
        inputs = [self.tokenize(step) for step in steps]
        found: list[list[Span]] = []
        for tokenized, states in zip(inputs, self.encode(inputs, self.config.mention_layer), strict=True):
            if tokenized.words:
                tags = self.mentions(word_vectors(tokenized, states)[None])[0].float().softmax(-1)
            found.append(name_spans([word.text for word in tokenized.words], tags) if tokenized.words else [])
        return found

    @torch.no_grad()
    def predict(
        self, tokenized: TokenizedStep, states: Tensor, scene: Scene, things: Sequence[Span] | None = None
    ) -> list[Prediction]:
        """One for each entity. `things`, if given, are the only places that it may name."""
        (logits,) = self([tokenized], [states], [scene])
        tags, pointers = logits.tags.log_softmax(-1).cpu().numpy(), logits.pointers.cpu().numpy()
        predictions = []
        for own, pointed, node in zip(tags, pointers, scene.nodes[1:], strict=False):
            before = places(tokenized, node.name, pointed[0], pointed[1], things)
            after = places(tokenized, node.name, pointed[2], pointed[3], things)
            predictions.append(Prediction(own, before, after, node.named >= Named.FIRST_NOW))
        return predictions


def _mask(groups: Sequence[Sequence[int]], states: Tensor) -> Tensor:
    mask = torch.zeros(len(groups), len(states))
    for row, tokens in zip(mask, groups, strict=True):
        row[list(tokens)] = 1
    return mask.to(states)


def _mean(mask: Tensor, states: Tensor) -> Tensor:
    return mask @ states / mask.sum(1, keepdim=True).clamp(min=1)
