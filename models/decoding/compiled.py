"""The int8 decoder's step as one ONNX graph. Layer by layer, Python takes as long as the arithmetic."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from stepgraph.models.decoding.decoder import Cache, Decoder, Memory, attention_bias
from stepgraph.models.decoding.onnx_layers import LayerGraph

_HIDDEN = -1e4  # not -inf: a row with no hints still has to give numbers


def can_compile(activation: str, layers: Iterable[Any]) -> bool:
    """Whether all these linear layers are rounded, and a graph has this activation."""
    return activation == "gelu" and all(getattr(layer, "source", None) for layer in layers)


class CompiledDecoder:
    """Stands in for a `Decoder`, and follows it line by line. Its own keys and values grow with each step.

    Given a `vocabulary`, it numbers tokens by their place in that, and has logits for no others.
    """

    def __init__(self, decoder: Decoder, vocabulary: Sequence[int] = ()) -> None:
        self._words = torch.tensor(vocabulary) if vocabulary else None
        self._decoder, graph = decoder, LayerGraph()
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
            states = graph.feed(states, block.widen, block.narrow, block.norm)
        if transform := decoder.head.transform:
            states = graph.norm(transform.LayerNorm, graph.op("Gelu", graph.linear(transform.dense, states)))
        rounded = decoder.head.projection.rounded
        if decoder.head.bias is not None:
            rounded = replace(rounded, offset=rounded.offset + decoder.head.bias().flatten().numpy())
        if vocabulary:
            rounded = rounded.outputs(list(vocabulary))
        self._program = graph.compile([rounded.apply(graph, states), *written])

    def cache(self, memory: Memory, slots: int) -> Cache:
        """As `Decoder.cache`, but with no slots set aside and with every mask filled in."""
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
        tokens = tokens if self._words is None else self._words[tokens]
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
