"""How often a plan made from the goal alone is the plan that was carried out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from statistics import fmean

from tqdm import tqdm

from stepgraph.evaluation.calls import WALKING, Call, call_of, skills_of, true_calls
from stepgraph.runtime.advice.advisor import Advisor
from stepgraph.runtime.advice.rollout import Rollout, new_task
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure
from stepgraph.task.vocabulary import Status


def score_plans(advisor: Advisor, procedures: Sequence[Procedure]) -> dict[str, float]:
    """Percentages of plans that have the right calls or skills, walking aside, and that end as done."""
    if not procedures:
        raise InputError("there is no plan to score")
    truths = [_handling(true_calls(procedure, skills_of(advisor))) for procedure in procedures]
    rows = []
    for procedure, truth in zip(tqdm(procedures, "plans", disable=None), truths, strict=True):
        rollout = Rollout(advisor, new_task(procedure.goal, procedure.subgoal), procedure.world or ())
        plan = _handling(map(call_of, rollout))
        rows.append((plan == truth, _names(plan) == _names(truth), rollout.stop_reason == Status.DONE))
    shares = (100 * fmean(column) for column in zip(*rows, strict=True))
    return {"plans": len(rows), **dict(zip(("exact_plan", "plan_skills", "plan_done"), shares, strict=True))}


def _handling(calls: Iterable[Call]) -> list[Call]:
    return [call for call in calls if call and call[0] != WALKING]


def _names(calls: Iterable[Call]) -> list[str]:
    return [call[0] for call in calls]
