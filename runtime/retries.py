"""A step that keeps failing makes way for the alternatives."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nltk.stem.porter import PorterStemmer

from stepgraph.task.messages import Candidate

_FILLER = frozenset("a an the to of from off on onto in into at up it its".split())
_STEMMER = PorterStemmer()


def demote_failed(
    candidates: Sequence[Candidate], failed: Sequence[Candidate], max_retries: int
) -> list[Candidate]:
    """The candidates in their order, except that those that failed `max_retries` times come last."""
    kept, dropped = [], []
    for candidate in candidates:
        failures = sum(_same_step(candidate, attempt) for attempt in failed)
        if failures < max_retries:
            kept.append(candidate)
        else:
            dropped.append(replace(candidate, conflict=f"failed {failures} time{'s' * (failures > 1)}"))
    return kept + dropped


def _same_step(candidate: Candidate, attempt: Candidate) -> bool:
    if candidate.skill and attempt.skill:
        tried = {argument.name: argument for argument in attempt.arguments}
        pairs = [
            (argument, tried[argument.name]) for argument in candidate.arguments if argument.name in tried
        ]
        return candidate.skill == attempt.skill and all(
            a.entity_id == b.entity_id if a.entity_id and b.entity_id else a.value == b.value
            for a, b in pairs
        )
    # One may say more than the other: where the thing was, or why the attempt failed.
    shorter, longer = sorted([_words(candidate.text), _words(attempt.text)], key=len)
    return shorter == longer or (len(shorter) > 1 and shorter < longer)


def _words(text: str) -> set[str]:
    return {_STEMMER.stem(word) for word in re.findall(r"\w+", text.lower()) if word not in _FILLER}
