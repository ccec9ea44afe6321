"""The planner node's entry point."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stepgraph.node_support.running import run

if TYPE_CHECKING:
    from stepgraph.planner_node.node import PlannerNode


def _create() -> PlannerNode:
    from stepgraph.planner_node.node import PlannerNode

    return PlannerNode()


def main() -> None:
    run(_create)


if __name__ == "__main__":
    main()
