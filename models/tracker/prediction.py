"""What the network expects of one entity at one step, as plain numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from stepgraph.language.grammar import ARTICLES, LINKING_WORDS
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.models.tracker.words import Span, overlap, stems
from stepgraph.task.messages import ROBOT, UNKNOWN

Tag = IntEnum("Tag", "NOT_YET CREATE EXIST MOVE DESTROY GONE", start=0)
Array = NDArray[np.float32]

_MAX_WORDS, _MAX_PLACES = 6, 12
_WORDY = 0.1  # "buried in the sediment" is a worse name for a place than "sediment"


@dataclass(frozen=True)
class Prediction:
    """`tags` are log-probabilities by Tag; `before` and `after` give each place's probability."""

    tags: Array
    before: Mapping[str, float]
    after: Mapping[str, float]
    named: bool  # in this step


def blend(one: Prediction, other: Prediction, share: float) -> Prediction:
    """Two readings of one step as one; `share` is the weight of the second."""

    def mixed(own: Mapping[str, float], others: Mapping[str, float]) -> dict[str, float]:
        return {p: (1 - share) * own.get(p, 0.0) + share * others.get(p, 0.0) for p in {**own, **others}}

    tags = (1 - share) * one.tags + share * other.tags
    tags -= np.logaddexp.reduce(tags)
    return Prediction(tags, mixed(one.before, other.before), mixed(one.after, other.after), one.named)


def places(
    tokenized: TokenizedStep, entity: str, starts: Array, ends: Array, things: Sequence[Span] | None
) -> dict[str, float]:
    """An entity's likeliest places, from the logits of their first and last tokens. It is never in itself.

    Given `things`, a place is `robot` or the whole noun phrase that the pointers fall in.
    """
    first = starts[[word.first for word in tokenized.words]]
    last = ends[[word.last for word in tokenized.words]]
    grid = first[:, None] + last[None, :]
    lengths = np.arange(len(last))[None, :] - np.arange(len(first))[:, None]
    grid[(lengths < 0) | (lengths >= _MAX_WORDS)] = -np.inf
    scores = np.append(grid.ravel(), starts[0] + ends[0])
    weights = np.exp(scores - scores.max())
    found: dict[str, float] = defaultdict(float, {UNKNOWN: float(weights[-1])})
    for flat in np.argsort(-weights[:-1], kind="stable")[:_MAX_PLACES]:
        start, end = divmod(int(flat), len(last))
        if weights[flat] and (name := _place_name(tokenized, (start, end + 1), things)):
            found[name] += float(weights[flat]) * (
                _WORDY if things is None and LINKING_WORDS & {*name.split()} else 1
            )
    total, own = float(weights.sum()), {stems(synonym) for synonym in entity.split(";")} - {(UNKNOWN,)}
    return {name: weight / total for name, weight in found.items() if stems(name) not in own}


def _place_name(tokenized: TokenizedStep, span: Span, things: Sequence[Span] | None) -> str:
    if tokenized.robot and span == (0, 1):
        return ROBOT
    crosses = any(span[0] < edge < span[1] for edge in (tokenized.now, tokenized.later))
    if crosses or not all(word.text[0].isalnum() for word in tokenized.words[slice(*span)]):
        return ""
    if things is not None:
        span = next((thing for thing in reversed(things) if overlap(thing, span)), (span[1] - 1, span[1]))
    if tokenized.stems[span[0]] in ARTICLES:
        span = (span[0] + 1, span[1])
    return tokenized.phrase(span) if span[0] < span[1] else ""
