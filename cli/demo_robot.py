"""The end of the built-in demo: the simulated robot carries a goal out."""

from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from stepgraph.cli.display import console, literal
from stepgraph.executor_node.simulator.bringup import simulation
from stepgraph.node_support.client import Client
from stepgraph.node_support.processes import ALL_NODES, isolate
from stepgraph.runtime.execution.calls import signature, step_in
from stepgraph.runtime.execution.decisions import State
from stepgraph.task.errors import StepgraphError
from stepgraph.task.messages import Event
from stepgraph.task.vocabulary import Kind

GOAL = "Bring me a soda, and put the milk in the fridge."
_MISHAPS = {"seconds": 0.5, "seed": 4}
_STYLES = {Kind.STEP: ("did", "green"), Kind.FAILED: ("failed", "yellow")}


def run_errand(parameters: dict[str, object]) -> None:
    """Start the simulator and nodes with these parameters, give them `GOAL`, and print each call."""
    namespace = isolate()
    console.print("Now a simulated robot does the work. `stepgraph sim` lets you give it goals.", style="dim")
    with (
        TemporaryDirectory() as folder,
        simulation(namespace, Path(folder), parameters, _MISHAPS) as running,
        Client(namespace, running.check, timeout=3600) as client,
    ):
        with console.status("Starting the robot and the nodes"):
            client.wait_until_ready(ALL_NODES)
            client.wait(lambda: client.executions, "the executor")
        console.print(literal(f"goal: {GOAL}", "bold"))
        client.send(f"goal: {GOAL}")
        for revision in count(1):
            client.wait(partial(_has_logged, client, revision))
            event = client.event(revision)
            if event.kind == Kind.DONE:
                break
            _show(event)
    console.print(literal(f"{'done':>8}  the world shows all that was asked for", "bold green"))


def _has_logged(client: Client, revision: int) -> bool:
    shown = client.executions[-1]
    if shown.state in (State.ASK, State.BLOCKED, State.PAUSED):
        raise StepgraphError(f"the robot stopped, in the state {shown.state}: {shown.message}")
    return any(event.revision == revision for event in client.events)


def _show(event: Event) -> None:
    if event.kind in _STYLES:
        label, style = _STYLES[Kind(event.kind)]
        line = literal(f"{label:>8}  ", style) + literal(event.text)
        console.print(
            line + literal(f"  {signature(step_in(event))}", "cyan") + literal(f"  {event.note}", style)
        )
