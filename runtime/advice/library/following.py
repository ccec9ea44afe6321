"""A site's procedure as advice."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial

from stepgraph.language.directions.phrases import as_sentence
from stepgraph.runtime.advice.library.choosing import Choice, Standing
from stepgraph.runtime.advice.library.executing import as_report, candidates_for, is_on_the_way
from stepgraph.runtime.advice.library.library import Library
from stepgraph.runtime.advice.library.place import Owed, Place, due
from stepgraph.runtime.advice.library.questions import Need, need_at, question
from stepgraph.runtime.advice.library.route import Step
from stepgraph.runtime.advice.library.runs import Run
from stepgraph.runtime.advice.situation import Situation
from stepgraph.task.messages import NextSteps, joined
from stepgraph.task.procedures import Procedure
from stepgraph.task.progress import MAX_STEPS_KEPT
from stepgraph.task.vocabulary import Status

_STATUSES = {Need.STEP: Status.OK, Need.NOTHING: Status.DONE, Need.GIVING_UP: Status.BLOCKED}


def follow(library: Library, situation: Situation, strict: bool) -> NextSteps | None:
    """The next step of the task's procedure, or a question about it.

    It is None for a task that has no procedure, unless `strict` wants the reason.
    """
    task, scene = situation.task, situation.scene if situation.settings.check_world else ()
    retries = situation.settings.max_retries
    choice = library.choose(task, scene, strict, retries, partial(as_report, situation))
    if choice.standing == Standing.UNMATCHED:
        hint = "".join(f'; the nearest is "{near.goal}"' for near in library.nearest(task.goal)[:1] if strict)
        message = f'no procedure has the goal or id "{task.goal}"{hint}'
        return NextSteps(status=Status.NO_MATCH, message=message) if strict else None
    (best, odds), in_doubt = choice.ranked[0], choice.standing == Standing.IN_DOUBT
    run = best.run
    if in_doubt and strict:
        names = ", ".join(p.id or p.origin or p.goal for p in _offered(choice))
        message = f"several procedures fit and their next steps differ ({names}); give an id as the goal"
        return NextSteps(status=Status.NO_MATCH, message=message)
    if in_doubt:
        return NextSteps(status=Status.ASK, message=_which_procedure(choice))
    if task.forgotten:
        message = f"a procedure cannot be followed past {MAX_STEPS_KEPT:,} reports"
        return NextSteps(status=Status.BLOCKED, message=message, procedure=run.job.procedure.name)
    if run.obstacle:
        return NextSteps(status=Status.NO_MATCH if run.history else Status.BLOCKED, message=run.obstacle)
    return _advice(run, run.place(run.truths(scene)), (1 + math.tanh(odds / 2)) / 2, situation)


def _advice(run: Run, place: Place, confidence: float, situation: Situation) -> NextSteps:
    route, procedure, steps = run.route, run.job.procedure, due(run.route, place)
    if place.stray and steps and is_on_the_way(situation, place.stray, route.steps[steps[0].at]):
        place = place._replace(stray="")
    need = need_at(route, place, run.job.max_retries)
    station = route.at(steps[0].at if steps else place.at if need != Need.ACCOUNT else place.skipped[0].at)
    answer = NextSteps(
        status=_STATUSES.get(need, Status.ASK),
        procedure=procedure.name,
        procedure_step=station.number if station else len(procedure.steps),
        procedure_length=len(procedure.steps),
        skipped=tuple(route.steps[at].text for at in sorted([*(o.at for o in place.skipped), *place.waived])),
        done_probability=float(need == Need.NOTHING),
    )
    unheard = f'"{run.unheard}" does not answer that' if run.unheard else ""
    if route.missing:
        asked = " and ".join(f"the {p.name.replace('_', ' ')}" for p in route.missing)
        message = f"{procedure.name} needs {asked}. What is the {route.missing[0].name.replace('_', ' ')}?"
        return replace(answer, status=Status.ASK, message=joined(message, unheard), done_probability=0.0)
    if need != Need.STEP:
        warnings = station.warnings if station and need == Need.FINDING else ()
        asked = joined(*warnings, question(route, place, need), unheard * (need != Need.NOTHING))
        return replace(answer, message=asked)
    step, begun = route.steps[steps[0].at], steps[0].left < route.steps[steps[0].at].total
    # Other steps are offered only where none is under way, and none has a warning that would be missed.
    alone = begun or step.thing or steps[0].undone
    others = [] if alone else [owed for owed in steps[1:] if not route.steps[owed.at].warnings]
    offered = [(_remainder(route.steps[owed.at], owed), owed.left) for owed in (steps[0], *others)]
    candidates = candidates_for(situation, offered, confidence)
    progress = f"{step.total - steps[0].left} of {step.total} done" if begun else ""
    if steps[0].undone and offered[0][0].text != step.text:
        progress += f'the rest of "{step.text}"'
    return replace(answer, candidates=candidates, message=joined(*step.warnings, step.round, progress))


def _remainder(step: Step, owed: Owed) -> Step:
    """To give all of a step that is begun would have its first action done twice."""
    return replace(step, text=as_sentence(", then ".join(owed.undone)), meaning="") if owed.undone else step


def _offered(choice: Choice) -> list[Procedure]:
    return [contender.run.job.procedure for contender in (choice.ranked[0][0], *choice.rivals)][:5]


def _which_procedure(choice: Choice) -> str:
    best, *others = map(_named, _offered(choice))
    rivals = f", or name another: {', '.join(others)}" if others else ""
    return f"Do you mean the procedure {best}? Answer yes or no{rivals}"


def _named(procedure: Procedure) -> str:
    marks = ", ".join(filter(None, (procedure.id, procedure.subgoal)))
    return f'"{procedure.goal}"' + (marks and f" ({marks})")
