"""BLIP's vision tower, with fused attention."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial, reduce
from math import isqrt
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from stepgraph.models.decoding.compiled import can_compile
from stepgraph.models.decoding.decoder import Layer, activation
from stepgraph.models.decoding.graphs import Graphs, Recorder, Replay
from stepgraph.models.decoding.int8 import is_int8, release
from stepgraph.models.decoding.onnx_graph import sole_pool
from stepgraph.models.decoding.onnx_layers import LayerGraph


class _Captured(NamedTuple):
    pictures: Tensor
    replay: Replay
    states: Tensor


class VisionTower:
    """Runs the layers of transformers' model, whose own attention writes out every score.

    Pictures are [batch, size, size, 3] bytes, and their states [batch, tokens, width].
    """

    def __init__(self, vision: Any, size: int, mean: Sequence[float], deviation: Sequence[float]) -> None:
        self._vision, self._size = vision, size
        like = vision.embeddings.class_embedding
        self.device: torch.device = like.device
        self._mean, self._deviation = (255 * like.new_tensor(n)[:, None, None] for n in (mean, deviation))
        self._positions = _positions(vision.embeddings, size)
        self.tokens = self._positions.shape[1]
        self._int8 = is_int8(vision)
        self._graphs: Graphs[_Captured] = Graphs("the vision tower")

    def prepare(self) -> None:
        """Compile int8 layers. On CUDA, capture the graph for one picture."""
        _ = self._layers
        self._graphs.capture(self.device, 1, self._capture)

    @torch.no_grad()
    def __call__(self, pictures: Tensor) -> Tensor:
        def replay(captured: _Captured) -> Tensor:
            captured.pictures.copy_(pictures)
            captured.replay()
            return captured.states.clone()

        with sole_pool(self._int8):
            return self._graphs.run(len(pictures), replay, lambda: self._read(pictures.to(self.device)))

    def stages(self, pictures: Tensor) -> Iterator[Tensor]:
        """The same work a layer at a time, for a CPU, where the whole takes seconds. The states come last."""
        for layer in self._layers if self.device.type == "cpu" else [self]:
            with torch.no_grad(), sole_pool(self._int8):
                pictures = layer(pictures)
            yield pictures

    @cached_property
    def _layers(self) -> list[Layer]:
        blocks = [_block(layer, self._vision.config.hidden_act) for layer in self._vision.encoder.layers]
        return [self._embed, *blocks, self._vision.post_layernorm]

    def _read(self, pictures: Tensor) -> Tensor:
        return reduce(lambda states, layer: layer(states), self._layers, pictures)

    def _embed(self, pictures: Tensor) -> Tensor:
        tables = self._vision.embeddings
        values = (pictures.permute(0, 3, 1, 2).to(self._mean.dtype) - self._mean) / self._deviation
        patches = tables.patch_embedding(values).flatten(2).transpose(1, 2)
        return torch.cat([tables.class_embedding.expand(len(patches), -1, -1), patches], 1) + self._positions

    def _capture(self, recorder: Recorder) -> _Captured:
        pictures = self._mean.new_zeros(1, self._size, self._size, 3, dtype=torch.uint8)
        read = partial(self._read, pictures)
        return _Captured(pictures, *recorder.record(read, read))


def _positions(tables: Any, size: int) -> Tensor:
    """The position embeddings, stretched as transformers does for a size that is not the model's own."""
    trained, side = tables.position_embedding.detach(), size // tables.patch_size
    grid = trained[:, 1:].unflatten(1, (isqrt(trained.shape[1] - 1), -1)).permute(0, 3, 1, 2)
    grid = functional.interpolate(grid.float(), (side, side), mode="bicubic").to(trained.dtype)
    return torch.cat([trained[:, :1], grid.flatten(2).transpose(1, 2)], 1)


def _block(layer: Any, activation_name: str) -> Callable[[Tensor], Tensor]:
    own, mlp = layer.self_attn, layer.mlp

    def block(states: Tensor) -> Tensor:
        parts = own.qkv(layer.layer_norm1(states)).unflatten(-1, (3, own.num_heads, -1))
        mixed = functional.scaled_dot_product_attention(*parts.permute(2, 0, 3, 1, 4))
        states = states + own.projection(mixed.transpose(1, 2).flatten(2))
        output: Tensor = states + mlp.fc2(activation(activation_name)(mlp.fc1(layer.layer_norm2(states))))
        return output

    linear = [own.qkv, own.projection, mlp.fc1, mlp.fc2]
    if not can_compile(activation_name, linear):
        return block
    graph = LayerGraph()
    x = graph.input()
    packed = graph.linear(own.qkv, graph.norm(layer.layer_norm1, x))
    parts = graph.op_with_outputs(3, "Split", packed, axis=-1)
    mixed = graph.op("MultiHeadAttention", *parts, num_heads=own.num_heads)
    x = graph.op("Add", x, graph.linear(own.projection, mixed))
    wide = graph.op("Gelu", graph.linear(mlp.fc1, graph.norm(layer.layer_norm2, x)))
    program = graph.compile([graph.op("Add", x, graph.linear(mlp.fc2, wide))])
    release(linear)
    return lambda states: program(states)[0]
