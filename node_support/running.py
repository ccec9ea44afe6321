"""A node's process, from its first line to its exit. This module imports nothing slow."""

from __future__ import annotations

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from stepgraph.node_support.logs import explain

if TYPE_CHECKING:
    from stepgraph.node_support.managed import ManagedNode

PARENT_VARIABLE = "_STEPGRAPH_PARENT"  # a process id; the node ends when that process has
_GOODBYE_SECONDS = 3.0
_LAST_WORDS_SECONDS = 0.3
log = logging.getLogger(__name__)


def on_stop_signals(handler: Callable[[], object]) -> None:
    """Call `handler` on SIGINT and SIGTERM, in place of ending the process."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: handler())


def run(create: Callable[[], ManagedNode[Any]]) -> NoReturn:
    """Spin the node until SIGINT or SIGTERM. `create` imports it, so a signal during imports is quiet."""
    on_stop_signals(lambda: os._exit(0))
    # Idle threads that spin take cores from the other node, and from the rest of the robot.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        import rclpy
        from rclpy.executors import SingleThreadedExecutor
        from rclpy.signals import SignalHandlerOptions

        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
        node = create()
    except Exception as error:  # a bad parameter, or one of rclpy's many errors for bad ROS arguments
        log.error("%s", explain(error))
        raise SystemExit(1) from error
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    stops: list[bool] = []
    on_stop_signals(lambda: stops.append(True))
    node.start()
    parent = os.environ.get(PARENT_VARIABLE)
    while not stops and parent in (None, str(os.getppid())):
        try:
            executor.spin_once()  # the node's tick ends each wait
        except Exception as error:
            log.error("unexpected failure in a callback: %r", error)

    # A model cannot be interrupted, and all that was announced is on disk, so none is waited for.
    threading.Timer(_GOODBYE_SECONDS, os._exit, [0]).start()
    try:
        if node.stopping():
            deadline = time.monotonic() + _LAST_WORDS_SECONDS
            while (left := deadline - time.monotonic()) > 0:
                executor.spin_once(left)
        logging.disable()
        executor.shutdown()
        node.destroy_node()
        rclpy.shutdown()
    finally:
        os._exit(0)
