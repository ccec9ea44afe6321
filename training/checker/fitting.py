"""Fits a judge. Each weight is drawn towards the judge that it starts from, so few samples change little."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from stepgraph.evaluation.checker.readings import Reading
from stepgraph.evaluation.checker.samples import Outcome
from stepgraph.models.checker.boxes import Array, Candidates, cover
from stepgraph.models.checker.evidence import LocatedClaim, measure
from stepgraph.models.checker.judge import Judge, believed
from stepgraph.task.checks import Change, Check
from stepgraph.task.errors import InputError

_ROBOT_PULL = 0.5
_PULL_FROM_NOTHING, _PULL_FROM_JUDGE = 0.03, 0.3
_MADE_UP = 0.3  # the weight of a failure that is made by naming a bystander
_LOOK_OTHER = 0.4  # the cosine below which the robot has left a patch
_FEWEST, _FEWEST_FROM_NOTHING = 5, 20  # attempts


class _Case(NamedTuple):
    """`inputs` has a row for each choice of boxes, and `chances` their chances."""

    inputs: Array
    chances: Array
    worked: bool
    weight: float


def check_enough(readings: Sequence[Reading], start: Judge | None) -> None:
    """Raise InputError, with the commonest reason, if too few steps could be seen to fit a judge."""
    seen = {r.attempt for r in readings if r.located and r.outcome == Outcome.WORKED}
    if len(seen) < (needed := _FEWEST if start else _FEWEST_FROM_NOTHING):
        reasons = Counter(
            one.reason for r in readings for one in r.found if isinstance(one, Check) and one.reason
        )
        why = "".join(f"; of the others, mostly {reason}" for reason, _ in reasons.most_common(1))
        raise InputError(f"it takes {needed} steps that worked in plain view, and there are {len(seen)}{why}")


def fit(readings: Sequence[Reading], start: Judge | None) -> Judge:
    """The judge for these readings, from `start` or from nothing."""
    robot = _fit_robot(readings, start)
    moving: list[_Case] = []
    placing: list[_Case] = []
    for seen, worked, weight in (case for reading in readings for case in _examples(reading)):
        evidence = measure(seen, robot)
        cases, inputs = (placing, evidence.of_placing) if seen.targets else (moving, evidence.of_moving)
        cases.append(_Case(inputs.reshape(-1, inputs.shape[-1]), evidence.chances.ravel(), worked, weight))
    if start:
        return Judge(
            robot, *map(_fit_test, (moving, placing), (start.moved, start.placed), [_PULL_FROM_JUDGE] * 2)
        )
    return Judge(
        robot, *map(_fit_test, (moving, placing), (np.zeros(3), np.zeros(5)), [_PULL_FROM_NOTHING] * 2)
    )


def _fit_test(cases: Sequence[_Case], first: Array, pull: float) -> Array:
    """A test stays as it was unless it has cases of both kinds, or it would learn to always say one."""
    if len({case.worked for case in cases}) < 2:
        return first
    most = max(len(case.chances) for case in cases)
    inputs = np.stack([np.pad(case.inputs, ((0, most - len(case.inputs)), (0, 0))) for case in cases])
    chances = np.stack([np.pad(case.chances, (0, most - len(case.chances))) for case in cases])
    worked, weights = np.array([case.worked for case in cases]), np.array([case.weight for case in cases])
    # Recordings are mostly of successes, and that must not make a success likelier whatever is seen.
    weights[worked] *= min(1.0, weights[~worked].sum() / weights[worked].sum())

    def loss(test: Array) -> float:
        probability, shift = believed(inputs, test, chances)[0], test - first
        if not first.any():
            shift[-1] = 0  # with nothing to start from, the bias is free
        return float(
            -weights @ np.log(np.where(worked, probability, 1 - probability)) + pull / 2 * shift @ shift
        )

    return np.asarray(minimize(loss, first.astype(float), method="L-BFGS-B").x)


def held_out(readings: Sequence[Reading], start: Judge | None, folds: int = 5) -> list[Check]:
    """Each reading's check, by a judge that was not fitted on its source, or else on its attempt."""
    several = len({reading.source for reading in readings}) > 1
    groups = [reading.source if several else reading.attempt for reading in readings]
    fold_of = {group: number % folds for number, group in enumerate(dict.fromkeys(groups))}
    judges = {
        fold: fit([r for r, group in zip(readings, groups, strict=True) if fold_of[group] != fold], start)
        for fold in set(fold_of.values())
    }
    return [
        judges[fold_of[group]].check(reading.found) for reading, group in zip(readings, groups, strict=True)
    ]


def _examples(reading: Reading) -> Iterator[tuple[LocatedClaim, bool, float]]:
    """Claim, truth and weight. Of several claims in a step that failed, any one may still hold."""
    worked = reading.outcome == Outcome.WORKED
    for seen in reading.located if worked or len(reading.found) == 1 else ():
        yield seen, worked, 1.0
        if worked and seen.claim.change == Change.PLACED and reading.bystander is not None:
            yield replace(seen, things=Candidates.only(reading.bystander)), False, _MADE_UP
            yield replace(seen, targets=Candidates.only(reading.bystander)), False, _MADE_UP


def _fit_robot(readings: Sequence[Reading], start: Judge | None) -> Array:
    examples = [example for reading in readings for example in _patches(reading)]
    if start and not examples:
        return start.robot
    vectors = np.concatenate([rows for rows, _ in examples])
    vectors = np.column_stack([vectors, np.ones(len(vectors), np.float32)])
    labels = np.concatenate([np.full(len(rows), label) for rows, label in examples])
    first = start.robot if start else np.zeros(vectors.shape[1])

    def loss(weights: Array) -> tuple[float, Array]:
        logits, shift = vectors @ weights.astype(np.float32), weights - first
        total = (np.logaddexp(0, logits) - labels * logits).sum() + _ROBOT_PULL / 2 * shift @ shift
        return float(total), (expit(logits) - labels).astype(np.float32) @ vectors + _ROBOT_PULL * shift

    return np.asarray(minimize(loss, first.astype(float), jac=True, method="L-BFGS-B", tol=1e-5).x)


def _patches(reading: Reading) -> Iterator[tuple[Array, bool]]:
    """A few patches of the robot, and of other things. The robot is what left the detector's box for it."""
    if reading.robot is None:
        return
    seen, random = reading.located[0], np.random.default_rng(0)
    before, grid = seen.before.vectors, seen.before.patches.shape[:2]
    left = (before * seen.after.vectors).sum(1) < _LOOK_OTHER
    in_box = cover(reading.robot[0], grid).ravel() > 0.5
    near_robot = np.any([cover(box, grid, 1).ravel() for box in reading.robot], axis=0)
    named = np.any([cover(c.boxes[0], grid).ravel() > 0.5 for c in (seen.things, seen.targets) if c], axis=0)
    for chosen, label, most in (
        (in_box & left & ~named, True, 40),
        (~near_robot, False, 40),
        (named & ~in_box, False, 15),
    ):
        yield before[random.permutation(np.flatnonzero(chosen))[:most]], label
