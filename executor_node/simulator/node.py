"""The simulator's node: an action server for each skill, and a detector that sees everything."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field

from stepgraph import msg
from stepgraph.action import SimulatedSkill
from stepgraph.executor_node.simulator.record import Entry, Stage, append_entry, read_record
from stepgraph.executor_node.simulator.robot import SKILLS, Refusal, SimulatedRobot
from stepgraph.node_support.actions import finish, serve
from stepgraph.node_support.diagnostics import OK, Status
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.parameters import NodeParameters
from stepgraph.node_support.topics import ros
from stepgraph.task.files.worlds import read_world
from stepgraph.task.messages import Entity, Header, Observation


class SimulatorParameters(NodeParameters):
    LIVE = ("seconds",)

    world: str = Field("", description="The world file.")
    seconds: float = Field(1.0, ge=0, le=3600, description="How long a call takes.")
    slips: float = Field(0.2, ge=0, le=1, description="The share of grasps that fail.")
    moves: float = Field(0.15, ge=0, le=1, description="The share of drives during which a thing is moved.")
    seed: int = Field(0, description="The same seed gives the same mishaps.")
    record: str = Field("", description="A file of what it did, from which it carries on after a restart.")


@dataclass(eq=False)
class _Job:
    goal: Any
    call: tuple[str, str, str]
    begun: float


class SimulatorNode(ManagedNode[SimulatorParameters]):
    """A call changes the world at its end, so one that is cancelled changes nothing."""

    def __init__(self) -> None:
        super().__init__("simulator", SimulatorParameters)
        values = self.values
        past = read_record(Path(values.record)) if values.record else []
        chance = random.Random(values.seed + len(past))
        self._robot = SimulatedRobot(read_world(values.world), chance, values.slips, values.moves)
        self._robot.take(entity for entry in past for entity in entry.changed)
        self._jobs: list[_Job] = []
        self._detector = self.create_publisher(msg.Observation, "observation", 10)
        for skill in SKILLS:
            serve(self, SimulatedSkill, f"robot/{skill}", partial(self._on_goal, skill), self._on_cancel)

    def load(self) -> None:
        """There is nothing slow to load."""

    def unload(self) -> None:
        """Nothing was loaded."""

    def work(self) -> bool:
        return False

    def models(self) -> dict[str, str]:
        return {"world": self.values.world}

    def statuses(self) -> list[Status]:
        return [Status("robot", OK, "moving" if self._jobs else "still")]

    def tick(self) -> None:
        self._move()
        self._report()

    def _on_goal(self, skill: str, goal: Any) -> None:
        job = _Job(goal, (skill, goal.request.thing, goal.request.target), time.monotonic())
        self._write(job, Stage.RECEIVED)
        self._jobs.append(job)
        self._move()

    def _on_cancel(self, goal: Any) -> bool:
        jobs = [job for job in self._jobs if job.goal is goal]
        for job in jobs:
            self._end(job, Stage.CANCELLED, "cancelled")
        return bool(jobs)

    def _move(self) -> None:
        for job in list(self._jobs):
            taken, seconds = time.monotonic() - job.begun, self.values.seconds
            if taken < seconds:
                job.goal.publish_feedback(SimulatedSkill.Feedback(progress=taken / seconds))
                continue
            try:
                self._end(job, Stage.SUCCEEDED, changed=self._robot.attempt(*job.call))
            except Refusal as refusal:
                self._end(job, Stage.FAILED, str(refusal))

    def _end(self, job: _Job, stage: Stage, message: str = "", changed: Sequence[Entity] = ()) -> None:
        self._jobs.remove(job)
        self._write(job, stage, changed)
        self._robot.take(changed)
        succeeded = stage == Stage.SUCCEEDED
        finish(self, job.goal, SimulatedSkill.Result(success=succeeded, message=message), succeeded)

    def _write(self, job: _Job, stage: Stage, changed: Sequence[Entity] = ()) -> None:
        if self.values.record:
            entry = Entry(
                bytes(job.goal.goal_id.uuid).hex(), job.call, stage, time.monotonic(), tuple(changed)
            )
            append_entry(Path(self.values.record), entry)

    def _report(self) -> None:
        self._detector.publish(ros(Observation(Header(self.now()), tuple(self._robot.entities.values()))))
