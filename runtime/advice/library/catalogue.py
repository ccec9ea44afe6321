"""A library's vectors, for picking the few procedures that are worth a close look."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stepgraph.language.quantities import find_quantities
from stepgraph.language.topics import are_kin
from stepgraph.models.embedder import Vectors
from stepgraph.models.paraphrases import ParaphraseEmbedder
from stepgraph.task.procedures import Procedure

_LONGLIST, _SHORTLIST = 256, 5
_RECENT = 8192
_KIN = 0.25  # the most that two words are apart, if the lexicon relates them


class _Near(NamedTuple):
    """The procedures near a goal. The goal stays from step to step, so the whole library is scanned once."""

    numbers: NDArray[np.intp]
    scores: Vectors
    wholes: Vectors


class Catalogue:
    """Procedures go by their number in the library."""

    def __init__(self, procedures: Sequence[Procedure], embedder: ParaphraseEmbedder) -> None:
        texts = [[text for text in (p.goal, p.subgoal, *p.steps) if text] for p in procedures]
        self._embedder, self._recent = embedder, dict[str, Vectors]()
        self._rows = {text: row for row, text in enumerate(dict.fromkeys(t for own in texts for t in own))}
        self._vectors = embedder.encode_stored(list(self._rows))
        self._goals = self.encode([procedure.goal for procedure in procedures])
        self._wholes = np.array([direction(self.encode(own)) for own in texts]).reshape(self._goals.shape)
        self._near = lru_cache(maxsize=4)(self._near_goal)
        self._values: dict[str, list[int]] = defaultdict(list)
        for number, procedure in enumerate(procedures):
            for value in _figures(procedure.goal):
                self._values[value].append(number)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """The vectors of any texts. Those of the library's own, and recent ones, are at hand."""
        if len(self._recent) > _RECENT:
            self._recent = {}
        recent = self._recent
        if new := [text for text in texts if text not in self._rows and text not in recent]:
            recent.update(zip(new, self._embedder.encode(new), strict=True))
        rows = [recent[text] if text in recent else self._vectors[self._rows[text]] for text in texts]
        return np.array(rows, np.float32).reshape(len(texts), self._vectors.shape[1])

    def distance(self, word: str, others: Collection[str]) -> float:
        """From a word to the nearest of the others: 0 if it is one of them, and up to 1."""
        if word in others or not others:
            return float(not others)
        vectors = self.encode([word, *others])
        related = any(are_kin(word, other) for other in others)
        return min(1.0 - float((vectors[1:] @ vectors[0]).max()), _KIN if related else 1.0)

    def nearest(self, goal: str, others: Sequence[str], among: Sequence[int] = ()) -> list[int]:
        """The few that are nearest to the goal, and to the goal with the `others` that the task has said."""
        numbers = np.array(among, dtype=np.intp)
        near = _Near(numbers, np.zeros(len(among), np.float32), self._wholes[numbers]) if among else None
        near = near or self._near(goal)
        tasks = (direction(self.encode(said)) for said in ([goal], [goal, *others]))
        best = (np.argsort(-near.scores - near.wholes @ task, kind="stable")[:_SHORTLIST] for task in tasks)
        return list(dict.fromkeys(number for rows in best for number in near.numbers[rows].tolist()))

    def _near_goal(self, goal: str) -> _Near:
        scores = self._goals @ self.encode([goal])[0]
        # Embeddings hardly tell kit 1041 from kit 1014.
        for value in _figures(goal):
            if sharing := self._values.get(value):
                scores[sharing] += 0.5 / len(sharing) ** 0.25
        least = np.partition(scores, -_LONGLIST)[-_LONGLIST] if len(scores) > _LONGLIST else -np.inf
        numbers = np.flatnonzero(scores >= least)
        return _Near(numbers, scores[numbers], self._wholes[numbers])


def direction(vectors: Vectors) -> Vectors:
    """The unit vector of their sum."""
    total: Vectors = vectors.sum(axis=0)
    return total / max(float(np.linalg.norm(total)), 1e-9)


def _figures(text: str) -> set[str]:
    """The values of a text. A code is also known by its digits, so that "kit 7" finds "KIT-7"."""
    values = {quantity.value for quantity in find_quantities(text)}
    return values | {digits for value in values if (digits := "".join(filter(str.isdigit, value)))}
