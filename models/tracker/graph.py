"""The graph structure encoder and the graph structure predictor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn import functional

from stepgraph.models.tracker.prediction import Tag
from stepgraph.models.tracker.scene import EDGE_TYPES, Kind, Named, Scene

_HEADS, _EDGE_SIZE = 4, 32
_POINTERS, _POINTER_SIZE, _POINTER_SCALE = 4, 128, 11.0


@dataclass(frozen=True)
class Logits:
    """`tags` is [entities, Tag]. `pointers` is [entities, 4, tokens]: the first and last token of the place
    before the step, then of the place after it. Token 0 stands for `?`.
    """

    tags: Tensor
    pointers: Tensor


class GraphAttention(nn.Module):
    """GATv2 (Brody et al. 2022), with edge features. Weights are named as in PyTorch Geometric."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.lin_l, self.lin_r = nn.Linear(size, size), nn.Linear(size, size)
        self.lin_edge = nn.Linear(_EDGE_SIZE, size, bias=False)
        self.att = nn.Parameter(torch.empty(1, _HEADS, size // _HEADS))
        self.bias = nn.Parameter(torch.zeros(size))
        for weight in (self.lin_l.weight, self.lin_r.weight, self.lin_edge.weight, self.att[0]):
            nn.init.xavier_uniform_(weight)

    def forward(self, nodes: Tensor, edges: Tensor, features: Tensor) -> Tensor:
        """What each of [nodes, size] hears along [2, edges], each a source and a target with its features."""
        sources, targets = edges
        said = self.lin_l(nodes)[sources]
        met = functional.leaky_relu(said + self.lin_r(nodes)[targets] + self.lin_edge(features), 0.2)
        scores = (met.unflatten(1, (_HEADS, -1)) * self.att).sum(-1)
        empty, rows = scores.new_zeros(len(nodes), _HEADS), targets[:, None].expand_as(scores)
        highest = empty.scatter_reduce(0, rows, scores.detach(), "amax", include_self=False)
        weights = (scores - highest[targets]).exp()
        weights = weights / empty.index_add(0, targets, weights)[targets]
        heard = (said.unflatten(1, (_HEADS, -1)) * weights[..., None]).flatten(1)
        return heard.new_zeros(nodes.shape).index_add(0, targets, heard) + self.bias


class GraphEncoder(nn.Module):
    """Equations 1 to 4: one layer of graph attention with edge features."""

    def __init__(self, text_size: int, size: int) -> None:
        super().__init__()
        self.text = nn.Sequential(nn.LayerNorm(text_size), nn.Linear(text_size, size))
        self.kind = nn.Embedding(len(Kind), size)
        self.named = nn.Embedding(len(Named), size)
        self.relation = nn.Embedding(EDGE_TYPES, _EDGE_SIZE)
        self.attention = GraphAttention(size)
        self.norm = nn.LayerNorm(size)

    def forward(self, scenes: Sequence[Scene], vectors: Tensor) -> list[Tensor]:
        """From every node's [text_size] vector to each scene's [nodes, size]; row 0 is Global."""
        sizes = [len(scene.nodes) for scene in scenes]
        rows = [
            (source + offset, target + offset, kind)
            for scene, offset in zip(scenes, accumulate([0, *sizes]), strict=False)
            for source, target, kind in scene.edges
        ]
        edges = torch.tensor(rows, device=vectors.device).T
        labels = edges.new_tensor([(node.kind, node.named) for scene in scenes for node in scene.nodes])
        nodes = self.text(vectors) + self.kind(labels[:, 0]) + self.named(labels[:, 1])
        heard = self.attention(nodes, edges[:2], self.relation(edges[2]))
        return list(self.norm(nodes + functional.elu(heard)).split(sizes))


class GraphPredictor(nn.Module):
    """Equation 6: `tag` predicts the node mask, and the pointers each entity's located-in edge.

    The graph enters through two layers that start at zero, so adding it to a trained model changes nothing.
    """

    def __init__(self, text_size: int, graph_size: int, size: int) -> None:
        super().__init__()
        self.mix = nn.Linear(2 * text_size, size)
        self.tag = nn.Linear(size, len(Tag))
        self.q = nn.Linear(size, _POINTERS * _POINTER_SIZE)
        self.k = nn.Linear(text_size, _POINTERS * _POINTER_SIZE)
        self.graph_mix = nn.Linear(2 * graph_size, size, bias=False)
        self.graph_pair = nn.Linear(size, 2 * graph_size, bias=False)
        nn.init.zeros_(self.graph_mix.weight)
        nn.init.zeros_(self.graph_pair.weight)

    def forward(
        self,
        states: Sequence[Tensor],
        names: Sequence[Tensor],
        nodes: Sequence[Tensor] | None,
        mentions: Sequence[Tensor],
    ) -> list[Logits]:
        """For each input, `states` is [tokens, text_size] and `names` [entities, text_size].

        `nodes` is [nodes, graph_size], or None with no graph; `mentions` is [nodes, tokens], 1 or 0.
        """
        counts = [len(own) for own in names]
        mixed = self.mix(torch.cat([_beside(own, text) for own, text in zip(names, states, strict=True)]))
        if nodes is not None:
            own_nodes = [_beside(own[1 : count + 1], own) for own, count in zip(nodes, counts, strict=True)]
            mixed = mixed + self.graph_mix(torch.cat(own_nodes))
        entities = functional.gelu(mixed)
        tags = self.tag(entities).float().split(counts)
        queries = self.q(entities).float().unflatten(1, (_POINTERS, -1)).split(counts)
        keys = (
            self.k(torch.cat(list(states)))
            .float()
            .unflatten(1, (_POINTERS, -1))
            .split(list(map(len, states)))
        )
        pairs = self.graph_pair(entities).float().unflatten(1, (2, -1)).split(counts)
        logits = []
        with torch.autocast(entities.device.type, enabled=False):  # too small to gain from it
            for index in range(len(counts)):
                pointers = torch.einsum("epd,tpd->ept", queries[index], keys[index])
                if nodes is not None:
                    by_token = pairs[index] @ nodes[index].float().T @ mentions[index].float()
                    pointers = pointers + by_token.repeat_interleave(2, dim=1)
                logits.append(Logits(tags[index], pointers / _POINTER_SCALE))
        return logits


def _beside(rows: Tensor, whole: Tensor) -> Tensor:
    """Each row joined with the first of `whole`, which is [CLS] or Global."""
    return torch.cat([rows, whole[:1].expand(len(rows), -1)], dim=1)
