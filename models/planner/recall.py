"""What came next in like procedures, as a candidate beside those that the decoder wrote."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from stepgraph.models.planner.query import Query
from stepgraph.models.planner.ranking import overlap, repeats, same_action, sigmoid
from stepgraph.models.planner.retrieval import Neighbour
from stepgraph.task.messages import Candidate
from stepgraph.task.vocabulary import Origin

_VOTERS = 10
_LEAST = 0.3  # a less likely step is another task's, and a worse guess than the decoder's
_TEMPERATURE = 0.1  # of likeness: a neighbour that much further off has a third of the say


@dataclass(frozen=True)
class Recalled:
    """`likeness` is its procedure's to the task.

    The others are its overlap with the neighbours' steps, on average, and with the closest candidate.
    """

    text: str
    likeness: float
    with_neighbours: float
    with_candidates: float

    @property
    def features(self) -> tuple[float, float, float, float]:
        return self.likeness, self.with_neighbours, self.with_candidates, 1.0


def recall(neighbours: Sequence[Neighbour], written: Sequence[Candidate], query: Query) -> Recalled | None:
    """The neighbours' next step that they most agree on, or None if each has been done already."""
    voters = neighbours[:_VOTERS]
    says = [math.exp((voter.likeness - 1) / _TEMPERATURE) for voter in voters]
    found = []
    for one in voters:
        agreement = sum(
            say * overlap(one.following, v.following) for say, v in zip(says, voters, strict=True)
        )
        echo = max((overlap(one.following, candidate.text) for candidate in written), default=0.0)
        found.append(Recalled(one.following, one.likeness, agreement / sum(says), echo))
    found.sort(key=lambda recalled: -recalled.with_neighbours)
    return next((one for one in found if not repeats(one.text, query.steps, sure=False)), None)


def with_recalled(
    written: Sequence[Candidate], recalled: Recalled | None, weights: Sequence[float]
) -> list[Candidate]:
    """The candidates, led by the recalled step if that is likely, and more so than all of them."""
    if recalled is None:
        return list(written)
    chance = sigmoid(sum(w * x for w, x in zip(weights, recalled.features, strict=True)))
    if chance <= max([_LEAST, *(candidate.probability for candidate in written)]):
        return list(written)
    others = [candidate for candidate in written if not same_action(candidate.text, recalled.text)]
    scale = min(1.0, (1 - chance) / (sum(other.probability for other in others) or 1.0))
    return [
        Candidate(recalled.text, chance, Origin.GENERATED),
        *(replace(other, probability=other.probability * scale) for other in others),
    ]
