"""`stepgraph up`."""

import time
from typing import Annotated

from typer import Context, Option

from stepgraph.task.errors import InputError

CONTEXT_SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}


def up(
    context: Context,
    execute: Annotated[bool, Option("--execute", help="Let the executor run calls.")] = False,
) -> None:
    """Run the nodes where there is no `ros2 launch`.

    ROS arguments go to all: `stepgraph up --ros-args -p library:=lab.md -r image:=/camera/image_raw`.
    """
    from stepgraph.node_support.processes import ALL_NODES, NodeProcesses, require_ros
    from stepgraph.node_support.running import on_stop_signals

    require_ros()
    arguments = list(context.args)
    if arguments and arguments[0].startswith("execute:="):  # as the launch file takes it
        arguments += ["--ros-args", "-p", arguments.pop(0)]
    arguments += ["--ros-args", "-p", "execute:=true"] * execute
    if arguments and arguments[0] != "--ros-args":
        raise InputError(
            f"{arguments[0]} is not an option of `up`; set parameters with --ros-args -p NAME:=VALUE"
        )
    stops: list[bool] = []
    on_stop_signals(lambda: stops.append(True))
    with NodeProcesses(arguments, nodes=ALL_NODES) as nodes:
        while not stops:
            nodes.check()
            time.sleep(0.1)
