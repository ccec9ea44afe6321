"""A library's vectors and names, for picking the few procedures that are worth a close look."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stepgraph.models.embedder import Vectors
from stepgraph.models.paraphrases import ParaphraseEmbedder
from stepgraph.runtime.advice.library.literals import Literal, split_literals
from stepgraph.runtime.advice.library.wording import key_of
from stepgraph.task.procedures import Procedure

log = logging.getLogger(__name__)
_LONGLIST, _SHORTLIST = 256, 7
_LEAD_IN = re.compile(r"^(?:(?:run|start|do|follow) )?(?:(?:procedure|protocol) )?")


class _Near(NamedTuple):
    """The procedures near a goal. The goal stays from step to step, so the whole library is scanned once."""

    goal: str
    numbers: NDArray[np.intp]
    scores: Vectors
    wholes: Vectors


class Catalogue:
    """Procedures go by their number in the library."""

    def __init__(self, procedures: Sequence[Procedure], embedder: ParaphraseEmbedder) -> None:
        texts = [[text for text in (p.goal, p.subgoal, *p.steps) if text] for p in procedures]
        self._rows = {text: row for row, text in enumerate(dict.fromkeys(t for own in texts for t in own))}
        self._vectors = embedder.encode_stored(list(self._rows))
        self.goals = self.vectors([procedure.goal for procedure in procedures])
        self.wholes = np.array([_direction(self.vectors(own)) for own in texts]).reshape(self.goals.shape)
        self._latest: _Near | None = None
        self._ids: dict[str, list[int]] = defaultdict(list)
        self._titles: dict[str, list[int]] = defaultdict(list)
        self._values: dict[str, list[int]] = defaultdict(list)
        for number, procedure in enumerate(procedures):
            if procedure.id:
                self._ids[key_of(procedure.id)].append(number)
            self._titles[key_of(procedure.goal)].append(number)
            for value in _spellings(split_literals(procedure.goal)[0]):
                self._values[value].append(number)
        for numbers in [numbers for numbers in self._ids.values() if len(numbers) > 1][:5]:
            first, second = (procedures[number] for number in numbers[:2])
            log.warning("%s: the id %s is also used at %s", second.origin, second.id, first.origin)

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """Those of the library's own texts."""
        return self._vectors[[self._rows[text] for text in texts]]

    def with_id(self, goal: str) -> list[int]:
        key = key_of(goal)
        return self._ids.get(key) or self._ids.get(_LEAD_IN.sub("", key), [])

    def with_goal(self, goal: str) -> list[int]:
        return self._titles.get(key_of(goal), [])

    def nearest(self, goal: str, task: Vectors) -> list[int]:
        """The best first. `task` holds the vectors of the goal and of all else that was said."""
        if self._latest is None or self._latest.goal != goal:
            self._latest = self._near_goal(goal, task[0])
        near = self._latest
        scores = near.scores + near.wholes @ _direction(task)
        return list(near.numbers[np.argsort(-scores, kind="stable")[:_SHORTLIST]].tolist())

    def _near_goal(self, goal: str, vector: Vectors) -> _Near:
        scores = self.goals @ vector
        # Embeddings hardly tell kit 1041 from kit 1014.
        for value in _spellings(split_literals(goal)[0]):
            if sharing := self._values.get(value):
                scores[sharing] += 0.5 / len(sharing) ** 0.25
        scores[self.with_id(goal)] += 5.0
        least = np.partition(scores, -_LONGLIST)[-_LONGLIST] if len(scores) > _LONGLIST else -np.inf
        numbers = np.flatnonzero(scores >= least)
        return _Near(goal, numbers, scores[numbers], self.wholes[numbers])


def _spellings(literals: Sequence[Literal]) -> set[str]:
    """With "kit 7" found under "KIT-7" too."""
    return {prefix + literal.value for literal in literals for prefix in ("", literal.slot)}


def _direction(vectors: Vectors) -> Vectors:
    total: Vectors = vectors.sum(axis=0)
    return total / max(float(np.linalg.norm(total)), 1e-9)
