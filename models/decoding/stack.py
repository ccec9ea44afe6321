"""Encoder layers on the fast path."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from stepgraph.models.decoding.compiled import can_compile
from stepgraph.models.decoding.decoder import Attention, Layer, activation, attention_bias
from stepgraph.models.decoding.graphs import BUCKETS, Graphs, Recorder, Replay, bucket, fill
from stepgraph.models.decoding.int8 import Int8Linear, release
from stepgraph.models.decoding.onnx_graph import sole_pool
from stepgraph.models.decoding.onnx_layers import LayerGraph


@dataclass(frozen=True)
class EncoderBlock:
    """The post-norm layer that BART's encoder and BERT both have."""

    own: Attention
    widen: Layer
    narrow: Layer
    norm: Any
    activation: str

    def __call__(self, states: Tensor, bias: Tensor) -> Tensor:
        states = self.own(states, *self.own.remember(states), bias)
        output: Tensor = self.norm(states + self.narrow(activation(self.activation)(self.widen(states))))
        return output

    def fastest(self) -> Callable[[Tensor, Tensor], Tensor]:
        """Itself, or in int8 one ONNX graph that takes its layers over."""
        own, graph = self.own, LayerGraph()
        layers = [own.query, own.key, own.value, own.output, self.widen, self.narrow]
        if not can_compile(self.activation, layers):
            return self
        states, bias = graph.input(), graph.input()
        inputs = graph.projections(states, own.query, own.key, own.value)
        mixed = graph.op("MultiHeadAttention", *inputs, "", "", bias, num_heads=own.heads)
        states = graph.add_norm(own.norm, states, graph.linear(own.output, mixed))
        program = graph.compile([graph.feed(states, self.widen, self.narrow, self.norm)])
        release(layers)
        return lambda states, bias: program(states, bias.expand(-1, -1, states.shape[1], -1).contiguous())[0]


class _Captured(NamedTuple):
    states: Tensor
    mask: Tensor
    replay: Replay
    output: Tensor


class Stack:
    """Runs one or more encoder blocks. Make it once their precision is set."""

    def __init__(self, blocks: Sequence[EncoderBlock]) -> None:
        self._int8, like = isinstance(blocks[0].widen, Int8Linear), blocks[0].norm.weight
        self._blocks = [block.fastest() for block in blocks]
        self._graphs: Graphs[_Captured] = Graphs("an encoder")
        for length in BUCKETS:
            self._graphs.capture(like.device, length, partial(self._capture, like, length))

    @torch.no_grad()
    def __call__(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        """From [batch, length, width] to the same. `mask` is True at real tokens."""
        real = torch.ones_like(states[..., 0]) if mask is None else mask

        def replay(captured: _Captured) -> Tensor:
            fill(captured.states, states)
            fill(captured.mask, real)
            captured.replay()
            return captured.output[:, : states.shape[1]].clone()

        key = bucket(states.shape[1]) if len(states) == 1 else None
        with sole_pool(self._int8):
            return self._graphs.run(key, replay, lambda: self._forward(states, real))

    def _forward(self, states: Tensor, mask: Tensor) -> Tensor:
        bias = attention_bias(mask[:, None].bool(), states.dtype)
        for block in self._blocks:
            states = block(states, bias)
        return states

    def _capture(self, like: Tensor, length: int, recorder: Recorder) -> _Captured:
        states, mask = like.new_zeros(1, length, len(like)), like.new_ones(1, length, dtype=torch.bool)
        forward = partial(self._forward, states, mask)
        return _Captured(states, mask, *recorder.record(forward, forward))
