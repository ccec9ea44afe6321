"""How a run's steps went: the executor's calls, and the camera's checks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from stepgraph.evaluation.replay.runs import Row
from stepgraph.runtime.execution.calls import Call, Outcome, call_in, signature
from stepgraph.task.checks import PROBABILITY, VERDICT, Check, Verdict, extra
from stepgraph.task.messages import Event
from stepgraph.task.vocabulary import Kind


@dataclass(frozen=True)
class Attempt:
    """One call, with the last outcome logged for it. `seconds` is None if the bag lacks its start or end."""

    call: str
    outcome: Outcome
    note: str
    seconds: float | None


def attempts(rows: Sequence[Row]) -> dict[int, Attempt]:
    """Each call in the rows, by the number of the first row that tells of it."""
    reports: dict[str, list[tuple[int, Call]]] = {}
    for number, row in enumerate(rows):
        if call := call_in(row.event, ""):
            reports.setdefault(call.id, []).append((number, call))
    found = {}
    for (start, first), *later in reports.values():
        last = later[-1][1] if later else first
        # What follows an interruption is a person's word, which may come much later.
        timed = later and first.outcome == Outcome.STARTED
        seconds = (rows[later[0][0]].time - rows[start].time) / 1e9 if timed else None
        outcome = Outcome.UNKNOWN if last.outcome == Outcome.STARTED else last.outcome
        found[start] = Attempt(signature(first.step), outcome, last.note, seconds)
    return found


def check_in(event: Event) -> Check | None:
    """What a `check` event says. None for another kind, or for one that lacks a verdict or probability."""
    if event.kind == Kind.CHECK:
        with suppress(ValueError):
            return Check(Verdict(extra(event, VERDICT)), float(extra(event, PROBABILITY)), event.note)
    return None
