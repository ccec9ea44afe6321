"""`stepgraph console`."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Annotated

from typer import Context, Option

from stepgraph.task.errors import InputError, StepgraphError

CONTEXT_SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}
Namespace = Annotated[str, Option("--namespace", help="The robot's namespace.")]


def console(context: Context, namespace: Namespace = "/") -> None:
    """Watch and steer running nodes from a terminal. It also takes --ros-args."""
    from stepgraph.node_support.processes import require_ros

    require_ros()
    if context.args and context.args[0] != "--ros-args":
        raise InputError(f"{context.args[0]} is not an option of `console`")
    if not has_terminal():
        raise InputError("the console needs a terminal; over ssh, use `ssh -t`")
    show_console(namespace, context.args)


def has_terminal() -> bool:
    """Whether there is a screen to draw on and a keyboard to read."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def checked_namespace(namespace: str) -> str:
    """The namespace with its leading slash. Raises InputError if ROS would refuse it."""
    from rclpy.exceptions import InvalidNamespaceException
    from rclpy.validate_namespace import validate_namespace

    absolute = "/" + namespace.strip("/")
    try:
        validate_namespace(absolute)
    except InvalidNamespaceException as error:
        raise InputError(f"{namespace!r} is not a ROS namespace") from error
    return absolute


def show_console(
    namespace: str,
    ros_arguments: Sequence[str] = (),
    hint: str = "",
    watch: Callable[[], object] = lambda: None,
) -> None:
    """Run the console until it is quit, or `watch` raises StepgraphError."""
    from stepgraph.cli.terminal.app import Console
    from stepgraph.cli.terminal.listener import Listener

    try:
        listener = Listener(checked_namespace(namespace), ros_arguments)
    except RuntimeError as error:  # the base of rclpy's errors for bad ROS arguments
        raise InputError(f"the ROS arguments cannot be used: {error}") from error
    with closing(listener):
        if fault := Console(listener, hint, watch).run():
            raise StepgraphError(fault)
