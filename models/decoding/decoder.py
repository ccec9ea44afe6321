"""The post-norm decoder that BART and BLIP both have, over a preallocated cache."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

Layer = Callable[[Tensor], Tensor]
Pair = tuple[Tensor, Tensor]  # keys and values, [batch, heads, length, width / heads]


@cache
def activation(name: str) -> Layer:
    """By a name that transformers knows."""
    if name == "gelu":
        return functional.gelu

    from transformers.activations import get_activation

    function: Layer = get_activation(name)
    return function


class Memory(NamedTuple):
    """What the decoder reads. States are [batch, length, width]; masks are True at real tokens."""

    states: Tensor
    mask: Tensor | None = None
    hints: Tensor | None = None
    hint_mask: Tensor | None = None


@dataclass(frozen=True)
class Attention:
    query: Layer
    key: Layer
    value: Layer
    output: Layer
    norm: Layer
    heads: int

    def remember(self, states: Tensor) -> Pair:
        """The keys and values of [batch, length, width] states."""
        return self._split(self.key(states)), self._split(self.value(states))

    def __call__(self, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
        mixed = functional.scaled_dot_product_attention(self._split(self.query(states)), keys, values, bias)
        return self.norm(states + self.output(mixed.transpose(1, 2).flatten(2)))

    def _split(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self.heads, -1).transpose(1, 2)


@dataclass(frozen=True)
class Block:
    """`fusion` is the planner's `RetrievalFusion`, or None."""

    own: Attention
    cross: Attention
    widen: Layer
    narrow: Layer
    norm: Layer
    fusion: Any = None


@dataclass(frozen=True)
class Head:
    """From states to logits. BLIP has a `transform` before the projection, and BART a `bias` after it."""

    projection: Any
    transform: Any = None
    bias: Callable[[], Tensor] | None = None  # looked up late: moving a model replaces its buffers

    def __call__(self, states: Tensor, activate: Layer) -> Tensor:
        if self.transform:
            states = self.transform.LayerNorm(activate(self.transform.dense(states)))
        logits: Tensor = self.projection(states)
        return logits if self.bias is None else logits.add_(self.bias())


@dataclass
class Cache:
    """Keys and values for each block. The beams of a row share all of them.

    `own` has a slot for every token that any beam writes. A beam is the set of slots that it may see,
    so that reordering beams copies nothing here.
    """

    own: list[Pair]
    cross: list[Pair]
    cross_bias: Tensor | None
    hints: list[Pair]
    hint_mask: Tensor | None

    def keep(self, rows: Tensor) -> None:
        """Go on with only these rows of the batch."""
        for pairs in (self.own, self.cross, self.hints):
            pairs[:] = [(keys[rows], values[rows]) for keys, values in pairs]
        self.cross_bias = None if self.cross_bias is None else self.cross_bias[rows]
        self.hint_mask = None if self.hint_mask is None else self.hint_mask[rows]


def _packed(pair: Pair) -> Pair:
    return pair[0].contiguous(), pair[1].contiguous()


def attention_bias(allowed: Tensor, dtype: torch.dtype) -> Tensor:
    """From [batch, queries or 1, length] booleans to what attention adds to its scores."""
    return torch.zeros_like(allowed, dtype=dtype).masked_fill_(~allowed, -torch.inf)[:, None]


@dataclass(frozen=True)
class Decoder:
    """`embed` takes tokens and their positions."""

    embed: Callable[[Tensor, Tensor], Tensor]
    blocks: Sequence[Block]
    head: Head
    width: int
    activation: str

    @property
    def step_layers(self) -> list[Any]:
        """The linear layers that run for every token."""
        layers = [self.head.projection, *([self.head.transform.dense] if self.head.transform else [])]
        for block in self.blocks:
            own, cross = block.own, block.cross
            layers += [own.query, own.key, own.value, own.output, cross.query, cross.output]
            layers += [block.widen, block.narrow]
            if block.fusion is not None:
                layers += [block.fusion.attention.q_proj, block.fusion.attention.out_proj]
        return layers

    def cache(self, memory: Memory, slots: int) -> Cache:
        """All the work on the memory that does not depend on the tokens."""
        states, mask, hints, hint_mask = memory
        heads = self.blocks[0].own.heads
        shape = (len(states), heads, slots, self.width // heads)
        fusions = [block.fusion for block in self.blocks if block.fusion is not None and hints is not None]
        return Cache(
            own=[(states.new_zeros(shape), states.new_zeros(shape)) for _ in self.blocks],
            cross=[_packed(block.cross.remember(states)) for block in self.blocks],
            cross_bias=None if mask is None else attention_bias(mask[:, None], states.dtype),
            hints=[_packed(fusion.attention.remember(hints)) for fusion in fusions],
            hint_mask=hint_mask,
        )

    def __call__(
        self, cache: Cache, tokens: Tensor, positions: Tensor, slots: Tensor, seen: Tensor
    ) -> Tensor:
        """The logits after [batch, n] tokens, written to n `slots`. `seen` is [batch, n, slots in use]."""
        states, activate = self.embed(tokens, positions), activation(self.activation)
        bias, used = attention_bias(seen, states.dtype), seen.shape[-1]
        for number, block in enumerate(self.blocks):
            (keys, values), (key, value) = cache.own[number], block.own.remember(states)
            keys.index_copy_(2, slots, key)
            values.index_copy_(2, slots, value)
            states = block.own(states, keys[:, :, :used], values[:, :, :used], bias)
            states = block.cross(states, *cache.cross[number], cache.cross_bias)
            if cache.hints:
                states = block.fusion(states, cache.hints[number], cache.hint_mask)
            states = block.norm(states + block.narrow(activate(block.widen(states))))
        return self.head(states, activate)
