#!/usr/bin/env python3
"""Time from sending each kind of stop until the simulated robot's server has the cancel request.

Exits 1 if one took more than 100 ms.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState

from stepgraph.executor_node.simulator.bringup import Simulation, simulation
from stepgraph.executor_node.simulator.record import Stage
from stepgraph.node_support.client import Client
from stepgraph.node_support.processes import ALL_NODES, isolate

LIMIT_MS = 100
STOPS = ("pause:", "stop", "cancel:", "goal: Go to the table.", "undo:")


def time_stop(client: Client, running: Simulation, stop: Callable[[], object]) -> float:
    """Set the robot going, stop it, and return the milliseconds that took."""
    known = len(running.record())
    client.send("goal: Go to the fridge.")
    client.wait(lambda: running.record()[known:], "the robot to start")
    stop_at = time.monotonic() + 0.3
    client.wait(lambda: time.monotonic() > stop_at)
    sent = time.monotonic()
    stop()
    cancelled = client.wait(lambda: [e for e in running.record()[known:] if e.stage == Stage.CANCELLED])
    return 1000 * (cancelled[0].time - sent)


def bench_cancel(rounds: Annotated[int, typer.Option(min=1)] = 20) -> None:
    namespace, slowest = isolate(), 0.0
    with (
        TemporaryDirectory() as folder,
        simulation(namespace, Path(folder), {}, {"seconds": 3600}) as running,
        Client(namespace, running.check) as client,
    ):
        client.wait_until_ready([*ALL_NODES, "simulator"])
        lifecycle = client.node.create_client(ChangeState, "executor_node/change_state")
        client.wait(lifecycle.service_is_ready)

        def change(transition: int) -> None:
            request = ChangeState.Request(transition=Transition(id=transition))
            client.wait(lifecycle.call_async(request).result, "the transition")

        stops = {text: partial(client.send, text) for text in STOPS}
        for name, stop in {**stops, "deactivate": partial(change, Transition.TRANSITION_DEACTIVATE)}.items():
            times = []
            for _ in range(rounds):
                times.append(time_stop(client, running, stop))
                if name == "deactivate":
                    change(Transition.TRANSITION_ACTIVATE)
                client.send("cancel:")
                client.wait(lambda: client.executions[-1].state == "idle", "the executor to be idle")
            slowest = max(slowest, *times)
            typer.echo(f"{name:24} median {median(times):5.1f} ms, slowest {max(times):5.1f} ms")
    raise typer.Exit(int(slowest > LIMIT_MS))


if __name__ == "__main__":
    typer.run(bench_cancel)
