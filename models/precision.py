"""The number format that a model runs in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import chain
from typing import Any

import torch
from torch import nn

from stepgraph.models.decoding.int8 import Int8Linear
from stepgraph.models.decoding.onnx_graph import sole_pool
from stepgraph.models.memory import trim
from stepgraph.task.errors import ModelError

PRECISIONS = ("auto", "fp32", "fp16", "int8")
_SMALLEST = 256  # a narrower layer gains no time, and is usually a head or a gate
_WORD_TABLE = 10_000  # rows from which an embedding table is worth keeping in half precision


def pick_precision(name: str, device: torch.device) -> str:
    """`auto` is fp16 on CUDA and int8 on a CPU."""
    name = name.strip().lower()
    if name not in PRECISIONS:
        raise ModelError(f"precision {name!r} is not one of {', '.join(PRECISIONS)}")
    if name == "int8" and device.type != "cpu":
        raise ModelError(f"precision int8 is for the CPU; on {device} use fp16 or fp32")
    return name if name != "auto" else "int8" if device.type == "cpu" else "fp16"


def set_precision(
    module: nn.Module, precision: str, device: torch.device, calibrate: Callable[[], object] | None = None
) -> str:
    """Make a model ready for inference on `device`, in place, and return the precision it got.

    `calibrate` runs the model once on typical input. int8 is more exact for it.
    """
    precision = pick_precision(precision, device)
    module.eval().requires_grad_(False)
    try:
        module.to(device, torch.float16 if precision == "fp16" else torch.float32)
    except torch.cuda.OutOfMemoryError as error:
        raise ModelError(
            f"{device} has too little free memory for the model; free some, or use device cpu"
        ) from error
    if precision == "int8":
        _quantise(module, calibrate)
    return precision


def _quantise(module: nn.Module, calibrate: Callable[[], object] | None) -> None:
    holders = Counter(
        parameter.data_ptr() for _, parameter in module.named_parameters(remove_duplicate=False)
    )
    layers: list[Any] = [
        layer
        for layer in module.modules()
        if type(layer) is nn.Linear and min(layer.weight.shape) >= _SMALLEST
    ]
    for layer in layers:
        layer.__class__ = Int8Linear  # in place, so that whatever holds the layer gets the fast one
        layer.tied = holders[layer.weight.data_ptr()] > 1
    with torch.no_grad(), sole_pool(True):
        if calibrate is not None:
            calibrate()
        for layer in layers:
            layer.pack()
            layer.calibrated = True
    trim()
    # One tensor left in a mapped weights file would keep the file's other pages resident.
    for table in module.modules():
        if isinstance(table, nn.Embedding) and _worth_halving(table):
            table.weight.data = table.weight.data.half()
            table.register_forward_hook(lambda _, __, rows: rows.float())
    for tensor in chain(module.parameters(), module.buffers()):
        if tensor.dtype != torch.float16:
            tensor.data = tensor.data.clone()


def _worth_halving(table: nn.Embedding) -> bool:
    """A narrow table may be tied to an output projection that stays in single precision."""
    return table.num_embeddings >= _WORD_TABLE and table.embedding_dim >= _SMALLEST
