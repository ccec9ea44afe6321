"""The choice of device."""

import torch

from stepgraph.task.errors import ModelError


def pick_device(name: str | torch.device = "auto") -> torch.device:
    """`auto` is CUDA where there is one. A GPU asked for by name is never swapped for the CPU."""
    name = str(name).lower()
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    kind, _, index = name.partition(":")
    if name != "cpu" and (kind != "cuda" or (index and not index.isdecimal())):
        raise ModelError(f"device {name!r} is not one of auto, cpu, cuda and cuda:N")
    if kind == "cuda" and not torch.cuda.is_available():
        raise ModelError(
            f"device {name!r} was asked for, but torch {torch.__version__} finds no CUDA device; "
            "use device cpu, or run `stepgraph doctor`"
        )
    if index and int(index) >= torch.cuda.device_count():
        raise ModelError(f"device {name!r} does not exist: there are {torch.cuda.device_count()} GPUs")
    return torch.device(name)
