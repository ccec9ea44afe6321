"""The state that lets a killed run carry on exactly. It is safetensors: accelerate's own is a pickle."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor
from torch.optim import Optimizer

from stepgraph.models.model_files import check_weights
from stepgraph.task.errors import InputError
from stepgraph.task.files.outputs import replacing


def save_state(
    path: Path, parameters: Mapping[str, Tensor], optimizer: Optimizer, notes: dict[str, str]
) -> None:
    """Store the parameters, their optimizer's state and the notes in the file at `path`."""
    tensors = {}
    for name, parameter in parameters.items():
        for part, tensor in {"value": parameter, **optimizer.state.get(parameter, {})}.items():
            tensors[f"{name}/{part}"] = tensor.detach().cpu().contiguous()
    with replacing(path) as partial:
        save_file(tensors, partial, metadata=notes)


def load_state(
    path: Path, parameters: Mapping[str, Tensor], optimizer: Optimizer, run: str
) -> dict[str, str]:
    """Put back the parameters and the optimizer, and return the notes. `run` must be the one in the notes."""
    check_weights(path.parent)
    with safe_open(path, framework="pt") as file, torch.no_grad():
        notes: dict[str, str] = file.metadata()
        if notes["run"] != run:
            raise InputError(
                f"{path.parents[1]} holds a run with other data or settings; delete it or change --out"
            )
        for key in file.keys():  # noqa: SIM118 (not a mapping)
            name, part = key.split("/")
            parameter = parameters[name]
            tensor = file.get_tensor(key).to(parameter.device, copy=True)
            if part == "value":
                parameter.copy_(tensor)
            else:
                optimizer.state[parameter][part] = tensor
    return notes
