"""How often the top candidate is the call that came next, and how often it could not have been executed."""

from __future__ import annotations

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING

from tqdm import tqdm

from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.advice.conflicts import objection
from stepgraph.runtime.advice.proposals.proposing import Proposer
from stepgraph.runtime.advice.rollout import new_task
from stepgraph.runtime.advice.state import State
from stepgraph.runtime.world import World
from stepgraph.task.errors import InputError
from stepgraph.task.facts import Form
from stepgraph.task.messages import ROBOT, Argument, Candidate, Entity, Event, Time
from stepgraph.task.procedures import Procedure
from stepgraph.task.scenes import Scene, with_stated
from stepgraph.task.skills import SkillSet, bind
from stepgraph.task.vocabulary import Kind, Source

if TYPE_CHECKING:
    from stepgraph.runtime.world import StepReader

WALKING = "GotoLocation"
Call = tuple[str, ...]


def true_calls(procedure: Procedure, skills: SkillSet) -> list[Call]:
    """A call is written as its skill and then its values, with quotes around a value that has spaces."""
    where = procedure.origin or procedure.goal
    if not procedure.skills:
        raise InputError(f"{where}: scoring calls needs `skills`, with one call a step")
    try:
        calls = [tuple(shlex.split(call)) for call in procedure.skills]
        return [(skills[call[0]].name, *call[1:]) if call else () for call in calls]
    except (ValueError, InputError) as error:
        raise InputError(f"{where}: {error}") from error


def call_of(candidate: Candidate) -> Call:
    """A candidate's skill and values, as true calls are written."""
    return candidate.skill, *(argument.value for argument in candidate.arguments)


def skills_of(advisor: Advisor) -> SkillSet:
    """The advisor's skills. Raises InputError if it has none."""
    if advisor.grounder is None:
        raise InputError("scoring calls needs a skill file")
    return advisor.grounder.skills


def score_calls(
    advisor: Advisor, procedures: Sequence[Procedure], tracker: StepReader | None = None
) -> dict[str, float]:
    """Percentages over every prefix of at least one step, and their number as `calls`.

    With a tracker they are for answers given its world, which starts as the procedure's own.
    `unchecked_*` are those without.
    """
    skills = skills_of(advisor)
    truths = [true_calls(procedure, skills) for procedure in procedures]
    if advisor.planner:
        advisor = replace(advisor, planner=_Remembering(advisor.planner))  # type: ignore[arg-type]
    marks: dict[str, list[bool]] = defaultdict(list)
    for procedure, calls in zip(tqdm(procedures, "calls", disable=None), truths, strict=True):
        scenes = _scenes(procedure, tracker)
        for done, scene in zip(range(1, len(calls)), scenes, strict=False):
            task = new_task(procedure.goal, procedure.subgoal, procedure.steps[:done])
            views = {"": scene, "unchecked_": None} if tracker else {"": None}
            for prefix, entities in views.items() if calls[done] else ():
                top = next(iter(advisor.advise(task, entities).candidates), Candidate())
                for name, mark in _marks(top, calls[done], calls[:done], skills).items():
                    marks[prefix + name].append(mark)
    if not marks:
        raise InputError("there is no call to score: a procedure needs at least two steps")
    return {"calls": len(marks["call"]), **{name: 100 * fmean(rows) for name, rows in sorted(marks.items())}}


def is_impossible(
    candidate: Candidate, earlier: Sequence[Call], skills: SkillSet, *, by_name: bool = True
) -> bool:
    """Judged from the true calls so far, where all is known: the hand holds just what they left in it.

    Without `by_name`, only whether the hand is full counts. Text often calls a `butterknife` a `knife`.
    """
    if not candidate.skill:
        return False
    scene: Scene = ()
    for name, *values in filter(None, earlier):
        with suppress(InputError):  # some of ALFRED's own calls lack their argument
            effects = skills.effects(name, [Argument(value=value) for value in values])
            scene = with_stated(scene, effects, Source.SKILL, Time())
    skill, arguments = skills[candidate.skill], [replace(a, entity_id="") for a in candidate.arguments]
    held = [entity.name for entity in scene if entity.location == ROBOT]
    needed = [bind(fact.subject, arguments) for fact in skill.requires if fact.is_holding]
    if not by_name:
        return any(fact.kind == Form.HAND_EMPTY for fact in skill.requires) if held else bool(needed)
    if any(not held or (thing.name and thing.value not in held) for thing in needed):
        return True
    return bool(objection(State(scene, skills), skill, arguments))


def _marks(top: Candidate, truth: Call, earlier: Sequence[Call], skills: SkillSet) -> dict[str, bool]:
    marks = {"skill": top.skill == truth[0], "call": call_of(top) == truth}
    if truth[0] != WALKING and WALKING in skills.skills:
        marks |= {f"{name}_without_goto": mark for name, mark in marks.items()}
    return marks | {
        "impossible": is_impossible(top, earlier, skills),
        "impossible_hand": is_impossible(top, earlier, skills, by_name=False),
        "no_skill": not top.skill,
    }


def _scenes(procedure: Procedure, tracker: StepReader | None) -> Iterator[Sequence[Entity] | None]:
    world = World(tracker, procedure.world or ()) if tracker else None
    events = [
        Event(kind=Kind.GOAL, text=procedure.goal),
        *(Event(kind=Kind.STEP, text=s) for s in procedure.steps),
    ]
    for revision, event in enumerate(events, 1):
        scene = world.apply(replace(event, revision=revision)).entities if world else None
        if event.kind == Kind.STEP:
            yield scene


class _Remembering:
    """A planner that is asked the same twice in a row runs once."""

    def __init__(self, planner: Proposer) -> None:
        self.name, self.done_threshold, self.score = planner.name, planner.done_threshold, planner.score
        self.propose = lru_cache(maxsize=1)(planner.propose)
