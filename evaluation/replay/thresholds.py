"""`--fail-under`: the scores below which a team's CI should fail."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from stepgraph.task.errors import InputError

_SHARES = ("top1", "topk", "similarity", "done_recall", "world_accuracy")
NAMES = (*_SHARES, "bleu_1", "bleu_2", "bleu_3", "bleu_4", "rouge_l")
_THRESHOLD = re.compile(r"\s*(?:([a-z][\w-]*)\s*=)?\s*(\d+\.?\d*|\.\d+)\s*(%?)\s*")


def parse_thresholds(texts: Sequence[str]) -> dict[str, float]:
    """From `0.6`, which is for top1, `60%` or `topk=0.8`."""
    known = {name.replace("_", ""): name for name in NAMES}
    thresholds = {}
    for text in texts:
        match = _THRESHOLD.fullmatch(text.lower())
        name = known.get(re.sub("[-_]", "", match[1] or "top1")) if match else None
        if match is None or name is None:
            raise InputError(
                f"--fail-under {text}: give a number, or NAME=NUMBER with one of {', '.join(NAMES)}"
            )
        thresholds[name] = float(match[2]) / (100 if match[3] and name in _SHARES else 1)
        if thresholds[name] > 1 and name in _SHARES:
            raise InputError(f"--fail-under {text}: {name} runs from 0 to 1, or to 100% with the sign")
    return thresholds


def shortfalls(thresholds: Mapping[str, float], scores: Mapping[str, Any]) -> Iterator[str]:
    """A score that could not be measured falls short too."""
    for name, least in thresholds.items():
        if scores.get(name) is None:
            yield f"--fail-under: {name} could not be measured on these bags"
        elif scores[name] < least:
            yield f"--fail-under: {name} is {scores[name]:.3f}, under {least:g}"
