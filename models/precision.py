"""The number format that a model runs in."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable
from itertools import chain

import torch
from torch import nn

from stepgraph.models.decoding.int8 import Int8Linear
from stepgraph.models.decoding.onnx_graph import sole_pool
from stepgraph.task.errors import ModelError

PRECISIONS = ("auto", "fp32", "fp16", "int8")
_SMALLEST = 256  # a narrower layer gains no time, and is usually a head or a gate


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
    for layer in module.modules():
        if type(layer) is nn.Linear and min(layer.in_features, layer.out_features) >= _SMALLEST:
            layer.__class__ = Int8Linear  # in place, so that whatever holds the layer gets the fast one
    with torch.no_grad(), sole_pool(True):
        if calibrate is not None:
            calibrate()
        for layer in module.modules():
            if isinstance(layer, Int8Linear):
                layer.pack()
    # One tensor left in a mapped weights file would keep all of the file resident.
    for tensor in chain(module.parameters(), module.buffers()):
        tensor.data = tensor.data.clone()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
