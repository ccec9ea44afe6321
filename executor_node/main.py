"""The executor node's entry point."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from stepgraph.node_support.running import run

if TYPE_CHECKING:
    from stepgraph.executor_node.node import ExecutorNode


def _create(started: int) -> ExecutorNode:
    from stepgraph.executor_node.node import ExecutorNode

    return ExecutorNode(started)


def main() -> None:
    started = time.time_ns()  # before the imports: a goal that is given during them is not an old one
    run(lambda: _create(started))


if __name__ == "__main__":
    main()
