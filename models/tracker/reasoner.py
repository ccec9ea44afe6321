"""The state reasoner: from the network's predictions to a legal history for each entity."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stepgraph.models.tracker.config import Decoding
from stepgraph.models.tracker.prediction import Array, Prediction, Tag
from stepgraph.models.tracker.scene import UNDECIDED
from stepgraph.models.tracker.words import stems
from stepgraph.task.messages import UNKNOWN
from stepgraph.task.procedures import GONE

START = len(Tag)
# [named in a later step, named in an earlier step, named in this step, previous tag or START, tag]
TRANSITIONS_SHAPE = (2, 2, 2, len(Tag) + 1, len(Tag))
CHANGES = (Tag.CREATE, Tag.MOVE, Tag.DESTROY)

_IDLE = [Tag.NOT_YET, Tag.EXIST, Tag.GONE]
_PRESENT = (Tag.EXIST, Tag.MOVE, Tag.DESTROY)
_FOLLOWERS: dict[int, tuple[Tag, ...]] = {
    START: (Tag.NOT_YET, Tag.CREATE, *_PRESENT),
    Tag.NOT_YET: (Tag.NOT_YET, Tag.CREATE),
    Tag.CREATE: _PRESENT,
    Tag.EXIST: _PRESENT,
    Tag.MOVE: _PRESENT,
    Tag.DESTROY: (Tag.GONE, Tag.CREATE),
    Tag.GONE: (Tag.GONE, Tag.CREATE),
}
LEGAL = np.array([[tag in _FOLLOWERS[previous] for tag in Tag] for previous in range(START + 1)])


@dataclass(frozen=True)
class Outcome:
    """One entity's state before and after a step; both are UNDECIDED until something happens to it."""

    before: str
    after: str
    confidence: float


class StateReasoner:
    """Algorithm 1's Transform, with its constraints: nothing moves or ends unless it exists."""

    def __init__(self, decoding: Decoding, transitions: Array) -> None:
        self._decoding = decoding
        self._transitions = np.where(LEGAL, decoding.transition_weight * transitions, -np.inf)
        self._bias = np.zeros(len(Tag))
        self._bias[list(CHANGES)] = decoding.create_bias, decoding.move_bias, decoding.destroy_bias

    def whole(self, predictions: Sequence[Prediction]) -> list[str]:
        """An entity's states from before the first step to after the last, with every step in view."""
        tags = self._viterbi(predictions)
        changes = [step for step, tag in enumerate(tags, 1) if tag in CHANGES]
        states: list[str] = []
        for start, end in zip([0, *changes], [*changes, len(tags) + 1], strict=True):
            absent = tags[start - 1] == Tag.DESTROY if start else tags[0] in (Tag.NOT_YET, Tag.CREATE)
            # It rests in one place from one change to the next: hear the steps at both ends.
            named = (p.before for p in predictions[:end] if p.named)
            arriving = [predictions[start - 1].after] if start else [*named][:1]
            leaving = [predictions[end - 1].before] if end <= len(tags) else []
            votes = [*arriving * (3 if start else 1), *leaving] or [predictions[0].before]
            left = states[-1] if start and tags[start - 1] == Tag.MOVE and states[-1] != UNKNOWN else None
            place = GONE if absent else self._place(votes, left)[0]
            states += [left if left and _shortens(place, left) else place] * (end - start)
        return states

    def stepwise(self, predictions: Sequence[Prediction]) -> list[str]:
        """The same states with each step decided in turn. The first change also tells how it began."""
        states = [UNDECIDED]
        for prediction in predictions:
            outcome = self.step(states[-1], prediction)
            if set(states) == {UNDECIDED}:
                states = [outcome.before] * len(states)
            states.append(outcome.after)
        if states[-1] == UNDECIDED:
            return [self._place([p.after for p in predictions if p.named][:1])[0]] * len(states)
        return states

    def step(self, state: str, prediction: Prediction) -> Outcome:
        """What a step does to an entity in a known state, with no later text."""
        odds = np.exp(self._scores(prediction))
        idle = odds[_IDLE].sum()
        possible = CHANGES if state == UNDECIDED else (Tag.CREATE,) if state == GONE else CHANGES[1:]
        tag = max(possible, key=lambda change: float(odds[change]))
        total = float(idle + odds[list(possible)].sum()) or 1.0
        if odds[tag] <= idle:
            return Outcome(state, state, float(idle) / total)
        share = float(odds[tag]) / total
        if tag == Tag.CREATE:
            return Outcome(GONE, self._place([prediction.after])[0], share)
        after, sure = (GONE, 1.0) if tag == Tag.DESTROY else self._place([prediction.after])
        if state in (UNDECIDED, UNKNOWN):
            state = self._place([prediction.before], None if after == UNKNOWN else after)[0]
        return Outcome(state, state if _shortens(after, state) else after, share * sure)

    def _scores(self, prediction: Prediction) -> Array:
        scores = (prediction.tags + self._bias).astype(np.float32)
        scores[Tag.MOVE] -= self._decoding.vague_move_cost * prediction.after.get(UNKNOWN, 0.0)
        return scores

    def _pooled(self, scores: Array) -> Array:
        """A prediction has seen no later step, so it can hardly tell "not yet made" from "not yet named"."""
        odds, share = np.exp(scores.astype(np.float64)), self._decoding.idle_sharing
        odds[_IDLE] = (1 - share) * odds[_IDLE] + share * odds[_IDLE].sum()
        return np.log(odds).astype(np.float32)

    def _viterbi(self, predictions: Sequence[Prediction]) -> list[Tag]:
        best = np.where(np.arange(START + 1) == START, 0.0, -np.inf)
        trail = []
        for prediction, context in zip(predictions, naming([p.named for p in predictions]), strict=True):
            scores = best[:, None] + self._transitions[context] + self._pooled(self._scores(prediction))
            trail.append(scores.argmax(0))
            best = np.append(scores.max(0), -np.inf)
        best[Tag.NOT_YET] = -np.inf  # whatever is tracked exists at some time
        tags = [Tag(int(best.argmax()))]
        for previous in reversed(trail[1:]):
            tags.append(Tag(int(previous[tags[-1]])))
        return tags[::-1]

    def _place(
        self, votes: Sequence[Mapping[str, float]], other_than: str | None = None
    ) -> tuple[str, float]:
        totals: dict[str, float] = defaultdict(float, {UNKNOWN: 0.0})
        for vote in votes:
            for place, probability in vote.items():
                if other_than is None or stems(place) != stems(other_than):
                    totals[place] += probability / len(votes)
        lean = math.exp(self._decoding.unknown_bias)
        place = max(totals, key=lambda name: totals[name] * (lean if name == UNKNOWN else 1))
        return place, totals[place]


def _shortens(new: str, old: str) -> bool:
    """ "The reactor" is no other place than "the nuclear reactor"."""
    return bool(stems(new)) and stems(old)[-len(stems(new)) :] == stems(new)


def naming(named: Sequence[bool]) -> list[tuple[int, int, int]]:
    """For each step, the first three indices of the transition table."""
    return [(int(any(named[i + 1 :])), int(any(named[:i])), int(now)) for i, now in enumerate(named)]
