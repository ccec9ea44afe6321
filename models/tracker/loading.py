"""A checkpoint's network, ready for inference."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch

from stepgraph.models.frozen import cached_network
from stepgraph.models.hub import model_folder
from stepgraph.models.precision import pick_precision
from stepgraph.models.tokenizer import Tokenizer
from stepgraph.models.tracker.config import read_tracker_config
from stepgraph.models.tracker.network import SceneGraphNetwork


def frozen_network(folder: Path, device: torch.device, precision: str) -> SceneGraphNetwork:
    """With its adapters merged and its precision set, on the fast path."""
    config = read_tracker_config(folder)
    base = model_folder(config.base)

    def build() -> SceneGraphNetwork:
        from stepgraph.models.tracker.storage import freeze, load_network  # its imports take seconds

        return freeze(load_network(folder), device, precision)

    def around(encoder: Any) -> SceneGraphNetwork:
        return SceneGraphNetwork(config, encoder, Tokenizer(base))

    if pick_precision(precision, device) == "int8":
        network = cached_network([folder, base, Path(__file__).parent], build, "context.base", around)
    else:
        network = build()
    network.context.prepare(config.mention_layer, network.depth)
    return network
