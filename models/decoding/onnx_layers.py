"""A transformer's layers as ONNX nodes, from modules whose linear layers have been rounded."""

from dataclasses import replace
from typing import Any

import numpy as np

from stepgraph.models.decoding.int8 import Rounded
from stepgraph.models.decoding.onnx_graph import Graph


class LayerGraph(Graph):
    def linear(self, layer: Any, x: str) -> str:
        """A rounded linear layer, applied to `x`."""
        return str(layer.rounded.apply(self, x))

    def projections(self, x: str, *layers: Any) -> list[str]:
        """Layers that read the same input were rounded for the same input, so they make one product."""
        parts: list[Rounded] = [layer.rounded for layer in layers]
        names = ("integers", "scales", "offset")
        joined: dict[str, Any] = {n: np.concatenate([getattr(part, n) for part in parts], -1) for n in names}
        return self.op_with_outputs(len(parts), "Split", replace(parts[0], **joined).apply(self, x), axis=-1)

    def norm(self, norm: Any, x: str) -> str:
        """A `LayerNorm`, applied to `x`."""
        return self.op("LayerNormalization", x, *self._weights(norm), epsilon=norm.eps)

    def add_norm(self, norm: Any, x: str, y: str) -> str:
        """The normalised sum of `x` and `y`."""
        return self.norm(norm, self.op("Add", x, y))

    def feed(self, x: str, widen: Any, narrow: Any, norm: Any) -> str:
        """The feed-forward part of a block, with its residual and norm."""
        return self.add_norm(norm, x, self.linear(narrow, self.op("Gelu", self.linear(widen, x))))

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
