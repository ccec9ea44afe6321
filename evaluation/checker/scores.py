"""How often a checker gives a verdict, and how often that is right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stepgraph.evaluation.checker.readings import Reading
from stepgraph.evaluation.checker.samples import Outcome
from stepgraph.evaluation.intervals import Estimate, bootstrap
from stepgraph.task.checks import Change, Check, Verdict

_KINDS = {
    Change.PLACED: "in or on",
    Change.HELD: "held",
    Change.OPENED: "open or shut",
    Change.SHUT: "open or shut",
    Change.HANDLED: "other handling",
    Change.OTHER: "other handling",
}


@dataclass(frozen=True)
class Score:
    """Of some pairs. `right` is a share of the verdicts, and `brier` the mean squared error of all."""

    pairs: int
    confirmed: int
    contradicted: int
    unsure: int
    right: Estimate | None
    brier: float


def score(readings: Sequence[Reading], checks: Sequence[Check]) -> dict[str, Score]:
    """The score of all pairs, then of each outcome, each kind of step and each source."""
    rows = list(zip(readings, checks, strict=True))
    groups = {"all": rows} | {
        outcome.value: [row for row in rows if row[0].outcome == outcome] for outcome in Outcome
    }
    for kind in dict.fromkeys([*_KINDS.values(), "no claim"]):
        groups[kind] = [row for row in rows if _kind(row[0]) == kind]
    for source in dict.fromkeys(reading.source for reading in readings):
        groups[f"from {source}"] = [row for row in rows if row[0].source == source]
    return {name: _score(group) for name, group in groups.items() if group}


def _kind(reading: Reading) -> str:
    return _KINDS[reading.claims[0].change] if reading.claims else "no claim"


def _score(rows: list[tuple[Reading, Check]]) -> Score:
    verdicts = Counter(check.verdict for _, check in rows)
    given = [(reading, check) for reading, check in rows if check.verdict != Verdict.UNSURE]
    right = [(check.verdict == Verdict.CONFIRMED) == (r.outcome == Outcome.WORKED) for r, check in given]
    return Score(
        len(rows),
        verdicts[Verdict.CONFIRMED],
        verdicts[Verdict.CONTRADICTED],
        verdicts[Verdict.UNSURE],
        bootstrap(right, [reading.attempt for reading, _ in given]) if given else None,
        float(np.mean([(check.probability - (r.outcome == Outcome.WORKED)) ** 2 for r, check in rows])),
    )
