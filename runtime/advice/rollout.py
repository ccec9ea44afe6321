"""Whole plans: the advisor rolled forward over an imagined task and world."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.language.words import stems
from stepgraph.runtime.advice.proposals import english
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import UNKNOWN, Candidate, Entity, Event, Time
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene, facts, with_stated

if TYPE_CHECKING:
    from stepgraph.runtime.advice.advisor import Advisor

DEFAULT_STEPS = 20
MAX_STEPS = 200
_ALTERNATIVES = 5
_PLURAL = re.compile(r"\b[a-z]{2,}[^isu\W]s\b", re.IGNORECASE)


def new_task(goal: str, subgoal: str = "", steps: Sequence[str] = ()) -> Task:
    """A task that is in no log. Bad text raises InputError."""
    drafts = [Event(kind="goal", text=goal), Event(kind="subgoal", text=subgoal)]
    task = Task()
    for draft in (*drafts, *(Event(kind="step", text=step) for step in steps)):
        task = task.after(checked(draft))
    return task


class Rollout(Iterator[Candidate]):
    """Each `next` makes one more step, so a caller can serve live events or cancel in between.

    At the end `stop_reason` is `done`, `step_limit`, `loop`, `blocked` or `no_match`.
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
        self._task = task
        self._scene: Scene | None = tuple(entities or ()) if self._skills or entities is not None else None
        self._limit = max_steps
        self._rounds = _rounds(task)
        self._taken = Counter(self._key(Candidate(step.text)) for step in task.steps)

    def __next__(self) -> Candidate:
        step = None if self.stop_reason else self._choose()
        if step is None:
            raise StopIteration
        self._taken[self._key(step)] += 1
        self.steps.append(step)
        event = Event(kind="step", text=step.text, skill=step.skill, arguments=step.arguments)
        self._task = self._task.after(event)
        if self._skills and step.skill:
            effects = self._skills.effects(step.skill, step.arguments)
            self._scene = with_stated(self._scene or (), effects, "skill", Time())
        else:  # nothing says what this step did to the world
            self._scene = tuple(map(_unplaced, self._scene or ())) if self._skills else None
        return step

    def _choose(self) -> Candidate | None:
        answer = self._advisor.advise(self._task, self._scene)
        if answer.status != "ok":
            return self._stop(answer.status, answer.message)
        # A site's procedure has an end of its own, and may repeat a step as often as it likes.
        limit = self._limit or (MAX_STEPS if answer.procedure else DEFAULT_STEPS)
        if len(self.steps) >= limit:
            return self._stop("step_limit", f"the task is not done after {limit} step{'s' * (limit > 1)}")
        if answer.candidates and answer.candidates[0].source == "library":
            return answer.candidates[0]
        possible = [candidate for candidate in answer.candidates if not candidate.conflict]
        if not possible:
            reasons = (f"{candidate.text} ({candidate.conflict})" for candidate in answer.candidates)
            return self._stop("blocked", f"no next step is possible: {next(reasons, 'none was proposed')}")
        fresh = [candidate for candidate in possible if not self._repeats(candidate)]
        return fresh[0] if fresh else self._stop("loop", "every next step would repeat an earlier one")

    def _stop(self, reason: str, message: str) -> Candidate | None:
        self.stop_reason, self.message = reason, message
        return None

    def _repeats(self, step: Candidate) -> bool:
        if self.steps and _action(step) == _action(self.steps[-1]):
            return True
        return self._taken[self._key(step)] >= self._rounds

    def _key(self, step: Candidate) -> Hashable:
        """A call made again in a changed world is no loop."""
        return _action(step), frozenset(facts(self._scene or ()) if step.skill else ())


def _unplaced(entity: Entity) -> Entity:
    """Still there to be named, but with its place and its on-or-off states unknown."""
    traits = tuple(pair for pair in entity.attributes if pair.value not in ("true", "false"))
    return replace(entity, location=UNKNOWN if entity.exists else entity.location, attributes=traits)


def _action(step: Candidate) -> Hashable:
    if step.skill:
        return step.skill, tuple(argument.entity_id or argument.value for argument in step.arguments)
    return tuple(stem for stem in stems(step.text) if stem not in english.DETERMINERS | english.BREAKS)


def _rounds(task: Task) -> int:
    """How often the goal itself asks for the same thing: "put two mugs in the sink". A plural means two."""
    text = f"{task.goal} {task.subgoal}"
    words, plural = stems(text), bool(_PLURAL.search(text))
    counts = [english.NUMBER_WORDS.get(word, word) for word in words]
    small = [int(count) for count in counts if count in english.NUMBER_WORDS.values()]
    return max([1 + plural, *small, *(2 for word in words if word in english.TWICE)])
