"""A checkpoint's network, ready for inference."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import torch

from stepgraph.models.frozen import cached_network
from stepgraph.models.hub import model_folder
from stepgraph.models.planner.inputs import Layout
from stepgraph.models.planner.network import PlannerNetwork
from stepgraph.models.planner.query import Query
from stepgraph.models.precision import set_precision

_TYPICAL = Query(
    "plant a tomato seedling",
    "preparing the pot",
    ("fill a clay pot with 2 litres of soil.", "turn left and walk to the table.", "pick up the trowel."),
    ("", "a table with a trowel and a plant on it", "a person holding a small shovel"),
)
_CODE = [Path(__file__).with_name(f"{name}.py") for name in "inputs loading modules network storage".split()]


def frozen_network(folder: Path, layout: Layout, device: torch.device, precision: str) -> PlannerNetwork:
    """With its delta merged and its precision set. In int8 only the engine can run its BART."""

    def build() -> PlannerNetwork:
        from stepgraph.models.planner.storage import load_network, merge  # transformers and peft take seconds

        network = merge(load_network(folder)[0])
        set_precision(network, precision, device, partial(_exercise, network, layout))
        return network

    if precision != "int8":
        return build()
    sources = [folder, model_folder(layout.architecture.base), *_CODE]
    return cached_network(sources, build, "bart", lambda bart: PlannerNetwork(bart, layout.architecture))


def _exercise(network: PlannerNetwork, layout: Layout) -> None:
    """Run every layer once, for int8 to see the range of its inputs."""
    hints = ("dig a small hole in the soil.", "water the plant well.")
    context = network.encode(layout.inputs([_TYPICAL], [hints]))
    steps = ("make a hole in the middle of the soil with the trowel.", "put the seedling on the table.")
    network.log_probabilities(network.decode(context, [layout.target(step) for step in steps]))
