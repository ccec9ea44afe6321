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
    return Calibration(
        done=_logistic(
            [(own.done_logit, 1.0) for own in findings], [not s.target for s in samples], old.done
        ),
        candidate=_logistic(
            [option.features for options in ranked for option in options], right, old.candidate
        ),
        done_threshold=old.done_threshold,
    )


def _logistic(features: ArrayLike, outcomes: ArrayLike, prior: Sequence[float]) -> Any:
    """The weights of a logistic regression that stays near the old ones on few samples."""
    rows, signs = np.asarray(features), 2 * np.asarray(outcomes, float) - 1
    fit = minimize(lambda w: np.logaddexp(0, -signs * (rows @ w)).sum() + ((w - prior) ** 2).sum(), prior)
    return tuple(round(float(weight), 3) for weight in fit.x)
