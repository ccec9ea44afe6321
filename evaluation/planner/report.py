"""Every score of one set of answers, with its interval."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stepgraph.evaluation.intervals import Estimate, bootstrap, mean
from stepgraph.evaluation.planner import model_metrics, scores
from stepgraph.evaluation.planner.answers import top
from stepgraph.evaluation.planner.samples import Sample
from stepgraph.evaluation.text_metrics import Column
from stepgraph.models.device import pick_device
from stepgraph.models.embedder import DEFAULT_EMBEDDER, Embedder
from stepgraph.models.planner.planner import Planner
from stepgraph.models.planner.query import Proposal

_WITH_MODEL = {
    "bartscore": model_metrics.bartscore,
    "semantic": model_metrics.semantic,
    "image@1": model_metrics.image_at_1,
}


@dataclass(frozen=True)
class Report:
    """`references` scores the true steps, where a metric applies to them."""

    next_steps: int
    tasks: int
    scores: dict[str, Estimate]
    references: dict[str, Estimate]


def report(
    samples: Sequence[Sample],
    answers: Sequence[Proposal],
    planner: Planner | None,
    metrics: Mapping[str, str],
    device: str = "auto",
) -> Report:
    """`planner` is None for a baseline without probabilities. `metrics` is from `chosen_metrics`."""
    going = [sample for sample in samples if sample.target]
    proposals = [answer for sample, answer in zip(samples, answers, strict=True) if sample.target]
    steps, embedder = [top(answer) for answer in proposals], Embedder.load(device)
    columns = scores.accuracy_columns(going, steps)
    if "meteor" in metrics:
        columns["meteor"] = (np.array(model_metrics.meteor(going, steps)), mean)
    for name in (name for name in _WITH_MODEL if name in metrics):
        rows = _WITH_MODEL[name](going, steps, metrics[name], pick_device(device))
        columns[name.replace("@", "_at_")] = (np.array(rows), mean)
    if planner and "loss" in metrics:
        columns["loss"] = (-np.array([planner.score(s.query, [s.target])[0] for s in going]), mean)
    judge = Embedder.load(device, metrics.get("text@1", DEFAULT_EMBEDDER))
    columns["text_at_1"] = scores.text_at_1(going, steps, judge)
    columns |= scores.meaning_columns(going, proposals, embedder)
    if planner is None:
        del columns["candidate_ece"]
    ends = _estimates(scores.done_columns(samples, answers) if planner else {}, samples)
    return Report(
        len(going),
        len({sample.task for sample in samples}),
        _estimates(columns, going) | ends | _estimates(scores.style_columns(going, steps), going),
        _estimates(scores.style_columns(going, [sample.target for sample in going]), going),
    )


def _estimates(columns: Mapping[str, Column], samples: Sequence[Sample]) -> dict[str, Estimate]:
    tasks = [sample.task for sample in samples]
    return {name: bootstrap(rows, tasks, statistic) for name, (rows, statistic) in columns.items()}
