"""What to do next: the site's procedure if one matches, or else the planner's steps, checked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from stepgraph.runtime.conflicts import check
from stepgraph.runtime.library import Deviation, Library, Place
from stepgraph.runtime.retries import demote_failed, same_step
from stepgraph.runtime.settings import Settings
from stepgraph.runtime.world import without_guesses
from stepgraph.task.messages import Candidate, Entity, NextSteps
from stepgraph.task.preconditions import KnownWorld
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene

if TYPE_CHECKING:
    from stepgraph.models.planner import Proposal, Query
    from stepgraph.runtime.grounding import Grounder

_POOL = 5  # the checks need alternatives, however few candidates are shown


class Proposer(Protocol):
    """The part of `Planner` that advice needs."""

    @property
    def name(self) -> str: ...

    @property
    def done_threshold(self) -> float: ...

    def propose(self, query: Query, *, count: int = ..., explain: bool = ...) -> Proposal: ...

    def score(self, query: Query, texts: Sequence[str]) -> Sequence[float]: ...


def query_for(task: Task) -> Query:
    from stepgraph.models.planner import Query

    steps, captions = tuple(s.text for s in task.steps), tuple(s.caption for s in task.steps)
    return Query(task.goal, task.subgoal, steps, captions, task.goal_caption)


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
        checked = entities is not None and self.settings.check_world
        scene = without_guesses(tuple(entities or ()))
        world = self.grounder.world(task, scene) if self.grounder and checked else KnownWorld(scene)
        strict = self.planner is None or self.settings.mode == "library_only"
        place: Place | Deviation = Deviation("there is no library")
        if self.library is not None:
            steps = [step.text for step in task.steps]
            place = self.library.follow(task.goal, steps, subgoal=task.subgoal, strict=strict)
        if isinstance(place, Place):
            answer = self._follow(place, task, scene, world, strict)
        elif strict:
            answer = NextSteps(status="no_match", message=place.reason)
        else:
            answer = self._generate(task, scene, world)
        return replace(
            about(task, answer),
            candidates=answer.candidates[: self.settings.candidates],
            world_checked=checked,
            model=self.name,
        )

    def _follow(self, place: Place, task: Task, scene: Scene, world: KnownWorld, strict: bool) -> NextSteps:
        procedure = place.procedure
        answer = NextSteps(
            procedure=procedure.id or procedure.goal,
            procedure_step=min(place.next_index + 1, len(procedure.steps)),
            procedure_length=len(procedure.steps),
            skipped=place.skipped,
        )
        if place.next_index == len(procedure.steps):
            return replace(answer, status="done", done_probability=1.0)
        step = Candidate(procedure.steps[place.next_index], place.confidence, "library")
        step = replace(self._ground([step], task, scene)[0], text=step.text)
        # The site's own step outranks the tracker's reading of text, but not what was observed or executed.
        certain = KnownWorld([entity for entity in scene if entity.source != "text"])
        candidates = self._rank([step], task, certain)
        if candidates[0].conflict != step.conflict and not strict:
            candidates = [
                *(c for c in self._generate(task, scene, world).candidates if not c.conflict),
                *candidates,
            ]
            candidates = [*candidates[:-1][: max(1, self.settings.candidates - 1)], candidates[-1]]
        return replace(answer, status="ok", candidates=tuple(candidates))

    def _generate(self, task: Task, scene: Scene, world: KnownWorld) -> NextSteps:
        planner, query = self.planner, query_for(task)
        assert planner is not None
        pursuit = self.grounder.pursue(task, scene) if self.grounder and self.settings.check_world else None
        if pursuit and (settled := self._settled(*pursuit, task, world)):
            return settled
        proposal = planner.propose(
            query, count=max(_POOL, self.settings.candidates), explain=self.settings.explain
        )
        candidates = self._ground(proposal.candidates, task, scene)
        if self.grounder and not pursuit and (reason := self.grounder.against_goal(task, scene, candidates)):
            refused = tuple(replace(candidate, conflict=reason) for candidate in candidates)
            return NextSteps(status="ok", message=reason, candidates=refused)
        chance = proposal.done_probability
        done = bool(task.steps) and not task.failures and chance >= planner.done_threshold
        if pursuit:
            done, chance = False, 0.0
            candidates = _led_by(pursuit[1], candidates) if pursuit[1] else candidates
        candidates = self._rank(candidates, task, world)
        if self.grounder and all(candidate.conflict for candidate in candidates):
            known = world.entities if self.settings.check_world else ()
            calls = self.grounder.suggest(task, known, lambda texts: planner.score(query, texts))
            calls = [call for call in calls if not any(same_step(call, other) for other in candidates)]
            candidates = self._rank([*calls, *_within(1 - _total(calls), candidates)], task, world)
        return NextSteps(
            status="done" if done else "ok",
            message="; ".join(proposal.warnings),
            candidates=tuple(candidates),
            done_probability=chance,
            evidence=proposal.evidence,
        )

    def _settled(
        self, reached: bool, towards: Candidate | None, task: Task, world: KnownWorld
    ) -> NextSteps | None:
        """The answer where the world alone gives all that was asked for, so that the planner need not run."""
        if reached:
            return NextSteps(status="done", done_probability=1.0)
        if towards and self.settings.candidates == 1 and not self._rank([towards], task, world)[0].conflict:
            return NextSteps(status="ok", candidates=(replace(towards, probability=1.0),))
        return None

    def _ground(self, candidates: Sequence[Candidate], task: Task, scene: Scene) -> list[Candidate]:
        return self.grounder.ground(candidates, task, scene) if self.grounder else list(candidates)

    def _rank(self, candidates: list[Candidate], task: Task, world: KnownWorld) -> list[Candidate]:
        if self.settings.check_world:
            candidates = check(candidates, world, self.grounder.skills if self.grounder else None)
        failed = [
            Candidate(event.text, skill=event.skill, arguments=event.arguments) for event in task.failures
        ]
        failed = [
            attempt if attempt.skill else self._ground([attempt], task, world.entities)[0]
            for attempt in failed
        ]
        return demote_failed(candidates, failed, self.settings.max_retries)


def _led_by(step: Candidate, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The step first, with all the probability that other executable steps do not have, and at least half."""
    others = [candidate for candidate in candidates if not same_step(step, candidate)]
    others = _within(0.5, [c for c in others if c.skill] or others)
    return [replace(step, probability=1 - _total(others)), *others]


def _total(candidates: Sequence[Candidate]) -> float:
    return sum(candidate.probability for candidate in candidates)


def _within(room: float, candidates: Sequence[Candidate]) -> list[Candidate]:
    scale = min(1.0, max(0.0, room) / (_total(candidates) or 1.0))
    return [replace(candidate, probability=candidate.probability * scale) for candidate in candidates]


def about(task: Task, answer: NextSteps) -> NextSteps:
    """The answer with the task's own fields filled in."""
    return replace(answer, task_id=task.id, goal=task.goal, subgoal=task.subgoal, steps_done=task.steps_done)
