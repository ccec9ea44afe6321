"""The int8 decoder step as one ONNX graph. Layer by layer, Python would take as long as the arithmetic."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from stepgraph.models.decoding.decoder import Cache, Decoder, Memory, attention_bias
from stepgraph.models.decoding.int8 import Rounded
from stepgraph.models.decoding.onnx_graph import Graph

_HIDDEN = -1e4  # not -inf: a row with no hints still has to give numbers


def can_compile(decoder: Decoder) -> bool:
    return decoder.activation == "gelu" and all(
        getattr(layer, "rounded", None) for layer in decoder.step_layers
    )


class CompiledDecoder:
    """Stands in for a `Decoder`, and follows it line by line. Its own keys and values grow with each step."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder, graph = decoder, _Layers()
        self._fused = decoder.blocks[0].fusion is not None
        states, own_bias, cross_bias = graph.input(), graph.input(), graph.input()
        hint_bias, hinted = (graph.input(), graph.input()) if self._fused else ("", "")
        written: list[str] = []
        for block in decoder.blocks:
            own, cross = block.own, block.cross
            query, key, value = graph.projections(states, own.query, own.key, own.value)
            inputs = (query, key, value, "", "", own_bias, graph.input(), graph.input())
            mixed, *pair = graph.op_with_outputs(3, "MultiHeadAttention", *inputs, num_heads=own.heads)
            written += pair
            states = graph.add_norm(own.norm, states, graph.linear(own.output, mixed))
            read = graph.read(states, cross.query, cross.output, cross.heads, cross_bias)
            states = graph.add_norm(cross.norm, states, read)
            if self._fused:
                states = graph.fuse(block.fusion, states, hint_bias, hinted)
            fed = graph.linear(block.narrow, graph.op("Gelu", graph.linear(block.widen, states)))
            states = graph.add_norm(block.norm, states, fed)
        if transform := decoder.head.transform:
            states = graph.norm(transform.LayerNorm, graph.op("Gelu", graph.linear(transform.dense, states)))
        rounded = decoder.head.projection.rounded
        if decoder.head.bias is not None:
            rounded = replace(rounded, offset=rounded.offset + decoder.head.bias().flatten().numpy())
        self._program = graph.compile([rounded.apply(graph, states), *written])

    def cache(self, memory: Memory, slots: int) -> Cache:
        if self._fused and memory.hints is None:
            nothing = torch.zeros(len(memory.states), 1, dtype=torch.bool)
            memory = memory._replace(hints=memory.states[:, :1], hint_mask=nothing)
        if memory.mask is None:
            memory = memory._replace(mask=torch.ones(memory.states.shape[:2], dtype=torch.bool))
        return self._decoder.cache(memory, 0)

    def __call__(
        self, cache: Cache, tokens: Tensor, positions: Tensor, slots: Tensor, seen: Tensor
    ) -> Tensor:
        assert cache.cross_bias is not None
        rows = (-1, -1, tokens.shape[1], -1)
        inputs = [self._decoder.embed(tokens, positions), attention_bias(seen, torch.float32)]
        inputs.append(cache.cross_bias.expand(rows).contiguous())
        if cache.hint_mask is not None:
            bias = ~cache.hint_mask[:, None, None] * _HIDDEN
            inputs += [bias.expand(rows).contiguous(), cache.hint_mask.any(-1)[:, None, None].float()]
        for number, own in enumerate(cache.own):
            inputs += [*own, *cache.cross[number], *(cache.hints[number] if self._fused else ())]
        logits, *written = self._program(*inputs)
        cache.own = list(zip(written[::2], written[1::2], strict=True))
        return logits


class _Layers(Graph):
    def linear(self, layer: Any, x: str) -> str:
        return str(layer.rounded.apply(self, x))

    def projections(self, x: str, *layers: Any) -> list[str]:
        """Layers that read the same input were rounded for the same input, so they make one product."""
        parts: list[Rounded] = [layer.rounded for layer in layers]
        names = ("integers", "scales", "offset")
        joined: dict[str, Any] = {n: np.concatenate([getattr(part, n) for part in parts], -1) for n in names}
        return self.op_with_outputs(len(parts), "Split", replace(parts[0], **joined).apply(self, x), axis=-1)

    def norm(self, norm: Any, x: str) -> str:
        return self.op("LayerNormalization", x, *self._weights(norm), epsilon=norm.eps)

    def add_norm(self, norm: Any, x: str, y: str) -> str:
        return self.norm(norm, self.op("Add", x, y))

    def read(self, x: str, query: Any, output: Any, heads: int, bias: str) -> str:
        """Attention over keys and values that become the graph's next two inputs."""
        inputs = (self.linear(query, x), self.input(), self.input(), "", "", bias)
        return self.linear(output, self.op("MultiHeadAttention", *inputs, num_heads=heads))

    def fuse(self, fusion: Any, x: str, bias: str, hinted: str) -> str:
        """The planner's `RetrievalFusion`."""
        op, attention = self.op, fusion.attention
        retrieved = self.read(x, attention.q_proj, attention.out_proj, attention.num_heads, bias)
        weight, offset = self.constant(fusion.gate.weight.numpy().T), self.constant(fusion.gate.bias.numpy())
        logit = op("Add", op("MatMul", op("Concat", x, retrieved, axis=-1), weight), offset)
        gamma = op("Mul", op("Sigmoid", logit), hinted)
        return op("Add", x, op("Mul", gamma, op("Sub", self.norm(fusion.norm, retrieved), x)))

    def _weights(self, norm: Any) -> tuple[str, str]:
        return self.constant(norm.weight.numpy()), self.constant(norm.bias.numpy())
