"""The planner's own steps as advice, governed by the goal and checked against the world."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from stepgraph.language.bans import broken_ban, doubtfully_banned, without_bans
from stepgraph.language.chores import Standing, standing
from stepgraph.language.replies import with_second_thoughts
from stepgraph.language.whereabouts import Whereabouts
from stepgraph.models.planner.query import MAX_FACTS, Proposal, Query
from stepgraph.runtime.advice.retries import same_step
from stepgraph.runtime.advice.situation import Situation
from stepgraph.task.messages import Candidate, NextSteps, joined
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Origin, Source, Status

_POOL = 5  # the checks need alternatives, however few candidates are shown
_DUE = 0.8  # the least probability of a step that the goal itself asks for
_NONSENSE = 0.02  # an alternative that is less likely is seldom a step at all
WEAK = "this is only a guess, and more often wrong than right"


class Proposer(Protocol):
    """The part of `Planner` that advice needs."""

    @property
    def name(self) -> str: ...

    @property
    def done_threshold(self) -> float: ...

    def propose(self, query: Query, *, count: int = ..., explain: bool = ...) -> Proposal:
        """At most `count` next steps, and the chance that the task is over."""

    def score(self, query: Query, texts: Sequence[str]) -> Sequence[float]:
        """Each text's mean log-probability a token, as the next step."""


def query_for(task: Task, world: Whereabouts) -> Query:
    """What the planner is asked about a task."""
    steps, captions = tuple(s.text for s in task.steps), tuple(s.caption for s in task.steps)
    goal = without_bans(task.goal) or task.goal
    return Query(goal, without_bans(task.subgoal), steps, captions, task.goal_caption, world.facts(MAX_FACTS))


def propose(planner: Proposer, situation: Situation) -> NextSteps:
    """The planner's steps for the situation's task, or `done`, or `blocked` if the goal forbids them all."""
    task, grounder, settings = situation.task, situation.grounder, situation.settings
    if refusal := _refusal(task):
        return NextSteps(status=Status.BLOCKED, message=refusal)
    waiting = _standing(situation)
    stands = Standing() if grounder else waiting
    if stands.is_complete and not task.failures:
        return NextSteps(status=Status.DONE, done_probability=1.0)
    wanted = "\n".join(filter(None, map(without_bans, (task.subgoal, task.goal))))
    world = Whereabouts(situation.believed if situation.checked else (), wanted)
    if not (grounder or task.steps) and (tool := world.tool_step()):
        stands = replace(stands, step=tool, is_plain=True)
    query = query_for(task, world)
    ask = partial(planner.propose, count=max(_POOL, settings.candidates), explain=settings.explain)
    proposal = ask(query)
    captions = (query.goal_caption, *query.captions)
    if any(waiting.is_misled_by(captions, first.text) for first in proposal.candidates[:1]):
        proposal = ask(query := query.with_only(()))
    chance = proposal.done_probability
    done = bool(task.steps) and not task.failures and chance >= planner.done_threshold
    candidates = _allowed(proposal.candidates, task)
    if stands.step:
        candidates, done, chance = _towards(stands, candidates, world, done or not candidates), False, 0.0
    candidates = _allowed(_placed(candidates, world), task)
    candidates = situation.rank(situation.ground(candidates))
    if grounder and all(candidate.conflict for candidate in candidates):
        known = situation.believed if settings.check_world else ()
        calls = _allowed(grounder.suggest(task, known, lambda texts: planner.score(query, texts)), task)
        calls = [call for call in calls if not any(same_step(call, other) for other in candidates)]
        candidates = situation.rank([*calls, *_within(1 - _total(calls), candidates)])
    if proposal.candidates and not candidates and not done:
        return NextSteps(
            status=Status.BLOCKED, message="the goal forbids every step that the planner thought of"
        )
    return NextSteps(
        status=Status.DONE if done else Status.OK,
        message=joined(
            *proposal.warnings, *(() if done else _doubts(candidates, world, proposal.weak_below))
        ),
        candidates=(*candidates[:1], *(c for c in candidates[1:] if c.probability >= _NONSENSE)),
        done_probability=chance,
        evidence=proposal.evidence,
    )


def _refusal(task: Task) -> str:
    if not (without_bans(task.goal) or task.subgoal):
        return "the goal only says what not to do"
    if with_second_thoughts(task.goal)[1:]:
        return "the goal corrects itself; give it again as it is meant"
    unclear = doubtfully_banned(task.goal)
    return unclear and f"the goal may forbid {unclear!r} or ask for it; give it a sentence of its own"


def _placed(candidates: Sequence[Candidate], world: Whereabouts) -> list[Candidate]:
    """The candidates with the world's own places. Those that differed only in the place become one."""
    merged: dict[str, Candidate] = {}
    for candidate in candidates:
        text = world.placed(candidate.text)
        earlier = merged.get(text, Candidate()).probability
        merged[text] = replace(candidate, text=text, probability=earlier + candidate.probability)
    return sorted(merged.values(), key=lambda candidate: -candidate.probability)


def _doubts(candidates: Sequence[Candidate], world: Whereabouts, weak_below: float) -> Iterator[str]:
    for first in candidates[:1]:
        yield world.doubt(first.text)
        yield WEAK * (first.probability < weak_below)


def _standing(situation: Situation) -> Standing:
    """The subgoal comes first."""
    task, steps = situation.task, [step.text for step in situation.task.steps]
    known = [e for e in situation.scene if e.exists and (situation.checked or e.source != Source.WORLD)]
    then = standing(task.goal, steps, known)
    if not task.subgoal:
        return then
    first = standing(task.subgoal, steps, known)
    return (
        first
        if first.step
        else then
        if first.is_complete
        else replace(then, is_plain=False, is_complete=False)
    )


def _allowed(candidates: Sequence[Candidate], task: Task) -> list[Candidate]:
    steps = [step.text for step in task.steps]
    return [
        c
        for c in candidates
        if not any(broken_ban(goal, steps, c.text) for goal in (task.goal, task.subgoal))
    ]


def _towards(
    stands: Standing, candidates: list[Candidate], world: Whereabouts, urgent: bool
) -> list[Candidate]:
    """The candidates, led by the step that is due, unless the planner may know better how to get there."""
    if not urgent and not stands.is_plain:
        return candidates
    if not urgent and stands.is_on_the_way((walk := candidates[0]).text):
        return [replace(walk, text=world.way_to(stands.step, walk.text)), *candidates[1:]]
    refined = (first.text for first in candidates[:1] if stands.is_refined_by(first.text))
    due = Candidate(next(refined, stands.step), source=Origin.GENERATED)
    same = [candidate for candidate in candidates if same_step(candidate, due)]
    others = _within(1 - _DUE, [c for c in candidates if c not in same and stands.is_served_by(c.text)])
    chance = min(max(_DUE, _total(same)), 1 - _total(others))
    return [replace(due, probability=chance), *others]


def _total(candidates: Sequence[Candidate]) -> float:
    return sum(candidate.probability for candidate in candidates)


def _within(room: float, candidates: Sequence[Candidate]) -> list[Candidate]:
    scale = min(1.0, max(0.0, room) / (_total(candidates) or 1.0))
    return [replace(candidate, probability=candidate.probability * scale) for candidate in candidates]
