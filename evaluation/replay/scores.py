"""The summary of a replay. Shares run from 0 to 1, BLEU and ROUGE-L from 0 to 100, latency is in seconds."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from stepgraph.evaluation.intervals import mean, paired_difference
from stepgraph.evaluation.replay.batch import Results
from stepgraph.evaluation.replay.judging import Judged, Match
from stepgraph.evaluation.replay.runs import Run
from stepgraph.evaluation.text_metrics import ORDERS, Column, text_columns
from stepgraph.task.events import REMARK_KINDS
from stepgraph.task.messages import NextSteps
from stepgraph.task.vocabulary import Status

_NAMES = (
    "top1",
    "topk",
    "similarity",
    *(f"bleu_{n}" for n in ORDERS),
    "rouge_l",
    "early_done",
    "done_recall",
    "asked",
    "blocked",
)
_TASKS_TO_RESAMPLE = 5  # with fewer, resampling whole tasks gives too narrow an interval


class _Side(NamedTuple):
    answer: NextSteps | None
    verdict: Match | None


Pick = Callable[[Judged], _Side]


def _first(item: Judged) -> _Side:
    return _Side(item.row.answer, item.verdict)


def _second(item: Judged) -> _Side:
    return _Side(item.row.compared, item.compared)


def summarize(
    results: Results, judged: Sequence[Judged], k: int, *, recorded: bool = False
) -> dict[str, Any]:
    """A score that nothing in the bags measures is None."""
    facts = [fact.right for item in judged for fact in item.facts]
    by_bag = defaultdict(list)
    for item in judged:
        by_bag[item.bag].append(item)
    compared = any(item.row.compared for item in judged)
    return {
        "model": _model(judged, _first),
        "recorded": recorded,
        "scores": {**_scores(judged, _first, k), "world_accuracy": _share(facts), "world_facts": len(facts)},
        "compare": _comparison(judged, k) if compared else None,
        **_outcomes(judged),
        "bags": [_bag(run, by_bag[run.name]) for run in results.runs],
        "failed": results.failed,
        "warnings": results.warnings,
    }


def _bag(run: Run, judged: Sequence[Judged]) -> dict[str, Any]:
    hits = [item.verdict.rank == 1 for item in judged if item.verdict]
    counts = {"messages": run.messages, "predictions": len(hits), "top1": _share(hits)}
    return {"name": run.name, **counts, **_outcomes(judged)}


def _outcomes(judged: Sequence[Judged]) -> dict[str, dict[str, int]]:
    return {
        "calls": dict(Counter(item.attempt.outcome.value for item in judged if item.attempt)),
        "checks": dict(Counter(item.check.verdict.value for item in judged if item.check)),
    }


def _model(judged: Sequence[Judged], pick: Pick) -> str:
    answers = (pick(item).answer for item in judged if item.row.event.revision)
    return ", ".join(dict.fromkeys(answer.model for answer in answers if answer))


def _share(marks: Sequence[bool]) -> float | None:
    return sum(marks) / len(marks) if marks else None


def _scores(judged: Sequence[Judged], pick: Pick, k: int) -> dict[str, Any]:
    columns = _columns(judged, pick, k)
    advised = (item for item in judged if item.row.moment.episode and item.row.event.kind not in REMARK_KINDS)
    answers = (pick(item).answer for item in advised)
    latencies = [answer.latency for answer in answers if answer]
    return {
        "predictions": sum(bool(item.truth) for item in judged),
        "endings": sum(item.finished for item in judged),
        "k": k,
        **dict.fromkeys(_NAMES),
        **{name: statistic(rows) for name, (rows, statistic) in columns.items()},
        **{f"latency_p{n}": float(np.percentile(latencies, n)) if latencies else None for n in (50, 95)},
    }


def _columns(judged: Sequence[Judged], pick: Pick, k: int) -> dict[str, Column]:
    sides = [pick(item) for item in judged if item.truth]
    verdicts = [verdict for _, verdict in sides if verdict]
    answers = [answer for answer, _ in sides if answer]
    endings = (pick(item).answer for item in judged if item.finished)
    marks: dict[str, Sequence[float]] = {
        "top1": [verdict.rank == 1 for verdict in verdicts],
        "topk": [0 < verdict.rank <= k for verdict in verdicts],
        "similarity": [verdict.similarity for verdict in verdicts],
        "early_done": [answer.status == Status.DONE for answer in answers],
        "asked": [answer.status == Status.ASK for answer in answers],
        "blocked": [answer.status == Status.BLOCKED for answer in answers],
        "done_recall": [answer.status == Status.DONE for answer in endings if answer],
    }
    columns: dict[str, Column] = {
        name: (np.array(row, np.float64), mean) for name, row in marks.items() if row
    }
    if answers:
        proposals = [answer.candidates[0].text if answer.candidates else "" for answer in answers]
        columns |= text_columns(proposals, [item.truth for item in judged if item.truth])
    return columns


def _comparison(judged: Sequence[Judged], k: int) -> dict[str, Any]:
    """The second checkpoint's scores, and its difference from the first with a 95% interval."""
    first, second = _columns(judged, _first, k), _columns(judged, _second, k)
    difference = {}
    for name, (rows, statistic) in first.items():
        samples = [item for item in judged if (item.finished if name == "done_recall" else item.truth)]
        if len(samples) > 1:
            tasks: list[Hashable] = [id(item.row.moment.episode) for item in samples]
            groups = tasks if len(set(tasks)) >= _TASKS_TO_RESAMPLE else None
            difference[name] = paired_difference(rows, second[name][0], groups, statistic)._asdict()
    return {"model": _model(judged, _second), "scores": _scores(judged, _second, k), "difference": difference}
