"""Networks from checkpoints, and what a checkpoint stores of a network."""

from collections.abc import Mapping
from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor
from transformers import AutoConfig, BartForConditionalGeneration

from stepgraph.models.checkpoint import read_checkpoint
from stepgraph.models.hub import model_folder
from stepgraph.models.planner.config import Architecture, PlannerConfig, read_planner_config
from stepgraph.models.planner.network import PlannerNetwork
from stepgraph.task.errors import ModelError

_ADAPTED = ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"]


def new_network(architecture: Architecture) -> PlannerNetwork:
    """The base model with new modules. Exactly what a checkpoint stores requires gradients."""
    folder = model_folder(architecture.base)
    if (kind := AutoConfig.from_pretrained(folder).model_type) != "bart":
        raise ModelError(f"the planner's base must be a BART model, and {architecture.base} is {kind}")
    network = PlannerNetwork(BartForConditionalGeneration.from_pretrained(folder), architecture)
    if rank := architecture.rank:
        inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=_ADAPTED), network)
        for name, parameter in network.named_parameters():
            from_base = name.startswith("bart.") or ".attention." in name
            parameter.requires_grad_("lora_" in name or not from_base)
        for module in network.modules():
            if isinstance(module, LoraLayer):
                module.cast_input_dtype_enabled = False  # under autocast it is a copy there and back
    return network


def stored_weights(network: PlannerNetwork) -> dict[str, Tensor]:
    """By names that do not depend on what peft calls its adapter."""
    return {
        name.replace(".default.", "."): parameter
        for name, parameter in network.named_parameters()
        if parameter.requires_grad
    }


def load_network(folder: Path) -> tuple[PlannerNetwork, PlannerConfig]:
    """The network of a checkpoint, its low-rank delta not yet merged."""
    config = read_planner_config(folder)
    _, tensors = read_checkpoint(folder, "planner")
    network = new_network(config.architecture)
    if wrong := _shapes(stored_weights(network)) ^ _shapes(tensors):
        raise ModelError(f"the weights in {folder} do not fit its config, starting with {min(wrong)[0]}")
    assign(network, tensors)
    return network, config


@torch.no_grad()
def assign(network: PlannerNetwork, tensors: Mapping[str, Tensor]) -> None:
    """Set those of the network's stored weights that `tensors` has."""
    for name, parameter in stored_weights(network).items():
        if name in tensors:
            parameter.copy_(tensors[name])


def merge(network: PlannerNetwork) -> PlannerNetwork:
    """Fold the low-rank delta into plain linear layers, in place."""
    for name, module in list(network.named_modules()):
        if isinstance(module, LoraLayer):
            module.merge()
            network.set_submodule(name, module.get_base_layer())
    return network


def _shapes(tensors: Mapping[str, Tensor]) -> set[tuple[str, torch.Size]]:
    return {(name, tensor.shape) for name, tensor in tensors.items()}
