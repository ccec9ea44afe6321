"""From evidence to a verdict. These few weights are all of the checker that is fitted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logsumexp, softmax

from stepgraph.models.checker.boxes import Array
from stepgraph.models.checker.evidence import Evidence, Sighting, measure
from stepgraph.task.checks import Change, Check, Claim, Verdict

SURE = 0.75  # the probability, either way, from which there is a verdict
_MISTAKEN = 0.03  # the chance that none of the boxes holds the thing, whatever the evidence
_HIDDEN, _BEGAN_THERE, _STRAYED = 0.8, 0.9, 0.4


@dataclass(frozen=True)
class Judge:
    """`robot` tells the robot's patches. `tests` holds a weight and a bias for each of three logistic tests:
    that the thing has left its place, that it has arrived, and that it looks different.
    """

    robot: Array
    tests: Array

    def check(self, sightings: Sequence[Sighting | Check]) -> Check:
        """The verdict on a step. It has worked only if each claim holds, so the least likely one speaks for it."""
        checks = [self._check(one) if isinstance(one, Sighting) else one for one in sightings]
        worst = min(checks, key=lambda check: check.probability)
        return replace(worst, boxes=tuple(box for check in checks for box in check.boxes))

    def _check(self, sighting: Sighting) -> Check:
        claim, evidence = sighting.claim, measure(sighting, self.robot)
        probability = self.probability(evidence)
        if claim.change == Change.HELD and probability > 1 - SURE:  # it has moved, but is it in the hand?
            probability = max(0.5, self.probability(replace(evidence, change=Change.PLACED)))
        # A success is about the boxes that show it best, and a failure about those that the detector chose.
        weights = softmax(self._log_odds(evidence)) if probability > 0.5 else evidence.chances
        thing, target = np.unravel_index(weights.argmax(), weights.shape)
        boxes = [(claim.thing, tuple(sighting.things.boxes[thing].tolist()))]
        if sighting.targets:
            boxes.append((claim.target, tuple(sighting.targets.boxes[target].tolist())))
        if probability >= SURE:
            check = _confirmation(claim, probability)
        elif probability <= 1 - SURE:
            check = self._contradiction(claim, evidence, probability)
        else:
            check = Check(probability=probability, reason="the pictures leave it open")
        return replace(check, boxes=tuple(boxes))

    def probability(self, evidence: Evidence) -> float:
        """That the claim holds. Each choice of boxes counts by its chance, times the odds that it gives."""
        return float(_MISTAKEN + (1 - 2 * _MISTAKEN) * expit(logsumexp(self._log_odds(evidence))))

    def _log_odds(self, evidence: Evidence) -> Array:
        measures = evidence.vacated, evidence.arrived, evidence.altered
        left, arrived, altered = (weight * x + bias for (weight, bias), x in zip(self.tests, measures, strict=True))
        both = -np.logaddexp(-left, -arrived)  # a soft minimum
        return np.asarray((both if evidence.change == Change.PLACED else altered) + np.log(evidence.chances))

    def _contradiction(self, claim: Claim, evidence: Evidence, probability: float) -> Check:
        """It takes seeing the thing where it should not be. Not seeing it is no reason for an alarm."""

        def expected(values: Array) -> float:
            return float((evidence.chances * values).sum())

        if expected(evidence.hidden) > _HIDDEN:
            return Check(reason=f"the robot hides the {claim.thing}")
        if claim.change != Change.PLACED:
            return Check(Verdict.CONTRADICTED, probability, f"the {claim.thing} looks as it did before")
        if expected(evidence.began_there) > _BEGAN_THERE:
            return Check(reason=f"the {claim.thing} may have been at the {claim.target} already")
        weight, bias = self.tests[0]
        if expected(weight * evidence.vacated + bias) < 0:
            return Check(Verdict.CONTRADICTED, probability, f"the {claim.thing} is still where it was")
        if expected(evidence.strayed) > _STRAYED:
            return Check(Verdict.CONTRADICTED, probability, f"the {claim.thing} is not at the {claim.target}")
        return Check(reason=f"the {claim.thing} is out of sight")


def _confirmation(claim: Claim, probability: float) -> Check:
    if claim.change == Change.HANDLED:
        return Check(reason=f"the {claim.thing} has changed, but whether as it should cannot be checked")
    seen = {Change.PLACED: f"is now at the {claim.target}", Change.HELD: "is now at the gripper"}
    return Check(Verdict.CONFIRMED, probability, f"the {claim.thing} {seen.get(claim.change, 'has moved')}")
