"""`stepgraph up`."""

import time

from typer import Context

from stepgraph.task.errors import InputError

CONTEXT_SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}


def up(context: Context) -> None:
    """Run both nodes where there is no `ros2 launch`.

    ROS arguments go to both: `stepgraph up --ros-args -p library:=lab.md -r image:=/camera/image_raw`.
    """
    from stepgraph.node_support.processes import NodeProcesses, require_ros
    from stepgraph.node_support.running import on_stop_signals

    require_ros()
    if context.args and context.args[0] != "--ros-args":
        raise InputError(
            f"{context.args[0]} is not an option of `up`; set parameters with --ros-args -p NAME:=VALUE"
        )
    stops: list[bool] = []
    on_stop_signals(lambda: stops.append(True))
    with NodeProcesses(context.args) as nodes:
        while not stops:
            nodes.check()
            time.sleep(0.1)
