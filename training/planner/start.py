"""The network that a run starts from."""

from collections.abc import Mapping

import torch
from torch import Tensor

from stepgraph.models.checkpoint import find_checkpoint
from stepgraph.models.planner.config import Architecture, PlannerConfig, read_planner_config
from stepgraph.models.planner.inputs import MARKERS
from stepgraph.models.planner.network import PlannerNetwork
from stepgraph.models.planner.storage import assign, load_network, merge, new_network, stored_weights
from stepgraph.task.errors import InputError

BASE = "base"


def starting_config(start: str) -> PlannerConfig:
    """The settings of `start`, which is `base` or a checkpoint's name or folder."""
    if start == BASE:
        return PlannerConfig()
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
    source = load_network(find_checkpoint("planner", start))[0]
    if architecture == own:
        return source
    tensors = stored_weights(source) if architecture.rank else dict(merge(source).named_parameters())
    network = new_network(architecture)
    # A marker that the start lacks begins as that of a caption, which also tells what is there.
    known = tensors["markers"]
    markers = torch.cat([known, known[[MARKERS.index("caption")]]])[: len(network.markers)]
    assign(network, {**_copied_attention(network, tensors), **tensors, "markers": markers})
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
