"""What to do next: the site's procedure, or else a proven plan, or else the planner's steps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from stepgraph.runtime.advice.goals.hints import guesses
from stepgraph.runtime.advice.goals.pursuit import Advice, pursue
from stepgraph.runtime.advice.library import Library
from stepgraph.runtime.advice.library.following import follow
from stepgraph.runtime.advice.proposals import Grounder
from stepgraph.runtime.advice.proposals.proposing import Proposer, propose
from stepgraph.runtime.advice.situation import Situation
from stepgraph.runtime.settings import Settings
from stepgraph.runtime.world import without_guesses
from stepgraph.task.messages import Entity, NextSteps
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Status


@dataclass(frozen=True)
class Advisor:
    """Holds no state: the same task and entities always get the same advice."""

    planner: Proposer | None
    settings: Settings = field(default_factory=Settings)
    library: Library | None = None
    grounder: Grounder | None = None

    @property
    def name(self) -> str:
        return self.planner.name if self.planner else "library"

    def advise(self, task: Task, entities: Sequence[Entity] | None = None) -> NextSteps:
        """`entities` is the world after the task's latest event, or None if that is not known."""
        return self.consult(task, entities).answer

    def consult(self, task: Task, entities: Sequence[Entity] | None = None) -> Advice:
        """As `advise`, with all the steps that are left if they are proven."""
        checked = entities is not None and self.settings.check_world
        scene = without_guesses(tuple(entities or ()))
        advice = self._advice(Situation(task, scene, checked, self.settings, self.grounder))
        answer = replace(
            about(task, advice.answer),
            candidates=advice.answer.candidates[: self.settings.candidates],
            world_checked=checked,
            model=self.name,
        )
        return replace(advice, answer=answer)

    def _advice(self, situation: Situation) -> Advice:
        strict = self.settings.mode == "library_only" or self.planner is None
        if self.library is not None and (answer := follow(self.library, situation, strict)):
            return Advice(answer)
        if advice := pursue(situation, partial(guesses, self.planner)):
            return advice
        if self.planner is None:
            return Advice(
                NextSteps(status=Status.NO_MATCH, message="no procedure matches, and no planner is loaded")
            )
        return Advice(propose(self.planner, situation))


def about(task: Task, answer: NextSteps) -> NextSteps:
    """The answer with the task's own fields filled in."""
    return replace(answer, task_id=task.id, goal=task.goal, subgoal=task.subgoal, steps_done=task.steps_done)
