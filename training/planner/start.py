"""The network that a run starts from."""

import json
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor

from stepgraph.models.checkpoint import find_checkpoint
from stepgraph.models.hub import check_weights
from stepgraph.models.planner.config import Architecture, PlannerConfig, read_planner_config
from stepgraph.models.planner.inputs import MARKERS
from stepgraph.models.planner.network import PlannerNetwork
from stepgraph.models.planner.storage import assign, load_network, merge, new_network, stored_weights
from stepgraph.task.errors import InputError

BASE = "base"
_ADAPTER_CONFIG = "adapter_config.json"


def starting_config(start: str) -> PlannerConfig:
    """`start` is `base`, a checkpoint, or the folder of a plain BART's PEFT adapter."""
    if start == BASE:
        return PlannerConfig()
    if _is_adapter(start):
        adapter = json.loads((Path(start) / _ADAPTER_CONFIG).read_bytes())
        if adapter["lora_alpha"] != adapter["r"]:
            raise InputError(f"the adapter in {start} must have lora_alpha equal to its rank")
        base = adapter["base_model_name_or_path"]
        return PlannerConfig(architecture=Architecture(base=base, rank=adapter["r"]))
    return read_planner_config(find_checkpoint("planner", start))


def starting_network(start: str, architecture: Architecture) -> PlannerNetwork:
    """`start` in the given architecture. Modules that it lacks begin nearly closed."""
    if start == BASE:
        return new_network(architecture)
    own = starting_config(start).architecture
    if architecture.base != own.base or architecture.rank not in (0, own.rank):
        raise InputError(
            f"{start} is built on {own.base} with rank {own.rank}: "
            "keep those, or tune every weight with rank 0, or start from `base`"
        )
    source = (
        _from_adapter(Path(start), own)
        if _is_adapter(start)
        else load_network(find_checkpoint("planner", start))[0]
    )
    if architecture == own:
        return source
    tensors = stored_weights(source) if architecture.rank else dict(merge(source).named_parameters())
    network = new_network(architecture)
    assign(network, {**_copied_attention(network, tensors), **tensors})
    return network


def _is_adapter(start: str) -> bool:
    return (Path(start) / _ADAPTER_CONFIG).is_file()


def _from_adapter(folder: Path, architecture: Architecture) -> PlannerNetwork:
    """`extras.safetensors`, if there is one, holds the done head and the first markers."""
    check_weights(folder)
    tensors = {
        name.replace("base_model.model.", "bart.", 1): tensor
        for file in sorted(folder.glob("*.safetensors"))
        for name, tensor in load_file(file).items()
    }
    if (markers := tensors.get("markers")) is not None:
        # A caption starts out read like a subgoal, which adds no step; a hint like a step.
        tensors["markers"] = torch.cat([markers, markers[[MARKERS.index("subgoal"), MARKERS.index("step")]]])
    network = new_network(architecture)
    assign(network, {**_copied_attention(network, tensors), **tensors})
    return network


def _copied_attention(network: PlannerNetwork, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """For each new attention block, the tuned weights of the block that it is a copy of."""
    top = f"bart.model.encoder.layers.{len(network.bart.model.encoder.layers) - 1}.self_attn."
    originals = {"selective.attention.": top, "hint_selective.attention.": top}
    for layer in range(len(network.fusions)):
        originals[f"fusions.{layer}.attention."] = f"bart.model.decoder.layers.{layer}.encoder_attn."
    return {
        copy + name.removeprefix(original): tensor
        for copy, original in originals.items()
        for name, tensor in tensors.items()
        if name.startswith(original)
    }
