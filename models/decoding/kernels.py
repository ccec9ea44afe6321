"""ONNX Runtime's CPU kernels, as functions of arrays."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import cv2
import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[np.float32]
Integers = NDArray[np.int8]

_CONTRIB = "com.microsoft"
_BLOCK = 65_536  # weights rounded at a time, so that they stay in the cache


@cache
def _shared_pool() -> bool:
    """There is a session a layer, so they share one thread pool, as large as torch's."""
    if (threads := torch.get_num_threads()) > 1:
        onnxruntime.set_global_thread_pool_sizes(threads, 1)
    return threads > 1


@contextmanager
def sole_pool(wanted: bool) -> Iterator[None]:
    """Keep torch on the calling thread. Two pools that both spin while idle take each other's cores."""
    threads = torch.get_num_threads()
    if not wanted or threads == 1:
        yield
        return
    _shared_pool()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _session(nodes: Sequence[Any], constants: dict[str, Any], weight: Integers | None = None) -> Any:
    """A graph from `x` to `y`."""
    options = onnxruntime.SessionOptions()
    options.use_per_session_threads = not _shared_pool()
    options.intra_op_num_threads = 0 if _shared_pool() else 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 3
    tensors = [numpy_helper.from_array(np.asarray(value), name) for name, value in constants.items()]
    if weight is not None:
        # The session copies it from here, which is three copies fewer than through the model's bytes.
        options.add_external_initializers(["weight"], [onnxruntime.OrtValue.ortvalue_from_numpy(weight)])
        outside = TensorProto(name="weight", data_type=TensorProto.INT8, dims=weight.shape)
        outside.data_location = TensorProto.EXTERNAL
        outside.external_data.add(key="location", value="memory")
        tensors.append(outside)
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in "xy")
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
    graph = helper.make_graph(nodes, "kernel", [x], [y], tensors)
    model = helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=False)


def round_weights(weight: Array, stretch: Array) -> tuple[Integers, Array]:
    """`weight * stretch` as [inputs, outputs] integers, and a scale for each output.

    A CPU without VNNI adds neighbouring products in 16 bits. Bounding the sum of each pair of weights
    keeps that from overflowing, for less than half a bit.
    """
    integers, scales = np.empty(weight.shape, np.int8), np.empty(len(weight), np.float32)
    count = max(1, _BLOCK // weight.shape[1])
    for start in range(0, len(weight), count):
        block = weight[start : start + count] * stretch
        pairs = block[:, :-1] + block[:, 1:]
        reach = np.maximum(np.abs(block).max(1), np.abs(pairs, out=pairs).max(1, initial=1e-12))
        scales[start : start + count] = reach / 127
        block *= 127 / reach[:, None]
        integers[start : start + count] = np.rint(block, out=block)
    return np.asarray(cv2.transpose(integers), np.int8), scales  # several times faster than NumPy's


class Int8Product:
    """`x @ weight.T + bias` in 8 bits. Each row of `x` has its own scale, so no row disturbs another.

    Transformers have a few channels far larger than the rest. Given `typical` rows, inputs are centred and
    those channels shrunk, and the weights make up for both (as in SmoothQuant, Xiao et al. 2023).
    """

    def __init__(self, weight: Array, bias: Array | None = None, typical: Array | None = None) -> None:
        centre, stretch = np.zeros(weight.shape[1], np.float32), np.ones(weight.shape[1], np.float32)
        offset = np.zeros(len(weight), np.float32) if bias is None else bias
        if typical is not None:
            typical = typical[:: max(1, len(typical) // 64)]
            centre = np.sort(typical, axis=0)[len(typical) // 2]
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
        constants = {"scales": scales, "offset": offset, "centre": centre, "shrink": 1 / stretch}
        fixed = {"tiny": np.float32(1e-12), "step": np.float32(1 / 127), "zero": np.uint8(128)}
        self._session = _session(nodes, {**constants, **fixed}, integers)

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
