"""The planner's own steps as advice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from stepgraph.runtime.advice.retries import same_step
from stepgraph.runtime.advice.situation import Situation
from stepgraph.task.messages import Candidate, NextSteps
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Status

if TYPE_CHECKING:
    from stepgraph.models.planner import Proposal, Query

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


def propose(planner: Proposer, situation: Situation) -> NextSteps:
    """The planner's steps, checked against the world."""
    task, scene, grounder, settings = situation.task, situation.scene, situation.grounder, situation.settings
    query = query_for(task)
    pursuit = grounder.pursue(task, scene) if grounder and settings.check_world else None
    if pursuit and pursuit[0]:
        return NextSteps(status=Status.DONE, done_probability=1.0)
    proposal = planner.propose(query, count=max(_POOL, settings.candidates), explain=settings.explain)
    candidates = situation.ground(proposal.candidates)
    if grounder and not pursuit and (reason := grounder.against_goal(task, scene, candidates)):
        refused = tuple(replace(candidate, conflict=reason) for candidate in candidates)
        return NextSteps(status=Status.OK, message=reason, candidates=refused)
    chance = proposal.done_probability
    done = bool(task.steps) and not task.failures and chance >= planner.done_threshold
    if pursuit:
        done, chance = False, 0.0
        candidates = _led_by(pursuit[1], candidates) if pursuit[1] else candidates
    candidates = situation.rank(candidates)
    if grounder and all(candidate.conflict for candidate in candidates):
        known = situation.world.entities if settings.check_world else ()
        calls = grounder.suggest(task, known, lambda texts: planner.score(query, texts))
        calls = [call for call in calls if not any(same_step(call, other) for other in candidates)]
        candidates = situation.rank([*calls, *_within(1 - _total(calls), candidates)])
    return NextSteps(
        status=Status.DONE if done else Status.OK,
        message="; ".join(proposal.warnings),
        candidates=tuple(candidates),
        done_probability=chance,
        evidence=proposal.evidence,
    )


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
