"""The network that a run starts from."""

from stepgraph.models.checkpoint import find_checkpoint
from stepgraph.models.tracker.config import KIND
from stepgraph.models.tracker.network import SceneGraphNetwork
from stepgraph.models.tracker.storage import build_network, load_network, merge_adapters
from stepgraph.task.errors import InputError
from stepgraph.training.tracker.recipe import Recipe

_SHAPING = ("base", "pretrained", "lora_rank", "graph_size", "entity_size")


def starting_network(recipe: Recipe) -> SceneGraphNetwork:
    """The checkpoint that the recipe names, with the recipe's settings, or else a fresh network."""
    if recipe.start.lower() == "base":
        return build_network(recipe.model)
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
