"""Both nodes' logic in one process, for the command line and for replay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.instructions import aside, is_question, read_instruction
from stepgraph.runtime.planning import Planning
from stepgraph.runtime.world import StepReader, World
from stepgraph.task.messages import Entity, Event, NextSteps, SceneGraph, Time


@dataclass(frozen=True)
class Turn:
    event: Event
    next_steps: NextSteps
    world: SceneGraph


class Session:
    """One log from its start. It is cheap: many sessions may share an advisor and a tracker."""

    def __init__(self, advisor: Advisor, tracker: StepReader, start: Sequence[Entity] = ()) -> None:
        self.planning = Planning(advisor, log_id="")
        self.world = World(tracker, start)
        self.planning.take_scene(self.world.graph)

    def handle(self, draft: Event) -> Turn | None:
        """Take an input and answer it. A question makes no event. See `take` for when there is no turn."""
        if not draft.revision and (reply := self.planning.reply(draft)) is not None:
            return Turn(draft, aside(self.planning.standing, reply, refused=False), self.world.graph)
        event = self.take(draft)
        return Turn(event, self.planning.answer(event), self.world.graph) if event else None

    def take(self, draft: Event, now: Time | None = None) -> Event | None:
        """Put an input in the log and the world without answering it. Bad input raises InputError.

        A recorded event keeps its revision. A repeated request or revision, a question,
        or an observation that tells nothing new makes no event.
        """
        event: Event | None = draft
        if draft.revision:
            if draft.revision < self.world.next_revision(draft.log_id):
                return None
            self.planning.adopt(draft)
        elif self.planning.earlier_answer(draft.request_id) or is_question(read_instruction(draft)):
            return None
        else:
            event = self.planning.accept(draft, now)
        if event:
            self.planning.take_scene(self.world.apply(event))
        return event
