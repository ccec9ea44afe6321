"""The simulator's entry point."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stepgraph.node_support.running import run

if TYPE_CHECKING:
    from stepgraph.executor_node.simulator.node import SimulatorNode


def _create() -> SimulatorNode:
    from stepgraph.executor_node.simulator.node import SimulatorNode

    return SimulatorNode()


if __name__ == "__main__":
    run(_create)
