"""Building the network, and moving it to and from checkpoints."""

from __future__ import annotations

from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor
from transformers import AutoConfig, AutoModel
from transformers.utils import logging as transformers_logging

from stepgraph.models.checkpoint import read_checkpoint, write_checkpoint
from stepgraph.models.hub import model_folder
from stepgraph.models.precision import set_precision
from stepgraph.models.tokenizer import Tokenizer
from stepgraph.models.tracker.config import KIND, TrackerConfig, read_tracker_config
from stepgraph.models.tracker.context import ContextEncoder
from stepgraph.models.tracker.network import SceneGraphNetwork
from stepgraph.models.tracker.tokenizing import StepTokenizer
from stepgraph.task.errors import ModelError

_BASE = "context.base."
_ENCODERS = ("bert", "roberta")
_TYPICAL = (
    (
        "Put it on the top shelf, next to the red box.",
        ["Pick up the mug from the table."],
        ["mug", "red box"],
    ),
    ("The wax melts and runs into the dish.", ["A flame heats the candle."], ["wax", "flame", "smoke"]),
)


def build_network(config: TrackerConfig) -> SceneGraphNetwork:
    """The base model with fresh adapters and heads."""
    folder = model_folder(config.base)
    base_config = AutoConfig.from_pretrained(folder)
    if base_config.model_type not in _ENCODERS:
        raise ModelError(
            f"{config.base} is a {base_config.model_type} model; the tracker needs BERT or RoBERTa"
        )
    transformers_logging.set_verbosity_error()  # the unused masked-word head is no news
    if config.pretrained:
        base = AutoModel.from_pretrained(
            folder, add_pooling_layer=False, use_safetensors=True, dtype=torch.float32
        )
    else:
        base = AutoModel.from_config(base_config, add_pooling_layer=False)
    if rank := config.lora_rank:
        targets = ["query", "key", "value", "dense"]
        inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=targets), base)
    return SceneGraphNetwork(config, base, Tokenizer(folder)).eval()


def stored_tensors(network: SceneGraphNetwork) -> dict[str, Tensor]:
    """Everything that the base model does not supply."""
    whole = not network.config.lora_rank
    return {
        name: tensor
        for name, tensor in network.state_dict().items()
        if whole or "lora_" in name or not name.startswith(_BASE)
    }


def save_network(network: SceneGraphNetwork, folder: Path, card: str) -> None:
    """Write a checkpoint, with `card` as its README."""
    write_checkpoint(folder, KIND, network.config.model_dump(), stored_tensors(network), card)


def load_network(folder: Path) -> SceneGraphNetwork:
    """With its adapters still apart, so that it can be trained on."""
    _, tensors = read_checkpoint(folder, KIND)
    network = build_network(read_tracker_config(folder))
    if missing := sorted(stored_tensors(network).keys() - tensors.keys()):
        raise ModelError(f"{folder} lacks {len(missing)} of the tracker's weights, such as {missing[0]}")
    shapes = {name: tensor.shape for name, tensor in network.state_dict().items()}
    if wrong := [name for name, tensor in tensors.items() if shapes.get(name) != tensor.shape]:
        raise ModelError(
            f"the weights in {folder} do not fit {network.config.base}, starting with {wrong[0]}"
        )
    network.load_state_dict(tensors, strict=False)
    return network


def freeze(network: SceneGraphNetwork, device: torch.device, precision: str) -> SceneGraphNetwork:
    """Merge the adapters and set the precision, in place. The network cannot be trained afterwards."""
    freeze_context(network.context, network.tokenize, device, precision)
    return network.eval().requires_grad_(False).to(device, network.context.now.weight.dtype)


def freeze_context(
    context: ContextEncoder, tokenize: StepTokenizer, device: torch.device, precision: str
) -> None:
    """Merge the encoder's adapters and set its precision, in place."""
    merge_adapters(context)
    typical = [tokenize(*example, robot=not index) for index, example in enumerate(_TYPICAL)]
    set_precision(context, precision, device, calibrate=lambda: context(typical))


def merge_adapters(context: ContextEncoder) -> None:
    """Fold each low-rank adapter into its layer, in place."""
    for name, module in list(context.named_modules()):
        if isinstance(module, LoraLayer):
            module.merge()
            context.set_submodule(name, module.get_base_layer())
