"""A summary's scores in words, the same on a terminal and on the page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_SHARE, _SECONDS = (100, ".1f", "%"), (1000, ".0f", " ms")
_COSINE, _TEXT = (1, ".2f", ""), (1, ".1f", "")
_LINES = {
    "top1": ("Top-1 match", _SHARE),
    "topk": ("Top-{k} match", _SHARE),
    "early_done": ("Done too early", _SHARE),
    "done_recall": ("Done at the end", _SHARE),
    "asked": ("Asked", _SHARE),
    "blocked": ("Blocked, yet went on", _SHARE),
    "world_accuracy": ("World accuracy", _SHARE),
    "similarity": ("Similarity", _COSINE),
    "bleu_1": ("BLEU-1", _TEXT),
    "bleu_4": ("BLEU-4", _TEXT),
    "rouge_l": ("ROUGE-L", _TEXT),
    "latency_p50": ("Latency, median", _SECONDS),
    "latency_p95": ("Latency, p95", _SECONDS),
}
_LOWER_IS_BETTER = ("early_done", "asked", "blocked")


@dataclass(frozen=True)
class ScoreLine:
    """`trend` is `better` or `worse` where the interval excludes zero."""

    label: str
    value: str
    compared: str = ""
    difference: str = ""
    trend: str = ""


def score_lines(summary: Mapping[str, Any]) -> list[ScoreLine]:
    """A line for each score that the summary has."""
    scores, compare = summary["scores"], summary["compare"] or {"scores": {}, "difference": {}}
    lines = []
    for name, (label, (scale, digits, unit)) in _LINES.items():
        if scores.get(name) is None:
            continue
        values = [
            "" if v is None else f"{v * scale:{digits}}{unit}"
            for v in (scores[name], compare["scores"].get(name))
        ]
        difference = trend = ""
        if gain := compare["difference"].get(name):
            mean, low, high = (f"{gain[key] * scale:+{digits}}" for key in ("value", "low", "high"))
            difference = f"{mean} [{low}, {high}]"
            if gain["low"] > 0 or gain["high"] < 0:
                trend = "better" if (gain["low"] > 0) != (name in _LOWER_IS_BETTER) else "worse"
        lines.append(ScoreLine(label.format(k=scores["k"]), values[0], values[1], difference, trend))
    return lines


def outcome_lines(summary: Mapping[str, Any]) -> list[str]:
    """Such as `Calls: 4 succeeded, 1 failed`, for calls and for checks, where the bags have any."""
    return [
        f"{name.capitalize()}: " + ", ".join(f"{count} {word}" for word, count in summary[name].items())
        for name in ("calls", "checks")
        if summary[name]
    ]
