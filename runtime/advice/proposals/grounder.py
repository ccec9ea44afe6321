"""Steps in words as calls of the robot's skills."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import TYPE_CHECKING

from stepgraph.language.gists import gist
from stepgraph.language.waiting import waiting_time
from stepgraph.runtime.advice.conflicts import HAND, objection
from stepgraph.runtime.advice.proposals.calls import CallReader
from stepgraph.runtime.advice.proposals.referents import Call, Referents, ValueNames
from stepgraph.runtime.advice.state import State
from stepgraph.task.errors import InputError
from stepgraph.task.messages import ROBOT, UNKNOWN, Argument, Candidate, Entity, Event
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene
from stepgraph.task.skills import Parameter, Skill, SkillSet
from stepgraph.task.vocabulary import Origin, Source

if TYPE_CHECKING:
    from stepgraph.models.embedder import Embedder

_STEPS_READ = 64
_IN_GOAL, _IN_WORLD = (
    5.0,
    10.0,
)  # how much likelier a call is if the goal names its things, or the world has them
_CALLS_SCORED, _CALLS_A_SKILL, _VALUES_AN_ARGUMENT = 24, 16, 4


class Grounder:
    """Needs no training: all that it knows of a robot is in the skill file."""

    def __init__(self, skills: SkillSet, embedder: Embedder) -> None:
        self.skills = skills
        self._reader = CallReader(skills, embedder)
        lists = {
            id(p.values): p.values for skill in skills.skills.values() for p in skill.parameters.values()
        }
        self._lists = {key: ValueNames(values) for key, values in lists.items()}
        self._latest: tuple[Task, Sequence[Entity], Referents] | None = None

    def ground(self, candidates: Sequence[Candidate], task: Task, scene: Sequence[Entity]) -> list[Candidate]:
        """The candidates with their calls. Wordings of one call become one candidate.

        Those that no skill fits come last, and say so. A step that only waits needs no skill.
        """
        things = self._things(task, scene)
        calls: dict[Call, Candidate] = {}
        unfit = []
        for candidate in candidates:
            call = self._reader.likeliest(candidate.text, things)
            if isinstance(call, str):
                waits = candidate.source != Origin.GENERATED and waiting_time(candidate.text) is not None
                unfit.append(candidate if waits else replace(candidate, conflict=call))
            elif same := calls.get(call):
                calls[call] = replace(same, probability=min(1.0, same.probability + candidate.probability))
            else:
                calls[call] = replace(candidate, skill=call.name, arguments=call.arguments)
        weights = [
            _IN_GOAL ** things.is_in_goal(call) * _IN_WORLD ** things.is_in_world(call) for call in calls
        ]
        return [*_reweighed(list(calls.values()), weights), *unfit]

    def call_of(
        self,
        text: str,
        task: Task,
        scene: Sequence[Entity],
        expected: Sequence[Candidate] = (),
        *,
        failed: bool = False,
    ) -> Candidate | None:
        """The call that the report of a step, or with `failed` of a failure, surely means. It uses no model.

        `scene` is the world before the report, and `expected` are the candidates that it answers.
        """
        calls = [(candidate, call) for candidate in expected if (call := self._stated(candidate))]
        echoed = next((call for candidate, call in calls if gist(candidate.text).key == gist(text).key), None)
        things = Referents(self._lists, "", scene)
        call = echoed or self._reader.certain(text, things, [call for _, call in calls], failed)
        return Candidate(text, 1.0, Origin.SKILL, call.name, call.arguments) if call else None

    def with_hand(self, task: Task, scene: Scene) -> Scene:
        """The scene, with the hand as the task's calls leave it, unless more than text has told it."""
        things = self._things(task, scene)
        held = [entity for entity in scene if entity.location == ROBOT]
        if not (things.hand_is_told and self.skills.one_handed) or any(e.source != Source.TEXT for e in held):
            return scene
        if things.carried is None:  # one step may put a thing down and take another, and gives one call
            return scene if held else (*scene, HAND)
        thing = things.scene.get(things.carried.entity_id) or Entity(
            things.carried.value, things.carried.value
        )
        if thing.source not in ("", Source.TEXT):
            return scene
        others = (replace(e, location=UNKNOWN) if e in held else e for e in scene if e.id != thing.id)
        return (*others, replace(thing, location=ROBOT, exists=True))

    def suggest(
        self, task: Task, scene: Scene, score: Callable[[list[str]], Sequence[float]]
    ) -> list[Candidate]:
        """Possible calls on what the goal names, ranked by `score`: the planner's log-probabilities."""
        state = State(scene, self.skills)
        calls = [
            c for c in self._on_goal(self._things(task, scene)) if not objection(state, c.skill, c.arguments)
        ]
        texts = [self.skills.describe(call.name, call.arguments) for call in calls[:_CALLS_SCORED]]
        weights = [math.exp(value) for value in score(texts)] if texts else []
        candidates = (
            Candidate(text, weight / max(1.0, sum(weights)), Origin.GENERATED, call.name, call.arguments)
            for call, text, weight in zip(calls, texts, weights, strict=False)
        )
        return sorted(candidates, key=lambda candidate: -candidate.probability)

    def _on_goal(self, things: Referents) -> Iterator[Call]:
        """Their number is bounded, however long the lists are. A number or a text is never made up."""

        def options(skill: Skill, parameter: Parameter) -> list[Argument]:
            if parameter.is_free:
                return [Argument(parameter.name, parameter.default)] * bool(parameter.default)
            named = (key for m in things.in_goal(parameter) for key in things.ranked(m, skill, parameter)[:1])
            keys = things.held(skill, parameter) or list(dict.fromkeys(named))
            return [things.argument(skill, parameter, key) for key in keys[:_VALUES_AN_ARGUMENT]]

        for skill in self.skills.skills.values():
            for arguments in islice(
                product(*(options(skill, p) for p in skill.parameters.values())), _CALLS_A_SKILL
            ):
                if len({(argument.value, argument.entity_id) for argument in arguments}) == len(arguments):
                    yield Call(skill.name, arguments, skill)

    def _things(self, task: Task, scene: Sequence[Entity]) -> Referents:
        latest = self._latest
        if latest and latest[0] is task and latest[1] == scene:
            return latest[2]
        said = " ".join(step.text for step in task.steps[-_STEPS_READ:]).lower()
        described = [e for e in scene if e.source != Source.TEXT or e.name.lower() not in said]
        things = Referents(self._lists, "\n".join((task.subgoal, task.goal)), scene, described)
        for step in task.steps[-_STEPS_READ:]:
            call = self._stated(step) if step.skill else self._reader.likeliest(step.text, things)
            things.remember(call if isinstance(call, Call) else None)
        self._latest = (task, scene, things)
        return things

    def _stated(self, step: Event | Candidate) -> Call | None:
        with suppress(InputError):  # a journal may be older than the skill file
            return Call(step.skill, self.skills[step.skill].complete(step.arguments), self.skills[step.skill])
        return None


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
