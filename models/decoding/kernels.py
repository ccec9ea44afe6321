"""ONNX Runtime's CPU kernels, as functions of arrays."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[np.float32]

_CONTRIB = "com.microsoft"
_BLOCK = 256  # rows rounded at a time, so that they stay in the cache


@cache
def _options() -> Any:
    """There is a session a layer, so they share one thread pool, as large as torch's."""
    options = onnxruntime.SessionOptions()
    if (threads := torch.get_num_threads()) > 1:
        onnxruntime.set_global_thread_pool_sizes(threads, 1)
        options.use_per_session_threads = False
    else:
        options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 3
    return options


@contextmanager
def sole_pool(wanted: bool) -> Iterator[None]:
    """Keep torch on the calling thread. Two pools that both spin while idle take each other's cores."""
    threads = torch.get_num_threads()
    if not wanted or threads == 1:
        yield
        return
    _options()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _session(nodes: Sequence[Any], constants: dict[str, Any]) -> Any:
    """A graph from `x` to `y`."""
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in "xy")
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
    model = helper.make_model(
        helper.make_graph(nodes, "kernel", [x], [y]), opset_imports=versions, ir_version=8
    )
    model.graph.initializer.extend(numpy_helper.from_array(np.asarray(v), k) for k, v in constants.items())
    session = onnxruntime.InferenceSession(model.SerializeToString(), _options(), ["CPUExecutionProvider"])
    session.disable_fallback()
    session._model_bytes = None  # a second copy of the weights, kept only for that fallback
    return session


def round_weights(weight: Array, stretch: Array) -> tuple[NDArray[np.int8], Array]:
    """`weight * stretch` as [inputs, outputs] integers, and a scale for each output.

    A CPU without VNNI adds neighbouring products in 16 bits. Bounding the sum of each pair of weights
    keeps that from overflowing, for less than half a bit.
    """
    rows, factors = torch.from_numpy(weight), torch.from_numpy(stretch)
    integers, scales = torch.empty(rows.shape[::-1], dtype=torch.int8), torch.empty(len(rows))
    for start in range(0, len(rows), _BLOCK):
        block = rows[start : start + _BLOCK] * factors
        pairs = block[:, :-1] + block[:, 1:]
        reach = torch.stack([block.amax(1), -block.amin(1), pairs.amax(1), -pairs.amin(1)]).amax(0)
        scale = scales[start : start + _BLOCK] = reach.clamp(min=1e-12) / 127
        integers[:, start : start + _BLOCK] = block.div_(scale[:, None]).round_().to(torch.int8).T
    return integers.numpy(), scales.numpy()


class Int8Product:
    """`x @ weight.T + bias` in 8 bits. Each row of `x` has its own scale, so no row disturbs another.

    Transformers have a few channels far larger than the rest. Given `typical` rows, inputs are centred and
    those channels shrunk, and the weights make up for both (as in SmoothQuant, Xiao et al. 2023).
    """

    def __init__(self, weight: Array, bias: Array | None = None, typical: Array | None = None) -> None:
        centre, stretch = np.zeros(weight.shape[1], np.float32), np.ones(weight.shape[1], np.float32)
        offset = np.zeros(len(weight), np.float32) if bias is None else bias
        if typical is not None:
            centre = np.median(typical, axis=0)
            spread = np.abs(typical - centre).mean(0) + 1e-6
            stretch = np.sqrt(np.maximum(spread / spread.mean(), 1))
            offset = offset + (torch.from_numpy(weight) @ torch.from_numpy(centre)).numpy()
        integers, scales = round_weights(weight, stretch)
        node = helper.make_node
        nodes = [
            node("Sub", ["x", "centre"], ["centred"]),
            node("Mul", ["centred", "shrink"], ["even"]),
            node("Abs", ["even"], ["size"]),
            node("ReduceMax", ["size"], ["largest"], axes=[-1]),
            node("Add", ["largest", "tiny"], ["reach"]),
            node("Div", ["even", "reach"], ["unit"]),
            node("QuantizeLinear", ["unit", "step", "zero"], ["bytes"]),
            node(
                "MatMulIntegerToFloat",
                ["bytes", "weight", "step", "scales", "zero"],
                ["sums"],
                domain=_CONTRIB,
            ),
            node("Mul", ["sums", "reach"], ["product"]),
            node("Add", ["product", "offset"], ["y"]),
        ]
        constants = {"weight": integers, "scales": scales, "offset": offset, "centre": centre}
        fixed = {"tiny": np.float32(1e-12), "step": np.float32(1 / 127), "zero": np.uint8(128)}
        self._session = _session(nodes, {**constants, **fixed, "shrink": 1 / stretch})

    def __call__(self, x: Array) -> Array:
        y: Array = self._session.run(["y"], {"x": x})[0]
        return y


@cache
def _attention(heads: int) -> Any:
    split = helper.make_node("Split", ["x"], ["q", "k", "v"], axis=-1)
    attend = helper.make_node("MultiHeadAttention", ["q", "k", "v"], ["y"], domain=_CONTRIB, num_heads=heads)
    return _session([split, attend], {})


def self_attention(packed: Array, heads: int) -> Array:
    """Fused attention over [batch, length, 3 * width] queries, keys and values, on the shared pool."""
    mixed: Array = _attention(heads).run(["y"], {"x": packed})[0]
    return mixed
