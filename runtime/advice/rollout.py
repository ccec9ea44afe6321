"""Whole plans: the advisor rolled forward over an imagined task and world."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.language.gists import gist
from stepgraph.language.reader import read
from stepgraph.language.waiting import waiting_time
from stepgraph.language.whereabouts import Whereabouts
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import UNKNOWN, Candidate, Entity, Event, NextSteps, Time, joined
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene, facts, with_stated
from stepgraph.task.vocabulary import Kind, Origin, Source, Status

if TYPE_CHECKING:
    from stepgraph.runtime.advice.advisor import Advisor

DEFAULT_STEPS = 20
MAX_STEPS = 200
_ALTERNATIVES = 5
_SHOWN_OBSTACLES = 5


def new_task(goal: str, subgoal: str = "", steps: Sequence[str] = ()) -> Task:
    """A task that is in no log. Bad text raises InputError."""
    drafts = [Event(kind=Kind.GOAL, text=goal), Event(kind=Kind.SUBGOAL, text=subgoal)]
    task = Task()
    for draft in (*drafts, *(Event(kind=Kind.STEP, text=step) for step in steps)):
        task = task.after(checked(draft))
    return task


class Rollout(Iterator[Candidate]):
    """Each `next` makes one more step, so a caller can serve live events or cancel in between.

    At the end `stop_reason` is `done`, `step_limit`, `loop`, `blocked`, `ask` or `no_match`.
    `entities` is the world at the start, or None if it is not known; it is never changed.
    """

    def __init__(
        self, advisor: Advisor, task: Task, entities: Sequence[Entity] | None = None, max_steps: int = 0
    ) -> None:
        if not task.open:
            raise InputError("there is no goal to plan for, and no task is open")
        if not 0 <= max_steps <= MAX_STEPS:
            raise InputError(f"max_steps is {max_steps}; it must be 1 to {MAX_STEPS}, or 0 for the default")
        self.steps: list[Candidate] = []
        self.stop_reason = self.message = ""
        self._advisor = replace(advisor, settings=replace(advisor.settings, candidates=_ALTERNATIVES))
        self._skills = advisor.grounder.skills if advisor.grounder else None
        self._scene: Scene | None = tuple(entities or ()) if self._skills or entities is not None else None
        self._task = replace(task, paused=False, opening=task.opening or self._scene or ())
        self._limit = max_steps
        self._rounds = _rounds(task)
        self._taken = Counter(self._key(Candidate(step.text)) for step in task.steps)
        self._imagined: list[Candidate] = []
        self._coming = self._all_steps()

    def __next__(self) -> Candidate:
        self.steps.append(next(self._coming))
        return self.steps[-1]

    def _all_steps(self) -> Iterator[Candidate]:
        advice = self._advisor.consult(self._task, self._scene)
        if advice.plan:
            yield from advice.plan[: self._limit or None]
            cut_short = 0 < self._limit < len(advice.plan)
            self._stop(
                *self._limit_reached(self._limit) if cut_short else (Status.DONE, advice.answer.message)
            )
        elif advice.answer.procedure and self._skills:
            yield from self._if_all_possible(list(self._one_by_one(advice.answer)))
        else:
            yield from self._one_by_one(advice.answer)

    def _if_all_possible(self, steps: list[Candidate]) -> list[Candidate]:
        """A procedure that the robot cannot finish is not begun."""
        obstacles = [
            f'"{s.text}" ({s.conflict or "no skill fits"})'
            for s in steps
            if s.conflict or not (s.skill or waiting_time(s.text) is not None)
        ]
        if obstacles:
            self._stop(Status.BLOCKED, f"it cannot do {'; '.join(obstacles[:_SHOWN_OBSTACLES])}")
        return [] if self.stop_reason == Status.BLOCKED else steps

    def _one_by_one(self, answer: NextSteps) -> Iterator[Candidate]:
        doubts = []
        while step := self._choose(answer):
            self._imagine(step)
            if step.source == Origin.GENERATED and answer.message:
                doubts.append(f"step {len(self._imagined)}: {answer.message}")
            yield step
            answer = self._advisor.advise(self._task, self._scene)
        self.message = joined(self.message, *doubts[:1])

    def _imagine(self, step: Candidate) -> None:
        self._taken[self._key(step)] += 1
        self._imagined.append(step)
        effects = self._skills.effects(step.skill, step.arguments) if self._skills and step.skill else ()
        event = Event(
            kind=Kind.STEP, text=step.text, skill=step.skill, arguments=step.arguments, entities=effects
        )
        self._task = self._task.after(event)
        if step.skill:
            self._scene = with_stated(self._scene or (), effects, Source.SKILL, Time())
        elif waiting_time(step.text) is None:  # nothing says what this step did to the world
            self._scene = self._scene and _after_unknown(
                step.text, self._scene, everything=bool(self._skills)
            )

    def _choose(self, answer: NextSteps) -> Candidate | None:
        if answer.status != Status.OK:
            return self._stop(answer.status, answer.message)
        # A site's procedure has an end of its own, and may repeat a step as often as it likes.
        limit = self._limit or (MAX_STEPS if answer.procedure else DEFAULT_STEPS)
        if len(self._imagined) >= limit:
            return self._stop(*self._limit_reached(limit))
        if answer.procedure:
            return answer.candidates[0]
        possible = [candidate for candidate in answer.candidates if not candidate.conflict]
        if not possible:
            reasons = (f"{candidate.text} ({candidate.conflict})" for candidate in answer.candidates)
            return self._stop(
                Status.BLOCKED, f"no next step is possible: {next(reasons, 'none was proposed')}"
            )
        fresh = [candidate for candidate in possible if not self._repeats(candidate)]
        return fresh[0] if fresh else self._stop(Status.LOOP, "every next step would repeat an earlier one")

    @staticmethod
    def _limit_reached(limit: int) -> tuple[str, str]:
        return Status.STEP_LIMIT, f"the task is not done after {limit} step{'s' * (limit > 1)}"

    def _stop(self, reason: str, message: str) -> Candidate | None:
        self.stop_reason, self.message = reason, message
        return None

    def _repeats(self, step: Candidate) -> bool:
        if self._imagined and _action(step) == _action(self._imagined[-1]):
            return True
        return self._taken[self._key(step)] >= self._rounds

    def _key(self, step: Candidate) -> Hashable:
        """A call made again in a changed world is no loop."""
        return _action(step), frozenset(facts(self._scene or ()) if step.skill else ())


def _after_unknown(step: str, scene: Scene, everything: bool) -> Scene:
    """What the step may have touched is still there to be named, but with its place and states unknown."""
    touched = {entity.id for entity in scene} if everything else Whereabouts(scene, "").touched_by(step)
    return tuple(_unplaced(entity) if entity.id in touched else entity for entity in scene)


def _unplaced(entity: Entity) -> Entity:
    traits = tuple(pair for pair in entity.attributes if pair.value not in ("true", "false"))
    return replace(entity, location=UNKNOWN if entity.exists else entity.location, attributes=traits)


def _action(step: Candidate) -> Hashable:
    if step.skill:
        return step.skill, tuple(argument.entity_id or argument.value for argument in step.arguments)
    return gist(step.text).key


def _rounds(task: Task) -> int:
    """How often the goal itself asks for the same thing: "put two mugs in the sink". A plural means two."""
    phrases = (p for text in (task.goal, task.subgoal) for clause in read(text) for p in clause.walk())
    return max([1, *(phrase.count or 1 + phrase.plural for phrase in phrases)])
