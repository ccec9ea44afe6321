"""From evidence to a verdict. These few weights are all of the checker that is fitted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logsumexp, softmax

from stepgraph.models.checker.boxes import Array
from stepgraph.models.checker.evidence import Evidence, LocatedClaim, measure
from stepgraph.task.checks import Change, Check, Claim, Verdict

SURE = 0.75  # the probability, either way, from which there is a verdict
_OPEN = 0.7  # the most that is said, either way, where something stands against a verdict
_MISTAKEN = 0.02  # the chance of being wrong, whatever the evidence
_LOST, _FOUND = 0.1, 0.4  # the chance of the detector's best box, from no trust in it to full trust
_RIVALS = 8  # of the detector's 91 everyday names, how many may fit a box better than the step's own
# Bounds on the evidence of like names, for a contradiction.
_HIDDEN, _IN_VIEW, _FILLED, _GRIPPED, _BEGAN_THERE, _STRAYED = 0.4, 0.3, 0.8, 0.5, 0.9, 0.4
_ALL_THE_WAY = 0.65  # the trust that a door which has moved has gone the right way, and far enough
_UPHEAVAL, _RESEMBLES = 0.22, 0.85  # beyond these, what changed is the light, or something in the way


def believed(inputs: Array, weights: Array, chances: Array) -> tuple[Array, Array]:
    """A logistic test's probability, and what each choice of boxes adds to it.

    The last axis of `chances` goes over the choices. Each counts by its chance, times the odds that it gives.
    """
    log_odds = inputs @ weights + np.log(chances + 1e-30)
    return _MISTAKEN + (1 - 2 * _MISTAKEN) * expit(logsumexp(log_odds, axis=-1)), softmax(log_odds, axis=-1)


@dataclass(frozen=True)
class Judge:
    """Three logistic tests, each as weights and then a bias: that a patch shows the `robot`, that a thing
    has `moved`, and that it has been `placed` at its target.
    """

    robot: Array
    moved: Array
    placed: Array

    def check(self, located: Sequence[LocatedClaim | Check]) -> Check:
        """The verdict on a step. Each of its claims has to hold, so the least likely speaks for it."""
        checks = [self._check(one) if isinstance(one, LocatedClaim) else one for one in located]
        worst = min(checks, key=lambda check: check.probability)
        return replace(worst, boxes=tuple(box for check in checks for box in check.boxes))

    def _check(self, located: LocatedClaim) -> Check:
        claim, evidence = located.claim, measure(located, self.robot)
        moved, by_moving = _test(evidence, evidence.of_moving, self.moved)
        placed, by_placing = _test(evidence, evidence.of_placing, self.placed)
        raw, shares = (placed, by_placing) if claim.change == Change.PLACED else (moved, by_moving)
        if claim.change == Change.HELD and moved > 0.5:  # it has moved, but is it in the gripper?
            raw = min(moved, max(placed, 0.5))
        found = located.things.chances[0] * evidence.plausible
        if located.targets and raw > 0.5:  # a target that is not there is taken for whatever is most like it
            found = min(found, located.targets.chances[0])
        trust = np.interp(found, (_LOST, _FOUND), (0, 1))
        if claim.change in (Change.OPENED, Change.SHUT) and raw > 0.5:
            trust *= _ALL_THE_WAY
        probability = float(0.5 + trust * (raw - 0.5))
        # A success is about the boxes that show it best, and a failure about those that the detector chose.
        best = (shares if raw > 0.5 else evidence.chances).argmax()
        thing, target = np.unravel_index(best, evidence.chances.shape)
        if evidence.upheaval > _UPHEAVAL:
            check = Check(reason="too much of the picture has changed: the light, or something in the way")
        elif probability > 0.5 and evidence.resembles[thing, 0] > _RESEMBLES:
            check = Check(reason=f"the {claim.thing} has changed in little but its lighting")
        elif probability >= SURE and (name := _mistaken(located, int(thing), int(target))):
            check = _unsure(probability, f"something has moved, but the {name} may not be in view")
        elif probability >= SURE:
            check = _confirmation(claim, probability)
        elif probability <= 1 - SURE:
            check = _contradiction(located, evidence, probability, moved)
        elif found < _FOUND:
            check = _unsure(probability, "it is not clear which things the step names")
        else:
            check = _unsure(probability, "the pictures leave it open")
        boxes = [(claim.thing, tuple(located.things.boxes[thing].tolist()))]
        if located.targets:
            boxes.append((claim.target, tuple(located.targets.boxes[target].tolist())))
        return replace(check, boxes=tuple(boxes))


def _test(evidence: Evidence, inputs: Array, weights: Array) -> tuple[float, Array]:
    probability, shares = believed(inputs.reshape(-1, len(weights)), weights, evidence.chances.ravel())
    return float(probability), shares


def _mistaken(located: LocatedClaim, thing: int, target: int) -> str:
    """The name for which one of the two boxes that show a success may hold something else, or ""."""
    if located.things.rivals[thing] > _RIVALS or located.things.chances[thing] < _FOUND:
        return located.claim.thing
    return located.claim.target if located.targets and located.targets.rivals[target] > _RIVALS else ""


def _confirmation(claim: Claim, probability: float) -> Check:
    if claim.change == Change.HANDLED:
        return _unsure(
            probability, f"the {claim.thing} has moved, but whether as it should cannot be checked"
        )
    seen = {Change.PLACED: f"is now at the {claim.target}", Change.HELD: "is now at the gripper"}
    return Check(Verdict.CONFIRMED, probability, f"the {claim.thing} {seen.get(claim.change, 'has moved')}")


def _contradiction(located: LocatedClaim, evidence: Evidence, probability: float, moved: float) -> Check:
    """It takes seeing the thing where it should not be. Not seeing it is no reason for an alarm."""
    claim, expected = located.claim, evidence.expected
    if claim.change == Change.HELD and expected(evidence.gripped) > _GRIPPED:
        return _unsure(probability, f"the gripper is at the {claim.thing}, and may hold it")
    if located.targets is None:
        if expected(evidence.hidden) > _HIDDEN:
            return _unsure(probability, f"the robot hides the {claim.thing}")
        return Check(Verdict.CONTRADICTED, probability, f"the {claim.thing} looks as it did before")
    if expected(evidence.began_there) > _BEGAN_THERE:
        return _unsure(probability, f"the {claim.thing} may have been at the {claim.target} already")
    if moved < 0.5:
        return Check(Verdict.CONTRADICTED, probability, f"the {claim.thing} is still where it was")
    if located.targets.chances[0] < _FOUND:
        return _unsure(probability, f"it is not clear which thing is the {claim.target}")
    untouched = expected(evidence.attended) < _IN_VIEW and expected(evidence.filled) < _FILLED
    if untouched and expected(evidence.gripped) > _GRIPPED:
        reason = f"the robot is still where the {claim.thing} was, and nothing has come to the {claim.target}"
        return Check(Verdict.CONTRADICTED, probability, reason)
    if expected(evidence.strayed) > _STRAYED:
        return Check(Verdict.CONTRADICTED, probability, f"the {claim.thing} is not at the {claim.target}")
    return _unsure(probability, f"the {claim.thing} is out of sight")


def _unsure(probability: float, reason: str) -> Check:
    return Check(probability=min(max(probability, 1 - _OPEN), _OPEN), reason=reason)
