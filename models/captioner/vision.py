"""BLIP's vision tower, with fused attention."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from stepgraph.models.decoding.graphs import Graphs, Recorder, Replay
from stepgraph.models.decoding.int8 import Int8Linear, is_int8
from stepgraph.models.decoding.onnx_graph import Graph, Program, sole_pool


class _Captured(NamedTuple):
    pictures: Tensor
    replay: Replay
    states: Tensor


class VisionTower(nn.Module):
    """Runs transformers' layers, whose own attention writes out every score."""

    mean: Tensor
    deviation: Tensor
    positions: Tensor

    def __init__(self, vision: Any, size: int, mean: Sequence[float], deviation: Sequence[float]) -> None:
        super().__init__()
        self.vision, self.size = vision, size
        self.register_buffer("mean", 255 * torch.tensor(mean)[:, None, None])
        self.register_buffer("deviation", 255 * torch.tensor(deviation)[:, None, None])
        self.register_buffer("positions", self._positions(size))
        self._graphs: Graphs[_Captured] = Graphs("the vision tower")

    def prepare(self) -> None:
        """On CUDA, capture the graph for one picture."""
        self._graphs.capture(self.mean.device, 1, self._capture)

    @torch.no_grad()
    def forward(self, pictures: Tensor) -> Tensor:
        """From [batch, size, size, 3] bytes to [batch, patches + 1, width] states."""

        def replay(captured: _Captured) -> Tensor:
            captured.pictures.copy_(pictures)
            captured.replay()
            return captured.states.clone()

        with sole_pool(is_int8(self)):
            return self._graphs.run(len(pictures), replay, lambda: self._read(pictures.to(self.mean.device)))

    def _read(self, pictures: Tensor) -> Tensor:
        tables, size = self.vision.embeddings, pictures.shape[1]
        values = (pictures.permute(0, 3, 1, 2).to(self.mean.dtype) - self.mean) / self.deviation
        patches = tables.patch_embedding(values).flatten(2).transpose(1, 2)
        states = torch.cat([tables.class_embedding.expand(len(patches), -1, -1), patches], 1)
        states += self.positions if size == self.size else self._positions(size)
        for layer in self.vision.encoder.layers:
            states += _attend(layer.self_attn, layer.layer_norm1(states))
            states += layer.mlp(layer.layer_norm2(states))
        output: Tensor = self.vision.post_layernorm(states)
        return output

    def _positions(self, size: int) -> Tensor:
        tables = self.vision.embeddings
        like = torch.empty(1, (size // tables.patch_size) ** 2 + 1, tables.embed_dim)
        positions: Tensor = tables.interpolate_pos_encoding(like, size, size)
        return positions.detach().clone()

    def _capture(self, recorder: Recorder) -> _Captured:
        pictures = self.mean.new_zeros(1, self.size, self.size, 3, dtype=torch.uint8)
        read = partial(self._read, pictures)
        return _Captured(pictures, *recorder.record(read, read))


@cache
def _compiled_attention(heads: int) -> Program:
    """Beside int8 layers, torch has one thread and ONNX Runtime has them all."""
    graph = Graph()
    parts = graph.op_with_outputs(3, "Split", graph.input(), axis=-1)
    return graph.compile([graph.op("MultiHeadAttention", *parts, num_heads=heads)])


def _attend(attention: Any, states: Tensor) -> Tensor:
    packed = attention.qkv(states)
    if isinstance(attention.qkv, Int8Linear):
        mixed = _compiled_attention(attention.num_heads)(packed)[0]
    else:
        parts = packed.unflatten(-1, (3, attention.num_heads, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*parts).transpose(1, 2).flatten(2)
    output: Tensor = attention.projection(mixed)
    return output
