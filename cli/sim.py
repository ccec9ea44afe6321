"""`stepgraph sim`."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from stepgraph.cli import options
from stepgraph.cli.console import Namespace, checked_namespace, has_terminal, show_console

_HINT = "Try: Bring me a soda, and put the milk in the fridge."


def sim(
    namespace: Namespace = "/sim",
    world: Annotated[str, Option(help="A world file. Default: a small flat.")] = "",
    library: options.NodeLibrary = None,
    seconds: Annotated[float, Option(min=0, max=3600, help="How long a call takes.")] = 1.5,
    slips: Annotated[float, Option(min=0, max=1, help="The share of grasps that fail.")] = 0.2,
    moves: Annotated[float, Option(min=0, max=1, help="The share of drives that find a thing moved.")] = 0.15,
    seed: Annotated[int, Option(help="The same seed gives the same mishaps.")] = 0,
    console: Annotated[bool, Option(help="Show the console, if there is a terminal.")] = True,
    device: options.Device = "auto",
) -> None:
    """Start a simulated mobile manipulator, with the nodes and the console."""
    from stepgraph.executor_node.simulator.bringup import FLAT, simulation
    from stepgraph.node_support.processes import isolate, require_ros
    from stepgraph.task.files.worlds import read_world

    require_ros()
    namespace = checked_namespace(namespace)
    read_world(world or FLAT)  # so that a mistake in it is named at once
    os.environ.setdefault("ROS_DOMAIN_ID", "0")  # so that a second terminal finds it
    isolate()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the nodes are stopped first
    parameters = {"world": world, "library": library or "", "device": device}
    mishaps = {"seconds": seconds, "slips": slips, "moves": moves, "seed": seed}
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory() as folder,
        simulation(namespace, Path(folder), parameters, mishaps) as running,
    ):
        if console and has_terminal():
            show_console(namespace, hint=_HINT, watch=running.check)
            return
        print(f"The simulator is starting in {namespace}, with its logs in {folder}.", flush=True)
        while True:
            running.check()
            time.sleep(0.2)
