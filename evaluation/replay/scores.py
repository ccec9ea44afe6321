"""The summary of a replay. Shares run from 0 to 1, BLEU and ROUGE-L from 0 to 100, latency is in seconds."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from stepgraph.evaluation.intervals import mean, paired_difference
from stepgraph.evaluation.replay.batch import Results
from stepgraph.evaluation.replay.judging import Judged
from stepgraph.evaluation.replay.runs import Run
from stepgraph.evaluation.text_metrics import ORDERS, Column, text_columns
from stepgraph.task.events import REMARK_KINDS
from stepgraph.task.vocabulary import Status

_TEXT_SCORES = (*(f"bleu_{n}" for n in ORDERS), "rouge_l")
_NAMES = ("top1", "topk", "similarity", *_TEXT_SCORES, "early_done", "done_recall", "asked", "blocked")
_TASKS_TO_RESAMPLE = 5  # with fewer, resampling whole tasks gives too narrow an interval


def _as_compared(item: Judged) -> Judged:
    """The item with the second checkpoint's answer in place of the first's."""
    return replace(item, row=replace(item.row, answer=item.row.compared), verdict=item.compared)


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
        "model": _model(judged),
        "recorded": recorded,
        "scores": {**_scores(judged, k), "world_accuracy": _share(facts), "world_facts": len(facts)},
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


def _model(judged: Sequence[Judged]) -> str:
    answers = (item.row.answer for item in judged if item.row.event.revision)
    return ", ".join(dict.fromkeys(answer.model for answer in answers if answer))


def _share(marks: Sequence[bool]) -> float | None:
    return sum(marks) / len(marks) if marks else None


def _scores(judged: Sequence[Judged], k: int) -> dict[str, Any]:
    columns = _columns(judged, k)
    advised = (item for item in judged if item.row.moment.episode and item.row.event.kind not in REMARK_KINDS)
    latencies = [item.row.answer.latency for item in advised if item.row.answer]
    return {
        "predictions": sum(bool(item.truth) for item in judged),
        "endings": sum(item.finished for item in judged),
        "k": k,
        **dict.fromkeys(_NAMES),
        **{name: statistic(rows) for name, (rows, statistic) in columns.items()},
        **{f"latency_p{n}": float(np.percentile(latencies, n)) if latencies else None for n in (50, 95)},
    }


def _columns(judged: Sequence[Judged], k: int) -> dict[str, Column]:
    verdicts = [item.verdict for item in judged if item.truth and item.verdict]
    answers = [item.row.answer for item in judged if item.truth and item.row.answer]
    endings = (item.row.answer for item in judged if item.finished)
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
    compared = [*map(_as_compared, judged)]
    first, second = _columns(judged, k), _columns(compared, k)
    difference = {}
    for name, (rows, statistic) in first.items():
        samples = [item for item in judged if (item.finished if name == "done_recall" else item.truth)]
        if len(samples) > 1:
            tasks: list[Hashable] = [id(item.row.moment.episode) for item in samples]
            groups = tasks if len(set(tasks)) >= _TASKS_TO_RESAMPLE else None
            difference[name] = paired_difference(rows, second[name][0], groups, statistic)._asdict()
    return {"model": _model(compared), "scores": _scores(compared, k), "difference": difference}
