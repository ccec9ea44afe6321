"""Linear layers in 8 bits."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from stepgraph.models.decoding.onnx_graph import Graph, Program
from stepgraph.models.memory import discard

Array = NDArray[np.float32]

_BLOCK = 65_536  # weights rounded at a time, so that they stay in the cache
_TYPICAL_ROWS = 64
_COMPILING = Lock()


@dataclass(frozen=True)
class Rounded:
    """`x @ weight.T + bias`, as `((x - centre) / stretch) @ integers * scales + offset`."""

    integers: NDArray[np.int8]
    scales: Array
    offset: Array
    centre: Array
    stretch: Array

    @classmethod
    def of(cls, weight: Array, bias: Array | None = None, typical: Array | None = None) -> Rounded:
        """Transformers have a few channels far larger than the rest. Given `typical` rows, inputs are
        centred and those channels shrunk, and the weights make up for both (SmoothQuant, Xiao et al. 2023).
        """
        centre, stretch = np.zeros(weight.shape[1], np.float32), np.ones(weight.shape[1], np.float32)
        if typical is not None:
            typical = typical[:: max(1, len(typical) // _TYPICAL_ROWS)]
            centre = np.sort(typical, axis=0)[len(typical) // 2].copy()
            spread = np.abs(typical - centre).mean(0) + 1e-6
            stretch = np.sqrt(np.maximum(spread / spread.mean(), 1))
        integers, scales = np.empty(weight.shape, np.int8), np.empty(len(weight), np.float32)
        offset = np.zeros_like(scales) if bias is None else bias.copy()
        count = max(1, _BLOCK // weight.shape[1])
        for start in range(0, len(weight), count):
            rows = slice(start, start + count)
            offset[rows] += np.einsum("ij,j->i", weight[rows], centre)
            integers[rows], scales[rows] = _round(weight[rows] * stretch)
        return cls(np.asarray(cv2.transpose(integers), np.int8), scales, offset, centre, stretch)

    def apply(self, graph: Graph, x: str) -> str:
        """Each row of `x` is rounded on its own scale, so no row of a batch disturbs another."""
        op, constant = graph.op, graph.constant
        even = op("Mul", op("Sub", x, constant(self.centre)), constant(1 / self.stretch))
        reach = op("ReduceMax", op("Abs", even), axes=[-1])  # where it is 0, it also cancels the 0 / 0
        step, zero = constant(np.float32(1 / 127)), constant(np.uint8(128))
        rounded = op("QuantizeLinear", op("Div", even, reach), step, zero)
        sums = op(
            "MatMulIntegerToFloat", rounded, graph.matrix(self.integers), step, constant(self.scales), zero
        )
        return op("Add", op("Mul", sums, reach), constant(self.offset))

    def outputs(self, kept: list[int]) -> Rounded:
        """The layer with only the outputs of these numbers."""
        return replace(
            self, integers=self.integers.take(kept, 1), scales=self.scales[kept], offset=self.offset[kept]
        )

    def compile(self) -> Program:
        """The layer alone, as a program from [..., inputs] to [..., outputs]."""
        graph = Graph()
        return graph.compile([self.apply(graph, graph.input())])


def _round(rows: Array) -> tuple[Array, Array]:
    """Whole numbers up to 127, and each row's scale.

    A CPU without VNNI adds neighbouring products in 16 bits. Bounding the sum of each pair of weights
    keeps that from overflowing, for less than half a bit.
    """
    pairs = rows[:, :-1] + rows[:, 1:]
    reach = np.maximum(np.abs(rows).max(1), np.abs(pairs, out=pairs).max(1, initial=1e-12))
    rows *= 127 / reach[:, None]
    return np.rint(rows, out=rows), reach / 127


class Int8Linear(nn.Linear):
    """A linear layer that rounds its weights when it first sees input, and then lets the originals go."""

    source: Callable[[], Rounded] | None = None  # of the rounded weights, until a program has them
    tied = True  # whether another layer may hold the same weights
    calibrated = False
    _program: Program | None = None

    @property
    def rounded(self) -> Rounded:
        if self.source is None:
            raise RuntimeError("this int8 layer has been handed to the engine, and runs only through it")
        return self.source()

    def pack(self, typical: Tensor | None = None) -> None:
        """Round the weights, for inputs like `typical`. A second call does nothing."""
        if "weight" not in self._parameters:
            return
        bias = None if self.bias is None else self.bias.detach().numpy()
        rows = None if typical is None else typical.flatten(0, -2).numpy()
        rounded = Rounded.of(self.weight.detach().numpy(), bias, rows)
        if not self.tied:
            discard(self.weight)
        del self.weight
        self.source = lambda: rounded

    def forward(self, states: Tensor) -> Tensor:
        if not states.numel():
            return states.new_empty(*states.shape[:-1], self.out_features)
        if "weight" in self._parameters:
            exact = super().forward(states)
            self.pack(states)
            return exact
        with _COMPILING:
            program = self._program or self.rounded.compile()
            if self.calibrated:
                self._program, self.source = program, None
        return program(states)[0]


def release(layers: Iterable[Any]) -> None:
    """Drop the integers once a larger graph has them. The layers can no longer run alone."""
    for layer in layers:
        layer.source = None


def is_int8(module: nn.Module) -> bool:
    """Whether any layer of the module runs in int8."""
    return any(isinstance(layer, Int8Linear) for layer in module.modules())
