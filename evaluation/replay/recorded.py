"""What the robot itself published, paired with the events that it answers."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace
from typing import Generic, TypeVar

from stepgraph.bags import message_types as types
from stepgraph.bags.inputs import read_messages
from stepgraph.bags.playback import Played
from stepgraph.bags.reader import Bag, Topic
from stepgraph.bags.topics import Topics
from stepgraph.runtime.conversion import from_message
from stepgraph.runtime.instructions import is_aside
from stepgraph.task.messages import NextSteps, SceneGraph
from stepgraph.task.progress import Task

Output = TypeVar("Output", NextSteps, SceneGraph)
_SLACK = 50_000_000  # the recorder may hear an answer just before its instruction


class _ByRevision(Generic[Output]):
    """Each output once: a recorder repeats a latched one, and so does a refusal or a reply."""

    def __init__(self, bag: Bag, topic: Topic | None, kind: type[Output]) -> None:
        first: dict[Output, tuple[int, Output]] = {}
        for time, message in read_messages(bag, topic):
            output = from_message(message, kind)
            first.setdefault(replace(output, message="", extras=()), (time, output))
        self.all: list[tuple[int, Output]] = list(first.values())
        self._found: dict[int, list[tuple[int, Output]]] = defaultdict(list)
        for time, output in self.all:
            self._found[output.revision].append((time, output))

    def nearest(self, revision: int, time: int) -> Output | None:
        """Revisions repeat when the planner node starts a new log."""
        found = self._found.get(revision)
        return min(found, key=lambda item: abs(item[0] - time))[1] if found else None


class Recorded:
    def __init__(self, bag: Bag, topics: Topics) -> None:
        self._bag = bag
        self._numbered = topics.instructions is not None and topics.instructions.type == types.EVENT
        self._answers = _ByRevision(bag, topics.next_steps, NextSteps)
        self._worlds = _ByRevision(bag, topics.world_state, SceneGraph)
        self._unclaimed: dict[tuple[str, int], list[tuple[int, NextSteps]]] = defaultdict(list)
        for time, answer in self._answers.all:
            if answer.revision and not is_aside(answer):
                self._unclaimed[answer.goal, answer.steps_done].append((time, answer))

    def outputs(self, played: Played, task: Task) -> tuple[NextSteps | None, SceneGraph | None]:
        """The robot's answer to an event and its world then, each None if it was not recorded."""
        if self._numbered:
            answer = self._answers.nearest(played.event.revision, played.time)
        else:
            answer = self._claim(played, task)
        if answer is None:
            self._bag.warn("some events have no recorded next_steps, and are not scored")
            return None, None
        return answer, self._worlds.nearest(answer.revision, played.time)

    def _claim(self, played: Played, task: Task) -> NextSteps | None:
        """Without events the robot's revisions are unknown: take its next answer about the same step."""
        waiting = self._unclaimed[task.goal, task.steps_done]
        del waiting[: bisect_left(waiting, played.time - _SLACK, key=lambda item: item[0])]
        return waiting.pop(0)[1] if waiting else None
