"""The graph structure encoder and the graph structure predictor."""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import GATv2Conv

from stepgraph.models.tracker.forecast import Tag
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


class GraphEncoder(nn.Module):
    """Equations 1 to 4: one layer of graph attention with edge features."""

    def __init__(self, text_size: int, size: int) -> None:
        super().__init__()
        self.text = nn.Sequential(nn.LayerNorm(text_size), nn.Linear(text_size, size))
        self.kind = nn.Embedding(len(Kind), size)
        self.named = nn.Embedding(len(Named), size)
        self.relation = nn.Embedding(EDGE_TYPES, _EDGE_SIZE)
        self.attention = GATv2Conv(size, size // _HEADS, _HEADS, edge_dim=_EDGE_SIZE, add_self_loops=False)
        self.norm = nn.LayerNorm(size)

    def forward(self, scene: Scene, vectors: Tensor) -> Tensor:
        """From each node's [text_size] vector to its [size] vector; row 0 is Global."""
        labels = torch.tensor([(node.kind, node.named) for node in scene.nodes], device=vectors.device)
        edges = torch.tensor(scene.edges, device=vectors.device).T
        nodes = self.text(vectors) + self.kind(labels[:, 0]) + self.named(labels[:, 1])
        heard = self.attention(nodes, edges[:2], self.relation(edges[2]))
        encoded: Tensor = self.norm(nodes + functional.elu(heard))
        return encoded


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

    def forward(self, states: Tensor, names: Tensor, nodes: Tensor | None, mentions: Tensor) -> Logits:
        """`states` is [tokens, text_size] and `names` [entities, text_size].

        `nodes` is [nodes, graph_size], or None with no graph; `mentions` is [nodes, tokens], 1 or 0.
        """
        count = len(names)
        mixed = self.mix(torch.cat([names, states[:1].expand(count, -1)], dim=1))
        if nodes is not None:
            mixed = mixed + self.graph_mix(torch.cat([nodes[1 : count + 1], nodes[:1].expand(count, -1)], 1))
        entities = functional.gelu(mixed)
        queries = self.q(entities).view(count, _POINTERS, -1)
        keys = self.k(states).view(len(states), _POINTERS, -1)
        pointers = torch.einsum("epd,tpd->ept", queries, keys) / _POINTER_SCALE
        if nodes is not None:
            pairs = self.graph_pair(entities).view(count, 2, -1) @ nodes.T / _POINTER_SCALE
            pointers = pointers + (pairs @ mentions).repeat_interleave(2, dim=1)
        return Logits(self.tag(entities).float(), pointers.float())
