"""The network that a run starts from."""

from pathlib import Path

from safetensors.torch import load_file

from stepgraph.models.checkpoint import find_checkpoint
from stepgraph.models.hub import check_weights
from stepgraph.models.tracker.network import SceneGraphNetwork
from stepgraph.models.tracker.storage import (
    BASE,
    KIND,
    build_network,
    load_network,
    load_tensors,
    merge_adapters,
)
from stepgraph.task.errors import InputError
from stepgraph.training.tracker.recipe import Recipe

_ADAPTER, _EXTRAS = "adapter_model.safetensors", "extras.safetensors"
_SHAPING = ("base", "pretrained", "lora_rank", "graph_size", "entity_size")


def starting_network(recipe: Recipe) -> SceneGraphNetwork:
    if recipe.start.lower() == "base":
        return build_network(recipe.model)
    folder = Path(recipe.start).expanduser()
    if (folder / _ADAPTER).is_file() and (folder / _EXTRAS).is_file():
        return _from_adapter(build_network(recipe.model), folder)
    network = load_network(find_checkpoint(KIND, recipe.start))
    named = {name: getattr(recipe.model, name) for name in recipe.model.model_dump(exclude_defaults=True)}
    if named.get("lora_rank") == 0 and network.config.lora_rank:
        merge_adapters(network.context)
        network.requires_grad_(True)
        network.config = network.config.model_copy(update={"lora_rank": 0})
    for name in _SHAPING:
        if name in named and named[name] != getattr(network.config, name):
            raise InputError(
                f"the recipe's model.{name} differs from that of {recipe.start}; use --start base"
            )
    network.config = network.config.model_copy(update=named)
    return network


def _from_adapter(network: SceneGraphNetwork, folder: Path) -> SceneGraphNetwork:
    """A PEFT adapter with the predictor's heads beside it, and no graph."""
    check_weights(folder)
    tensors = {
        name.replace("base_model.model.", BASE).replace(".weight", ".default.weight"): tensor
        for name, tensor in load_file(folder / _ADAPTER).items()
    }
    for name, tensor in load_file(folder / _EXTRAS).items():
        owner = "context" if name.startswith("now.") else "predictor"
        tensors[f"{owner}.{name.replace('mix.0', 'mix')}"] = tensor
    load_tensors(network, tensors, folder)
    return network
