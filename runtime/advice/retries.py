"""A step that keeps failing makes way for the alternatives."""

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.comparison import is_attempt_at
from stepgraph.task.messages import Candidate


def demote_failed(
    candidates: Sequence[Candidate], failed: Sequence[Candidate], max_retries: int
) -> list[Candidate]:
    """The candidates in their order, except that those that failed `max_retries` times come last."""
    kept, dropped = [], []
    for candidate in candidates:
        failures = sum(same_step(candidate, attempt) for attempt in failed)
        if failures < max_retries:
            kept.append(candidate)
        else:
            dropped.append(replace(candidate, conflict=f"failed {failures} time{'s' * (failures > 1)}"))
    return kept + dropped


def same_step(candidate: Candidate, attempt: Candidate) -> bool:
    """Whether an attempt was at that candidate: by their calls, or else by their words."""
    if candidate.skill and attempt.skill:
        tried = {argument.name: argument for argument in attempt.arguments}
        pairs = [
            (argument, tried[argument.name]) for argument in candidate.arguments if argument.name in tried
        ]
        return candidate.skill == attempt.skill and all(
            a.entity_id == b.entity_id if a.entity_id and b.entity_id else a.value == b.value
            for a, b in pairs
        )
    return is_attempt_at(attempt.text, candidate.text)
