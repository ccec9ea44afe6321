"""Candidates as calls of the robot's skills."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.runtime.grounding.context import Call, Context
from stepgraph.runtime.grounding.mentions import Lexicon
from stepgraph.runtime.grounding.reader import CallReader
from stepgraph.runtime.grounding.suggestions import likely_calls
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Candidate, Entity, Event
from stepgraph.task.preconditions import Preconditions
from stepgraph.task.progress import Task
from stepgraph.task.skills import SkillSet

if TYPE_CHECKING:
    from stepgraph.models.embedder import Embedder

_STEPS_READ = 16
_CALLS_SCORED = 24


class Grounder:
    """Needs no training: all that it knows of a robot is in the skill file."""

    def __init__(self, skills: SkillSet, embedder: Embedder) -> None:
        self.skills = skills
        self._reader = CallReader(skills, embedder)
        lists = {id(p.values): p.values for skill in skills.skills.values() for p in skill.parameters.values()}
        self._values = Lexicon(value for values in lists.values() for value in values.values())
        self._latest: tuple[Task, Sequence[Entity], Context] | None = None

    def ground(self, candidates: Sequence[Candidate], task: Task, entities: Sequence[Entity]) -> list[Candidate]:
        """Wordings of one call become one candidate. Those that no skill fits come last, and say so."""
        context = self._context(task, entities)
        calls: dict[Call, Candidate] = {}
        unfit = []
        for candidate in candidates:
            call = self._reader.read(candidate.text, context)
            if isinstance(call, str):
                unfit.append(replace(candidate, conflict=call))
            elif same := calls.get(call):
                calls[call] = replace(same, probability=min(1.0, same.probability + candidate.probability))
            else:
                calls[call] = replace(candidate, skill=call.name, arguments=call.arguments)
        return [*sorted(calls.values(), key=lambda candidate: -candidate.probability), *unfit]

    def suggest(
        self, task: Task, entities: Sequence[Entity], score: Callable[[list[str]], Sequence[float]]
    ) -> list[Candidate]:
        """Possible calls on what the task names, ranked by `score`: the planner's log-probability of a text."""
        context = self._context(task, entities)
        rules = Preconditions(self.skills, context.world)
        calls = [c for c in likely_calls(self.skills, context) if not rules.objection(c.skill, c.arguments)]
        calls = calls[:_CALLS_SCORED]
        if not calls:
            return []
        texts = [self.skills.describe(call.name, call.arguments) for call in calls]
        weights = [math.exp(value) for value in score(texts)]
        total = max(1.0, sum(weights))
        candidates = [
            Candidate(text, weight / total, "skill", call.name, call.arguments)
            for call, text, weight in zip(calls, texts, weights, strict=True)
        ]
        return sorted(candidates, key=lambda candidate: -candidate.probability)

    def _context(self, task: Task, entities: Sequence[Entity]) -> Context:
        latest = self._latest
        if latest and latest[0] is task and latest[1] == entities:
            return latest[2]
        context = Context(self._values, (task.subgoal, task.goal), entities)
        for step in task.steps[-_STEPS_READ:]:
            if isinstance(call := self._call_of(step, context), Call):
                context.remember(call)
        self._latest = (task, entities, context)
        return context

    def _call_of(self, step: Event, context: Context) -> Call | str:
        if not step.skill:
            return self._reader.read(step.text, context)
        try:
            skill = self.skills[step.skill]
            return Call(skill, skill.complete(step.arguments))
        except InputError as error:  # a journal may be older than the skill file
            return str(error)
