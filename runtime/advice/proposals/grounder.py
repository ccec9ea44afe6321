"""Candidates as calls of the robot's skills."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.language.words import stems
from stepgraph.runtime.advice.preconditions import KnownWorld, Preconditions
from stepgraph.runtime.advice.proposals.aims import progress, read_aims, without_conjunctions
from stepgraph.runtime.advice.proposals.context import Call, Context
from stepgraph.runtime.advice.proposals.filling import AbsentError
from stepgraph.runtime.advice.proposals.hand import with_hand
from stepgraph.runtime.advice.proposals.mentions import Lexicon
from stepgraph.runtime.advice.proposals.reader import MAX_WORDS, CallReader
from stepgraph.runtime.advice.proposals.sentences import read_sentence
from stepgraph.runtime.advice.proposals.suggestions import likely_calls
from stepgraph.task.errors import InputError
from stepgraph.task.messages import UNKNOWN, Candidate, Entity, Event
from stepgraph.task.progress import Task
from stepgraph.task.skills import SkillSet

if TYPE_CHECKING:
    from stepgraph.models.embedder import Embedder

_STEPS_READ = 64
_IN_GOAL = 5.0  # how much likelier a call is if the goal names its things
_CALLS_SCORED = 24
_PROHIBITION = re.compile(r"(?:please )?(?:do not|don['’]?t|never) (?!forget)[^,;.]*\.?", re.IGNORECASE)


class Grounder:
    """Needs no training: all that it knows of a robot is in the skill file."""

    def __init__(self, skills: SkillSet, embedder: Embedder) -> None:
        self.skills = skills
        self._reader = CallReader(skills, embedder)
        lists = {
            id(p.values): p.values for skill in skills.skills.values() for p in skill.parameters.values()
        }
        self._values = Lexicon(value for values in lists.values() for value in values.values())
        self._latest: tuple[Task, Sequence[Entity], Context] | None = None

    def ground(
        self, candidates: Sequence[Candidate], task: Task, entities: Sequence[Entity]
    ) -> list[Candidate]:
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
        weights = [_IN_GOAL if context.is_in_goal(call) else 1.0 for call in calls]
        return [*_reweighed(list(calls.values()), weights), *unfit]

    def world(self, task: Task, entities: Sequence[Entity]) -> KnownWorld:
        """The world, with the task's steps read as calls as a second witness of what is in the hand."""
        return with_hand(entities, self._context(task, entities).hand, self.skills)

    def pursue(self, task: Task, entities: Sequence[Entity]) -> tuple[bool, Candidate | None] | None:
        """For a goal made of calls: whether the world shows it reached, and the next call if not."""
        goal = without_conjunctions(read_sentence(task.goal))
        if task.subgoal or not entities or len(goal.words) > MAX_WORDS:
            return None
        # The goal means the same wherever things now are.
        unplaced = Context(self._values, (), [replace(entity, location=UNKNOWN) for entity in entities])
        aims = read_aims(goal, self._reader.readings(goal, unplaced)[0], unplaced)
        if not aims:
            return None
        state = progress(aims, self.skills, self._context(task, entities))
        return state.reached, self._candidate(state.call, 0.0) if state.call else None

    def against_goal(self, task: Task, entities: Sequence[Entity], proposed: Sequence[Candidate]) -> str:
        """Why no call can serve the goal, or "". The planner would otherwise make do with other things."""
        goal = without_conjunctions(read_sentence(task.subgoal or task.goal))
        if _PROHIBITION.fullmatch(goal.text):
            return "the goal only says what not to do"
        if len(goal.words) > MAX_WORDS:
            return ""
        context = self._context(task, entities)
        readings, reasons = self._reader.readings(goal, context)
        wanted = {stem for first in proposed[:1] if not first.skill for stem in stems(first.text)}
        read = {reading.verb for reading in readings}
        for said in (why.said for why in reasons if isinstance(why, AbsentError) and why.verb not in read):
            # "Clean the kitchen" is no call on a kitchen, so an unknown noun alone is not enough.
            if context.knows_kind(said) or wanted.issuperset(stems(said)):
                return f"the goal's {said!r} is not in the world"
        return ""

    def suggest(
        self, task: Task, entities: Sequence[Entity], score: Callable[[list[str]], Sequence[float]]
    ) -> list[Candidate]:
        """Possible calls on what the goal names, ranked by `score`: the planner's log-probabilities."""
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
            self._candidate(call, weight / total) for call, weight in zip(calls, weights, strict=True)
        ]
        return sorted(candidates, key=lambda candidate: -candidate.probability)

    def _candidate(self, call: Call, probability: float) -> Candidate:
        text = self.skills.describe(call.name, call.arguments)
        return Candidate(text, probability, "skill", call.name, call.arguments)

    def _context(self, task: Task, entities: Sequence[Entity]) -> Context:
        latest = self._latest
        if latest and latest[0] is task and latest[1] == entities:
            return latest[2]
        context = Context(self._values, (task.subgoal, task.goal), entities)
        for step in task.steps[-_STEPS_READ:]:
            if isinstance(call := self._call_of(step, context), Call):
                context.remember(call)
            else:
                context.miss_step()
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


def _reweighed(candidates: list[Candidate], weights: list[float]) -> list[Candidate]:
    """Best first. Each skill keeps its probability, shared out anew between its calls."""
    before: dict[str, float] = defaultdict(float)
    after: dict[str, float] = defaultdict(float)
    for candidate, weight in zip(candidates, weights, strict=True):
        before[candidate.skill] += candidate.probability
        after[candidate.skill] += candidate.probability * weight
    shared = [
        replace(c, probability=c.probability * weight * before[c.skill] / (after[c.skill] or 1.0))
        for c, weight in zip(candidates, weights, strict=True)
    ]
    return sorted(shared, key=lambda candidate: -candidate.probability)
