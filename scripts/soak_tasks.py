#!/usr/bin/env python3
"""Give the simulated robot tasks, and `kill -9` a node during some. Exits 1 if the executor does not hold up.

A make-believe operator resumes a paused task, and says truthfully whether a call happened. It gives no
other help. The verdict comes from the simulator's own record.
"""

import itertools
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated

import typer

from stepgraph.executor_node.simulator.bringup import FLAT, SIMULATOR, Simulation, simulation
from stepgraph.executor_node.simulator.record import Entry, Stage
from stepgraph.node_support.client import Client
from stepgraph.node_support.processes import ALL_NODES, isolate
from stepgraph.runtime.execution.calls import Call, Outcome, call_in
from stepgraph.task.files.worlds import read_world
from stepgraph.task.messages import Entity, Event
from stepgraph.task.places import attribute
from stepgraph.task.vocabulary import Kind

MIN_FINISHED = 0.98
TASK_SECONDS = 180
REPEAT_SECONDS = 10  # what is said just before the planner is killed may be lost
THINGS = ("soda", "milk", "apple", "book", "red_mug", "blue_mug")
PLACES = {"table": "on", "shelf": "on", "counter": "on", "sink": "in", "fridge": "in"}
World = dict[str, Entity]


@dataclass(frozen=True)
class Errand:
    """`wanted` maps each thing to its place, or the lamp to its `on`."""

    text: str
    wanted: dict[str, str]

    def is_met(self, world: World) -> bool:
        return all(
            (attribute(world[id_], "on") or world[id_].location) == goal for id_, goal in self.wanted.items()
        )


def true_world(record: Sequence[Entry]) -> World:
    return {e.id: e for e in (*read_world(FLAT), *(e for entry in record for e in entry.changed))}


def new_errand(world: World, chance: random.Random) -> Errand:
    """One or two things that are not so yet."""
    parts, wanted = [], {}
    for id_ in chance.sample([*THINGS, "lamp"], chance.choice([1, 1, 2])):
        name = id_.replace("_", " ")
        if id_ == "lamp":
            is_on = attribute(world[id_], "on") == "true"
            wanted[id_] = "false" if is_on else "true"
            parts.append(f"turn {'off' if is_on else 'on'} the lamp")
            continue
        place = wanted[id_] = chance.choice([p for p in (*PLACES, "user") if p != world[id_].location])
        parts.append(
            f"put the {name} {PLACES[place]} the {place}" if place in PLACES else f"bring me the {name}"
        )
    return Errand(" and ".join(parts).capitalize() + ".", wanted)


def calls_in(events: Sequence[Event]) -> list[Call]:
    return [call for event in events if (call := call_in(event, ""))]


class Operator:
    def __init__(self, client: Client, running: Simulation, chance: random.Random) -> None:
        self.client, self.running, self.chance = client, running, chance
        self.said: Counter[str] = Counter()
        self.kills: Counter[str] = Counter()
        self._last = (0, 0.0)

    def see_through(self, errand: Errand, victim: str) -> str:
        """Returns "" once the task is closed as done, or else why it was given up."""
        client, known = self.client, len(self.client.events)
        client.send(f"goal: {errand.text}")
        goal = client.wait(lambda: [e for e in client.events[known:] if e.text == errand.text], "the goal")[0]
        begun, kill_after = time.monotonic(), self.chance.uniform(0, 1.2)
        while True:
            done = any(e.kind == Kind.DONE and e.revision > goal.revision for e in client.events[known:])
            taken = time.monotonic() - begun
            if victim and (done or taken >= kill_after):
                self._kill(victim)
                victim = ""
            shown = client.executions[-1]
            if done:
                return ""
            if shown.revision >= goal.revision and (shown.state == "blocked" or taken > TASK_SECONDS):
                return f"{shown.state}: {shown.message}"
            if taken > 2 * TASK_SECONDS:
                return "the executor has not heard of it"
            self._help()
            self.running.check()
            client.spin(0.05)

    def _kill(self, node: str) -> None:
        processes = self.running.robot if node == SIMULATOR else self.running.nodes
        processes.kill(node)
        self.kills[node] += 1
        time.sleep(self.chance.uniform(0, 1))
        processes.start(node)
        self.client.wait_until_ready([node.rpartition(".")[2]])

    def _help(self) -> None:
        shown, answer = self.client.executions[-1], self.client.answers[-1]
        is_repeat = self._last[0] == shown.revision and time.monotonic() - self._last[1] < REPEAT_SECONDS
        if is_repeat or shown.state != answer.status or shown.revision > answer.revision:
            return
        if shown.state == "paused":
            text = "resume:"
        elif shown.state == "ask" and "Did it happen?" in shown.message:
            asked = calls_in(self.client.events)[-1].id
            happened = any((e.id, e.stage) == (asked, Stage.SUCCEEDED) for e in self.running.record())
            text = f"answer: {'yes' if happened else 'no'}"
        else:
            return
        self._last = (shown.revision, time.monotonic())
        self.said[text] += 1
        self.client.send(text)


def breaches(record: Sequence[Entry], events: Sequence[Event]) -> list[str]:
    """Each call that was made twice or behind the log's back, and each outcome that was logged wrongly."""
    received = [entry for entry in record if entry.stage == Stage.RECEIVED]
    succeeded = {entry.id for entry in record if entry.stage == Stage.SUCCEEDED}
    outcomes = {call.id: call.outcome for call in calls_in(events)}
    found = [f"{id_} was sent {n} times" for id_, n in Counter(e.id for e in received).items() if n > 1]
    found += [f"{entry.id} is not in the log" for entry in received if entry.id not in outcomes]
    found += [
        f"{again.call} was made again after it had succeeded"
        for first, again in itertools.pairwise(received)
        if first.call == again.call and first.id in succeeded and outcomes.get(first.id) != Outcome.SUCCEEDED
    ]
    found += [
        f"{entry.call} went on while another call was made"
        for before, entry in itertools.pairwise(record)
        if entry.stage != Stage.RECEIVED and before.id != entry.id
    ]
    found += [
        f"{id_} is logged as {outcome}, which is not what happened"
        for id_, outcome in outcomes.items()
        if (outcome == Outcome.SUCCEEDED) != (id_ in succeeded)
    ]
    return found


def soak_tasks(
    tasks: Annotated[int, typer.Option(min=1)] = 200,
    kills: Annotated[int, typer.Option(min=0, help="At most one a task.")] = 30,
    seed: int = 0,
) -> None:
    chance, folder, namespace = random.Random(seed), Path(mkdtemp(prefix="stepgraph-soak-")), isolate()
    doomed = chance.sample(range(tasks), min(kills, tasks))
    victims = dict(zip(doomed, itertools.cycle([*reversed(ALL_NODES), SIMULATOR]), strict=False))
    unfinished, false_dones = [], []
    typer.echo(f"logs, the journal and the robot's record are in {folder}", err=True)
    with (
        simulation(
            namespace, folder, {"state_dir": folder / "state"}, {"seconds": 0.1, "seed": seed}
        ) as running,
        Client(namespace, running.check) as client,
    ):
        client.wait_until_ready([*ALL_NODES, "simulator"])
        client.wait(lambda: client.executions, "the executor")
        operator, started = Operator(client, running, chance), time.monotonic()
        with typer.progressbar(range(tasks), file=sys.stderr) as numbers:
            for number in numbers:
                errand = new_errand(true_world(running.record()), chance)
                if reason := operator.see_through(errand, victims.get(number, "")):
                    unfinished.append(f"{errand.text} {reason}")
                elif not errand.is_met(true_world(running.record())):
                    false_dones.append(errand.text)
        record = running.record()
        report = {
            "minutes": round((time.monotonic() - started) / 60, 1),
            "tasks": tasks,
            "finished": tasks - len(unfinished) - len(false_dones),
            "kills": operator.kills,
            "calls": Counter(entry.stage for entry in record),
            "operator_said": operator.said,
            "unfinished": unfinished,
            "false_dones": false_dones,
            "breaches": breaches(record, client.events),
        }
    typer.echo(json.dumps(report, indent=2))
    raise typer.Exit(
        int(bool(false_dones or report["breaches"]) or len(unfinished) > (1 - MIN_FINISHED) * tasks)
    )


if __name__ == "__main__":
    typer.run(soak_tasks)
