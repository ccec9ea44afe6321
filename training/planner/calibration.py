"""Fitting a checkpoint's probabilities to how often it is right on dev."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from stepgraph.evaluation.planner.samples import Sample
from stepgraph.evaluation.planner.scores import came_next, similarities
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.config import Calibration, PlannerConfig
from stepgraph.models.planner.planner import Findings
from stepgraph.models.planner.query import Proposal
from stepgraph.models.planner.ranking import candidates, rank
from stepgraph.models.planner.recall import recall, with_recalled
from stepgraph.task.messages import Candidate

_THRESHOLDS = (0.5, 0.45, 0.55, 0.4, 0.6, 0.35, 0.65, 0.3, 0.7, 0.25, 0.2)  # a tie goes to the earlier


def calibrate(
    config: PlannerConfig, samples: Sequence[Sample], findings: Sequence[Findings], embedder: Embedder
) -> Calibration:
    """The config's calibration, fitted again to the planner's findings on these samples."""
    old = config.calibration
    going = [(sample, own) for sample, own in zip(samples, findings, strict=True) if sample.target]
    ranked = [rank(own.drafts, own.query, config.decoding) for _, own in going]
    answers = [Proposal(tuple(candidates(options, old))) for options in ranked]
    cosines = similarities([sample for sample, _ in going], answers, embedder)
    right = [hit for own in cosines for hit in came_next(own)]
    candidate = _logistic([option.features for options in ranked for option in options], right, old.candidate)
    fitted = old.model_copy(update={"candidate": candidate})
    written = [candidates(options, fitted) for options in ranked]
    recalled = [
        recall(own.neighbours, said, own.query) for (_, own), said in zip(going, written, strict=True)
    ]
    asked = [sample for sample, _ in going]
    weights = old.recalled
    if config.decoding.recall and any(recalled):
        pairs = [(sample, one) for sample, one in zip(asked, recalled, strict=True) if one]
        hits = _are_right([sample for sample, _ in pairs], [one.text for _, one in pairs], embedder)
        weights = _logistic([one.features for _, one in pairs], hits, old.recalled)
        written = [with_recalled(said, one, weights) for said, one in zip(written, recalled, strict=True)]
    firsts = [said[0] if said else Candidate() for said in written]
    return Calibration(
        done=_logistic(
            [(own.done_logit, 1.0) for own in findings], [not s.target for s in samples], old.done
        ),
        candidate=candidate,
        recalled=weights,
        done_threshold=old.done_threshold,
        weak=_weak(
            [first.probability for first in firsts], _are_right(asked, [f.text for f in firsts], embedder)
        ),
    )


def _are_right(samples: Sequence[Sample], steps: Sequence[str], embedder: Embedder) -> list[bool]:
    cosines = similarities(samples, [Proposal((Candidate(step),)) for step in steps], embedder)
    return [came_next(own)[0] for own in cosines]


def _weak(chances: Sequence[float], right: Sequence[bool]) -> float:
    """The probability that best parts the wrong first candidates from the right ones."""
    own, hits = np.asarray(chances), np.asarray(right)
    return float(max(_THRESHOLDS, key=lambda threshold: ((own >= threshold) == hits).sum()))


def _logistic(features: ArrayLike, outcomes: ArrayLike, prior: Sequence[float]) -> Any:
    """The weights of a logistic regression that stays near the old ones on few samples."""
    rows, signs = np.asarray(features), 2 * np.asarray(outcomes, float) - 1
    fit = minimize(lambda w: np.logaddexp(0, -signs * (rows @ w)).sum() + ((w - prior) ** 2).sum(), prior)
    return tuple(round(float(weight), 3) for weight in fit.x)
