"""Small ONNX graphs, built in memory and run on the CPU. Only compiling one imports ONNX: CUDA needs none."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray

from stepgraph.models.memory import trim

_CONTRIB = "com.microsoft"
_CONTRIB_OPS = {"Gelu", "QuickGelu", "MatMulIntegerToFloat", "MultiHeadAttention"}


@cache
def _shared_pool() -> bool:
    """There are hundreds of sessions, so they share one thread pool, as large as torch's."""
    import onnxruntime

    if (threads := torch.get_num_threads()) > 1:
        onnxruntime.set_global_thread_pool_sizes(threads, 1)
    return threads > 1


@cache
def _shared_arena() -> None:
    """And one arena for all but their weights. In glibc's heap, a caption's tensors leave 0.3 GB of holes."""
    import onnxruntime as ort

    kind = ort.OrtMemoryInfo("Cpu", ort.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, ort.OrtMemType.DEFAULT)
    ort.create_and_register_allocator(kind, ort.OrtArenaCfg({}))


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


class Graph:
    """Values go by name. Inputs and outputs are single precision, of any shape."""

    def __init__(self) -> None:
        self.inputs: list[str] = []
        self._nodes: list[tuple[str, Sequence[str], list[str], dict[str, Any]]] = []
        self._constants: dict[str, NDArray[Any]] = {}
        self._matrices: dict[str, NDArray[np.int8]] = {}

    def input(self) -> str:
        """Add an input, and return its name."""
        self.inputs.append(f"input{len(self.inputs)}")
        return self.inputs[-1]

    def constant(self, value: ArrayLike) -> str:
        """Add a constant, and return its name."""
        name = f"constant{len(self._constants)}"
        self._constants[name] = np.asarray(value)
        return name

    def matrix(self, integers: NDArray[np.int8]) -> str:
        """A constant that the session copies straight from the array, not through the model's bytes."""
        name = f"matrix{len(self._matrices)}"
        self._matrices[name] = integers
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        """Add an ONNX operator on the named values, and return its output's name."""
        return self.op_with_outputs(1, kind, *inputs, **attributes)[0]

    def op_with_outputs(self, count: int, kind: str, *inputs: str, **attributes: Any) -> list[str]:
        """As `op`, for an operator with `count` outputs."""
        outputs = [f"value{len(self._nodes)}_{number}" for number in range(count)]
        self._nodes.append((kind, inputs, outputs, attributes))
        return outputs

    def compile(self, outputs: Sequence[str]) -> Program:
        """A program that computes the named values."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.use_per_session_threads = not _shared_pool()
        options.intra_op_num_threads = 0 if _shared_pool() else 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # each session would hoard its own
        _shared_arena()
        options.add_session_config_entry("session.use_env_allocators", "1")
        options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
        options.log_severity_level = 3
        if len(self._matrices) > 1:
            trim()  # a large graph is a peak of its own
        matrices = [onnxruntime.OrtValue.ortvalue_from_numpy(matrix) for matrix in self._matrices.values()]
        if matrices:
            options.add_external_initializers(list(self._matrices), matrices)
        session = onnxruntime.InferenceSession(
            self._serialized(outputs), options, ["CPUExecutionProvider"], enable_fallback=False
        )
        return Program(session, self.inputs, list(outputs))

    def _serialized(self, outputs: Sequence[str]) -> bytes:
        from onnx import TensorProto, helper, numpy_helper

        nodes = [
            helper.make_node(kind, reads, writes, domain=_CONTRIB if kind in _CONTRIB_OPS else None, **rest)
            for kind, reads, writes, rest in self._nodes
        ]
        constants = [numpy_helper.from_array(value, name) for name, value in self._constants.items()]
        for name, integers in self._matrices.items():
            tensor = TensorProto(name=name, data_type=TensorProto.INT8, dims=integers.shape)
            tensor.data_location = TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value="memory")
            constants.append(tensor)
        ends = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
            for names in (self.inputs, outputs)
        )
        graph = helper.make_graph(nodes, "stepgraph", next(ends), next(ends), constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())


class Program:
    """A compiled graph. Arguments come in the order that its inputs were made."""

    def __init__(self, session: Any, inputs: list[str], outputs: list[str]) -> None:
        self._session, self._inputs, self._outputs = session, inputs, outputs

    def __call__(self, *tensors: torch.Tensor) -> list[torch.Tensor]:
        feed = {name: tensor.numpy(force=True) for name, tensor in zip(self._inputs, tensors, strict=True)}
        return [torch.from_numpy(array) for array in self._session.run(self._outputs, feed)]
