"""Historically relevant step retrieval (section 4.3)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stepgraph.language.manuals import read_procedures
from stepgraph.language.plain_steps import plain_goal, sentence
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.query import Query
from stepgraph.models.search import Index
from stepgraph.task.procedures import Procedure

STARTER_CORPUS = Path(__file__).parents[1] / "corpus"
NEIGHBOURS = 20
_SPARE = 44  # looked at too, for those that are left out


@cache
def starter_corpus() -> tuple[Procedure, ...]:
    """The procedures that come with the package."""
    return tuple(read_procedures(*sorted(STARTER_CORPUS.glob("*.yaml"))))


class Neighbour(NamedTuple):
    """A corpus step like the query's last one, and the step that came after it.

    `likeness` is the steps' `similarity`, mixed with that of the steps before them and of the goals.
    """

    similar: str
    following: str
    similarity: float
    likeness: float


class StepRetriever:
    """Finds what came next in other procedures. Before the first step, goals stand in for steps.

    `context` is the share of a neighbour's likeness that is not its last step's.
    """

    def __init__(self, corpus: Sequence[Procedure], embedder: Embedder, context: float = 0.0) -> None:
        self._embedder, self._context = embedder, context
        behind: list[tuple[int, int]] = []  # the rows of each row's goal and of the step before it
        self._rows: list[tuple[str, str, Procedure]] = []
        for procedure in corpus:
            steps = [sentence(step) for step in procedure.steps]
            before = [plain_goal(procedure.goal), *steps]
            first = len(self._rows)
            behind += [(first, first + max(0, done - 1)) for done in range(len(steps))]
            self._rows += [(similar, step, procedure) for similar, step in zip(before, steps, strict=False)]
        self._behind = np.array(behind, int).reshape(-1, 2)
        self._vectors = embedder.encode_stored([row[0] for row in self._rows])
        self._index = Index(self._vectors, int8=embedder.on_cpu)

    def neighbours(
        self, queries: Sequence[Query], sources: Sequence[Procedure] | None = None
    ) -> list[list[Neighbour]]:
        """The nearest first, for plain queries. One cut from `sources[i]` gets nothing from it or a copy."""
        if not self._rows or not queries:
            return [[] for _ in queries]
        vectors = self._embedder.encode([retrieval_key(query) for query in queries])
        similarities, numbers = self._index.search(vectors, NEIGHBOURS + _SPARE)
        found = []
        for position, (query, rows, near) in enumerate(zip(queries, numbers, similarities, strict=True)):
            alike = near
            if self._context:
                own = self._embedder.encode([query.goal, (query.goal, query.goal, *query.steps)[-2]])
                context = (self._vectors[self._behind[rows]] * own).sum(-1).mean(-1)
                alike = (1 - self._context) * near + self._context * context
            kept = [
                Neighbour(self._rows[rows[n]][0], self._rows[rows[n]][1], float(near[n]), float(alike[n]))
                for n in np.argsort(-alike, kind="stable")
                if sources is None or not _same_task(self._rows[rows[n]][2], sources[position])
            ]
            found.append(kept[:NEIGHBOURS])
        return found


def retrieval_key(query: Query) -> str:
    """The text whose neighbours are looked up: the last step, or else the goal."""
    return query.steps[-1] if query.steps else query.goal


def hints_from(neighbours: Sequence[Neighbour], count: int, min_similarity: float) -> tuple[str, ...]:
    """A small corpus often holds nothing alike, and then it gives no hints."""
    near = (neighbour.following for neighbour in neighbours if neighbour.similarity >= min_similarity)
    return tuple(dict.fromkeys(near))[:count]


def _same_task(one: Procedure, other: Procedure) -> bool:
    return one.steps == other.steps or (one.goal, one.subgoal) == (other.goal, other.subgoal)
