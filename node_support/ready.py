"""`python3 -m stepgraph.node_support.ready NAMESPACE` ends once both nodes are active, or one has failed."""

import math
import os
import sys

from stepgraph.node_support.running import on_stop_signals
from stepgraph.task.errors import StepgraphError


def main() -> None:
    on_stop_signals(lambda: os._exit(1))

    from stepgraph.node_support.client import Client

    with Client(sys.argv[1], timeout=math.inf) as client:
        try:
            client.wait_until_ready()
        except StepgraphError as error:
            raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
