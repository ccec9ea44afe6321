#!/usr/bin/env python3
"""Soak both nodes with frames, broken frames, instructions and `kill -9`. Exits 1 if they do not hold up.

The kills fall in the first half, so that the second is one unbroken run, in which a leak would show.
"""

import itertools
import json
import os
import random
import re
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from typing import Annotated, Any

import numpy as np
import typer
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image

from stepgraph.node_support.client import Client
from stepgraph.node_support.memory import reuse_frame_buffers
from stepgraph.node_support.processes import NODES, NodeProcesses, isolate, ros_arguments
from stepgraph.task.history import History
from stepgraph.task.progress import Task
from stepgraph.task.resources import share_folder
from stepgraph.task.vocabulary import Status

RATE, WIDTH, HEIGHT = 30, 1280, 720
MAX_GROWTH_PERCENT = 5
STAND_INS = Path(__file__).parents[1] / "test/nodes/stand_ins.py"
THINGS = "mug knife apple sponge screwdriver book bottle towel parcel beaker".split()
PLACES = "table shelf sink drawer box counter".split()


def instructions(chance: random.Random) -> Iterator[str]:
    while True:
        place = chance.choice(PLACES)
        yield f"goal: put everything on the {place}"
        for thing in chance.sample(THINGS, chance.randint(1, 4)):
            if chance.random() < 0.2:
                yield f"failed: pick up the {thing}"
            yield f"Pick up the {thing} from the {chance.choice(PLACES)}."
            if chance.random() < 0.2:
                yield from (f"Put the {thing} on the floor.", "undo:")
            yield f"Put the {thing} on the {place}."
        yield "done:"


class Camera(threading.Thread):
    """Best-effort raw frames, of which one in fifty is broken."""

    def __init__(self, client: Client) -> None:
        super().__init__(daemon=True)
        self._node = client.node
        self._publisher = client.node.create_publisher(Image, "image", qos_profile_sensor_data)
        self.sent, self.stopped = 0, threading.Event()
        self.change_picture(0)

    def change_picture(self, seed: int) -> None:
        blocks = np.random.default_rng(seed).integers(256, size=(9, 16, 3), dtype=np.uint8)
        data = blocks.repeat(HEIGHT // 9, 0).repeat(WIDTH // 16, 1).tobytes()
        self._frame = Image(width=WIDTH, height=HEIGHT, step=3 * WIDTH, encoding="rgb8", data=data)

    def run(self) -> None:
        faults = [("16UC1", 16, 96), ("rgb8", 8, 144), ("rgb8", 24, 100), ("noise", 24, 144)]
        broken = itertools.cycle(
            Image(width=8, height=6, encoding=encoding, step=step, data=bytes(size))
            for encoding, step, size in faults
        )
        due = time.monotonic()
        while not self.stopped.wait(due - time.monotonic()):
            self.sent += 1
            frame = self._frame if self.sent % 50 else next(broken)
            frame.header.stamp = self._node.get_clock().now().to_msg()
            self._publisher.publish(frame)
            due = max(due + 1 / RATE, time.monotonic() - 1)


def pause(client: Client, until: float) -> None:
    while (left := until - time.monotonic()) > 0:
        client.spin(left)


def instruct_and_kill(client: Client, nodes: NodeProcesses, text: str, chance: random.Random) -> None:
    """Kill one node or both somewhere in the handling of an instruction, and see it through."""
    revision, victims = client.answers[-1].revision + 1, chance.choice([NODES[:1], NODES[1:], NODES])
    client.send(text)
    pause(client, time.monotonic() + chance.uniform(0, 2 * client.answers[-1].latency + 0.1))
    for node in victims:
        nodes.kill(node)
    pause(client, time.monotonic() + 1)
    answered = len(client.answers)
    for node in victims:
        nodes.start(node)
    if "planner_node" in victims and client.wait(lambda: client.answers[answered:])[0].revision < revision:
        client.send(text)  # it had not been announced, so it is the sender's to repeat
    client.wait(lambda: client.answers[-1].revision >= revision)
    client.world(revision)


def losses(client: Client) -> list[str]:
    """Every way in which what was announced was later missing or told differently."""
    found, history, tasks, told = [], History(Task(), Task.after), {}, {}
    for event in client.events:
        if event.revision not in told:
            history.apply(event)
            tasks[event.revision] = (history.state.id, history.state.steps_done)
        if told.setdefault(event.revision, (event.header, event.text)) != (event.header, event.text):
            found.append(f"revision {event.revision} was given to two events")
    for topic, heard in (
        ("events", client.events),
        ("next_steps", client.answers),
        ("world_state", client.worlds),
    ):
        revisions = [message.revision for message in heard]
        if revisions != sorted(revisions) or set(revisions) != set(range(1, max(told) + 1)):
            found.append(f"{topic} skipped a revision or went back")
    scenes: dict[int, Any] = {}
    for message in (*client.answers, *client.worlds):
        if (message.task_id, message.steps_done) != tasks.get(message.revision):
            found.append(f"the task at revision {message.revision} does not follow from the events")
    for world in client.worlds:
        if scenes.setdefault(world.revision, world.entities) != world.entities:
            found.append(f"the world at revision {world.revision} was different after a restart")
    return found


def megabytes(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1000


def growth(samples: list[float]) -> dict[str, float]:
    """From the tenth of the run that follows the warm-up after the last kill, to the last tenth."""
    tenth = max(1, len(samples) // 10)
    warm, end = median(samples[6 * tenth : 7 * tenth]), median(samples[-tenth:])
    return {"warm_mb": round(warm), "end_mb": round(end), "growth_percent": round(100 * (end / warm - 1), 2)}


def soak(
    minutes: Annotated[float, typer.Option(help="The least time to spread the instructions over.")] = 30,
    count: Annotated[int, typer.Option("--instructions", min=10)] = 1000,
    kills: int = 20,
    picture_every: Annotated[int, typer.Option(help="Instructions between changes of picture.")] = 1,
    parameters: Annotated[list[str] | None, typer.Option("-p", help="A node parameter, NAME:=VALUE.")] = None,
    stand_ins: Annotated[bool, typer.Option(help="Use the tests' stand-ins for the models.")] = False,
    seed: int = 0,
) -> None:
    chance, folder, namespace = random.Random(seed), Path(mkdtemp(prefix="stepgraph-soak-")), isolate()
    os.environ["FASTRTPS_DEFAULT_PROFILES_FILE"] = str(share_folder() / "config/fastdds_large_images.xml")
    arguments = ros_arguments(namespace, {"state_dir": folder / "state"})
    arguments += [word for parameter in parameters or () for word in ("-p", parameter)]
    reuse_frame_buffers()
    doomed = set(chance.sample(range(1, count // 2), kills))
    memory: dict[str, list[float]] = {node: [] for node in NODES}
    typer.echo(f"logs and the journal are in {folder}", err=True)
    with (
        NodeProcesses(arguments, folder, runner=[STAND_INS, folder] * stand_ins) as nodes,
        Client(namespace, nodes.check, timeout=1200) as client,
    ):
        client.wait_until_ready()
        camera, started = Camera(client), time.monotonic()
        camera.start()
        with typer.progressbar(
            itertools.islice(instructions(chance), count), count, file=sys.stderr
        ) as texts:
            for number, text in enumerate(texts):
                if number % picture_every == 0:
                    camera.change_picture(number)
                if number in doomed:
                    instruct_and_kill(client, nodes, text, chance)
                else:
                    client.world(client.instruct(text).revision)
                for node in NODES:
                    memory[node].append(megabytes(nodes.running[node].pid))
                pause(client, started + 60 * minutes * (number + 1) / count)
        camera.stopped.set()
        camera.join()
        client.event(client.answers[-1].revision)
        seconds, answers = time.monotonic() - started, {a.revision: a for a in client.answers}.values()
        report = {
            "minutes": round(seconds / 60, 1),
            "frames": camera.sent,
            "instructions": len(answers),
            "answers_with_a_caption": sum(bool(answer.caption) for answer in answers),
            "answers_with_an_error": sum(answer.status == Status.ERROR for answer in answers),
            "kills": kills,
            "losses": losses(client),
            "journal_kb": (folder / "state/journal.jsonl").stat().st_size // 1000,
            **{node: growth(memory[node]) for node in NODES},
        }
    typer.echo(json.dumps(report, indent=2))
    leaks = any(growth(samples)["growth_percent"] >= MAX_GROWTH_PERCENT for samples in memory.values())
    raise typer.Exit(int(leaks or bool(report["losses"] or report["answers_with_an_error"])))


if __name__ == "__main__":
    typer.run(soak)
