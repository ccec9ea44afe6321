"""Encoder layers on the fast path."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from stepgraph.models.decoding.decoder import attention_bias
from stepgraph.models.decoding.graphs import BUCKETS, Graphs, Recorder, Replay, bucket, fill
from stepgraph.models.decoding.int8 import is_int8
from stepgraph.models.decoding.onnx_graph import sole_pool


class _Captured(NamedTuple):
    states: Tensor
    mask: Tensor
    replay: Replay
    output: Tensor


class Stack:
    """Runs encoder layers that take states and an attention bias. Make it once their precision is set."""

    def __init__(self, layers: Iterable[nn.Module]) -> None:
        self._layers = nn.ModuleList(layers)
        self._int8 = is_int8(self._layers)
        self._graphs: Graphs[_Captured] = Graphs("an encoder")
        if norm := next((m for m in self._layers.modules() if isinstance(m, nn.LayerNorm)), None):
            for length in BUCKETS:
                self._graphs.capture(norm.weight.device, length, partial(self._capture, norm.weight, length))

    @torch.no_grad()
    def __call__(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        """From [batch, length, width] to the same. `mask` is True at real tokens."""

        def replay(captured: _Captured) -> Tensor:
            fill(captured.states, states)
            fill(captured.mask, torch.ones_like(states[..., 0]) if mask is None else mask)
            captured.replay()
            return captured.output[:, : states.shape[1]].clone()

        key = bucket(states.shape[1]) if len(states) == 1 else None
        with sole_pool(self._int8):
            return self._graphs.run(key, replay, lambda: self._forward(states, mask))

    def _forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        bias = None if mask is None else attention_bias(mask[:, None].bool(), states.dtype)
        for layer in self._layers:
            states = layer(states, bias)
        return states

    def _capture(self, like: Tensor, length: int, recorder: Recorder) -> _Captured:
        states, mask = like.new_zeros(1, length, len(like)), like.new_ones(1, length, dtype=torch.bool)
        forward = partial(self._forward, states, mask)
        return _Captured(states, mask, *recorder.record(forward, forward))
