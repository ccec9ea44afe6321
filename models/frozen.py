"""int8 networks in the cache, so that a second start needs neither transformers nor the base's own weights.

The engine runs transformers' layers without calling them. So a base model comes back as a skeleton:
torch's own layers, under the same names and with the same settings, in modules that only hold them.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from stepgraph.models.cache import Contents, Entry, cached
from stepgraph.models.decoding.int8 import Int8Linear, Rounded
from stepgraph.models.memory import trim

Network = TypeVar("Network", bound=nn.Module)

_HERE = Path(__file__).parent
_CODE = (_HERE / "frozen.py", _HERE / "precision.py", _HERE / "tokenizer.py", _HERE / "decoding" / "int8.py")
_KINDS = (nn.Linear, nn.Embedding, nn.LayerNorm, nn.Conv2d, nn.ModuleList, nn.Module)
_ROUNDED = [field.name for field in fields(Rounded)]


class _Table(nn.Embedding):
    embed_scale = 1.0  # BART's

    def forward(self, ids: Tensor) -> Tensor:
        return (super().forward(ids) * self.embed_scale).float()


def cached_network(
    sources: Sequence[Path], build: Callable[[], Network], base: str, around: Callable[[Any], Network]
) -> Network:
    """The int8 network that `build` makes of `sources`, which are as `cached` takes them.

    `base` is the name of the transformers model in it, and `around` makes an untrained network around one.
    """
    built: list[Network] = []

    def make() -> Contents:
        built.append(build())
        return _contents(built[0], base)

    if (entry := cached([*sources, *_CODE], make)) is None:
        return built[0]
    if built:
        built.clear()
        gc.collect()
        trim()
    network = around(_skeleton(entry.settings["base"]))
    _fill(network, entry)
    return network.eval()


def _contents(network: nn.Module, base: str) -> Contents:
    arrays, tensors, rounded = {}, {}, []
    first_names: dict[int, str] = {}  # tied tensors are stored once
    for name, tensor in (
        *network.named_parameters(remove_duplicate=False),
        *network.named_buffers(remove_duplicate=False),
    ):
        tensors[name] = first_names.setdefault(id(tensor), name)
        arrays[tensors[name]] = np.ascontiguousarray(tensor.numpy(force=True))
    for name, layer in network.named_modules(remove_duplicate=False):
        if isinstance(layer, Int8Linear):
            rounded.append(name)
            arrays.update({f"{name}.{part}": getattr(layer.rounded, part) for part in _ROUNDED})
    settings = {"base": _outline(network.get_submodule(base)), "tensors": tensors, "rounded": rounded}
    return Contents(settings, arrays)


def _outline(module: nn.Module) -> dict[str, Any]:
    return {
        "kind": next(number for number, kind in enumerate(_KINDS) if isinstance(module, kind)),
        "settings": _plain(module),
        "config": _plain(module.config) if "config" in vars(module) else None,
        "parameters": list(module._parameters),
        "parts": {name: _outline(part) for name, part in module._modules.items() if part is not None},
    }


def _plain(holder: object) -> dict[str, Any]:
    def is_plain(value: object) -> bool:
        several = isinstance(value, tuple | list)
        return all(map(is_plain, value)) if several else isinstance(value, int | float | str | None)  # type: ignore[call-overload]

    return {name: value for name, value in vars(holder).items() if name[0] != "_" and is_plain(value)}


def _skeleton(outline: dict[str, Any]) -> nn.Module:
    kind: Any = _KINDS[outline["kind"]]
    module: nn.Module = object.__new__(_Table if kind is nn.Embedding else kind)
    nn.Module.__init__(module)
    vars(module).update(outline["settings"])
    if outline["config"]:
        vars(module)["config"] = SimpleNamespace(**outline["config"])
    for name in outline["parameters"]:
        module.register_parameter(name, None)
    for name, part in outline["parts"].items():
        module.add_module(name, _skeleton(part))
    return module


def _fill(network: nn.Module, entry: Entry) -> None:
    for name, stored in entry.settings["tensors"].items():
        holder, _, own = name.rpartition(".")
        tensor = nn.Parameter(torch.from_numpy(entry.array(stored)), requires_grad=False)
        setattr(network.get_submodule(holder), own, tensor)
    for name in entry.settings["rounded"]:
        layer: Any = network.get_submodule(name)
        layer.__class__ = Int8Linear
        layer._parameters.pop("weight", None)
        layer.source, layer.calibrated = partial(_rounded, entry, name), True


def _rounded(entry: Entry, name: str) -> Rounded:
    """ONNX Runtime makes its own copy of the integers, so ours must not stay."""
    return Rounded(**{part: entry.array(f"{name}.{part}", passing=part == "integers") for part in _ROUNDED})
