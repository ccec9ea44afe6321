"""Fits a judge. Each weight is drawn towards the judge that it starts from, so few samples change little."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from stepgraph.evaluation.checker.readings import Reading
from stepgraph.evaluation.checker.samples import Outcome
from stepgraph.models.checker.boxes import Array, Candidates, cover
from stepgraph.models.checker.evidence import Sighting, measure
from stepgraph.models.checker.judge import Judge
from stepgraph.task.checks import Change, Check

_ROBOT_PULL = 0.5
_PULL_FROM_NOTHING, _PULL_FROM_JUDGE = 0.03, 0.3
_MADE_UP = 0.3  # the weight of a failure that is made by naming a bystander
_LOOK_OTHER = 0.4  # the cosine below which the robot has left a patch


def fit(readings: Sequence[Reading], start: Judge | None) -> Judge:
    """The judge for readings that have sightings, from `start` or from nothing."""
    robot = _fit_robot(readings, start)
    cases = [(measure(seen, robot), worked, weight) for r in readings for seen, worked, weight in _cases(r)]
    first, pull = (start.tests, _PULL_FROM_JUDGE) if start else (np.zeros((3, 2)), _PULL_FROM_NOTHING)

    def loss(tests: Array) -> float:
        judge = Judge(robot, tests.reshape(first.shape))
        errors = (weight * -np.log(abs(judge.probability(evidence) - (not worked))) for evidence, worked, weight in cases)
        return float(sum(errors) + pull / 2 * ((judge.tests - first) ** 2).sum())

    return Judge(robot, minimize(loss, first.ravel().astype(float), method="L-BFGS-B", tol=1e-6).x.reshape(first.shape))


def held_out(readings: Sequence[Reading], start: Judge | None, folds: int = 5) -> list[Check]:
    """Each reading's check, by a judge that was not fitted on its source, or else on its attempt."""
    several = len({reading.source for reading in readings}) > 1
    groups = [reading.source if several else reading.attempt for reading in readings]
    fold_of = {group: number % folds for number, group in enumerate(dict.fromkeys(groups))}
    judges = {
        fold: fit([r for r, group in zip(readings, groups, strict=True) if fold_of[group] != fold], start)
        for fold in set(fold_of.values())
    }
    return [judges[fold_of[group]].check(reading.found) for reading, group in zip(readings, groups, strict=True)]


def _cases(reading: Reading) -> Iterator[tuple[Sighting, bool, float]]:
    """Sighting, truth and weight. Of several claims in a step that failed, any one may still hold."""
    worked = reading.outcome == Outcome.WORKED
    for seen in reading.sightings if worked or len(reading.found) == 1 else ():
        yield seen, worked, 1.0
        if worked and seen.claim.change == Change.PLACED and reading.bystander is not None:
            yield replace(seen, things=Candidates.only(reading.bystander)), False, _MADE_UP
            yield replace(seen, targets=Candidates.only(reading.bystander)), False, _MADE_UP


def _fit_robot(readings: Sequence[Reading], start: Judge | None) -> Array:
    examples = [example for reading in readings for example in _patches(reading)]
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
    """A few patches of the robot, and a few of other things. The robot is what left the detector's box for it."""
    if reading.robot is None:
        return
    seen, random = reading.sightings[0], np.random.default_rng(0)
    before, grid = seen.before.vectors, seen.before.patches.shape[:2]
    left = (before * seen.after.vectors).sum(1) < _LOOK_OTHER
    in_box = cover(reading.robot[0], grid).ravel() > 0.5
    near_robot = np.any([cover(box, grid, 1).ravel() for box in reading.robot], axis=0)
    named = np.any([cover(c.boxes[0], grid).ravel() > 0.5 for c in (seen.things, seen.targets) if c], axis=0)
    for chosen, label, most in ((in_box & left & ~named, True, 40), (~near_robot, False, 40), (named & ~in_box, False, 15)):
        yield before[random.permutation(np.flatnonzero(chosen))[:most]], label
