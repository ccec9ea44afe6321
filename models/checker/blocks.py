"""A vision transformer's int8 blocks as one ONNX graph each. Beside int8 layers torch has one thread, so
attention and activations would otherwise leave the other cores idle.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from stepgraph.models.decoding.int8 import release
from stepgraph.models.decoding.onnx_layers import LayerGraph
from stepgraph.models.precision import set_precision

_ACTIVATIONS = {"gelu": "Gelu", "quick_gelu": "QuickGelu"}


class Block(NamedTuple):
    """The parts of a block that normalises first. `scales` multiply what each half adds, if it has any."""

    norms: tuple[Any, Any]
    query: Any
    key: Any
    value: Any
    output: Any
    mlp: Any
    scales: tuple[Tensor, Tensor] | None = None

    @property
    def linear_layers(self) -> list[Any]:
        return [self.query, self.key, self.value, self.output, self.mlp.fc1, self.mlp.fc2]


class _Compiled(nn.Module):
    def __init__(self, block: Block, config: Any) -> None:
        super().__init__()
        graph = LayerGraph()

        def added(states: str, update: str, half: int) -> str:
            if block.scales:
                update = graph.op("Mul", update, graph.constant(np.array(block.scales[half].numpy())))
            return graph.op("Add", states, update)

        states = graph.input()
        parts = graph.projections(graph.norm(block.norms[0], states), block.query, block.key, block.value)
        mixed = graph.op("MultiHeadAttention", *parts, num_heads=config.num_attention_heads)
        states = added(states, graph.linear(block.output, mixed), 0)
        wide = graph.linear(block.mlp.fc1, graph.norm(block.norms[1], states))
        narrow = graph.linear(block.mlp.fc2, graph.op(_ACTIVATIONS[config.hidden_act], wide))
        self._program = graph.compile([added(states, narrow, 1)])
        release(block.linear_layers)

    def forward(self, states: Tensor, *_: object, **__: object) -> Tensor:
        return self._program(states)[0]


def prepare(
    network: nn.Module,
    layers: nn.ModuleList,
    parts_of: Callable[[Any], Block],
    config: Any,
    precision: str,
    device: torch.device,
    calibrate: Callable[[], object],
) -> str:
    """As `set_precision`. In int8 it also compiles `layers`, the blocks that `config` describes."""
    blocks = [parts_of(layer) for layer in layers]
    linear = [layer for block in blocks for layer in block.linear_layers]
    precision = set_precision(network, precision, device, calibrate)
    if all(getattr(layer, "source", None) for layer in linear):
        for number, block in enumerate(blocks):
            layers[number] = _Compiled(block, config)
    return precision
