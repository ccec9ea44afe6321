"""The end of the built-in demo: the simulated robot carries a goal out."""

from pathlib import Path
from tempfile import TemporaryDirectory

from stepgraph.cli.display import console, literal
from stepgraph.executor_node.simulator.bringup import simulation
from stepgraph.node_support.client import Client
from stepgraph.node_support.processes import ALL_NODES, isolate
from stepgraph.runtime.execution.calls import signature, step_in
from stepgraph.task.errors import StepgraphError
from stepgraph.task.messages import Event
from stepgraph.task.vocabulary import Kind, Status

GOAL = "Bring me a soda, and put the milk in the fridge."
_MISHAPS = {"seconds": 0.25, "seed": 1}
_STYLES = {Kind.STEP: ("done", "green"), Kind.FAILED: ("failed", "yellow")}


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
        console.print(literal(f"goal: {GOAL}", "bold"))
        client.send(f"goal: {GOAL}")
        first = client.wait(lambda: [event for event in client.events if event.kind == Kind.GOAL])[0]
        console.print(literal(f"{'':8}  {client.answer(first.revision).message}"))
        revision = first.revision
        while (event := client.event(revision)).kind != Kind.DONE:
            _show(event)
            if (answer := client.answer(revision)).status not in (Status.OK, Status.DONE):
                raise StepgraphError(f"the robot stopped with the status {answer.status}: {answer.message}")
            revision += 1
    console.print(literal(f"{'done':>8}  the world shows all that was asked for", "bold green"))


def _show(event: Event) -> None:
    if event.kind in _STYLES:
        label, style = _STYLES[Kind(event.kind)]
        line = literal(f"{label:>8}  ", style) + literal(event.text)
        console.print(
            line + literal(f"  {signature(step_in(event))}", "cyan") + literal(f"  {event.note}", style)
        )
