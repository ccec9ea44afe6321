"""The tracker node's entry point."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stepgraph.node_support.running import run

if TYPE_CHECKING:
    from stepgraph.tracker_node.node import TrackerNode


def _create() -> TrackerNode:
    from stepgraph.tracker_node.node import TrackerNode

    return TrackerNode()


def main() -> None:
    run(_create)


if __name__ == "__main__":
    main()
