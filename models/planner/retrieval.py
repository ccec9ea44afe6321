"""Historically relevant step retrieval (section 4.3)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from stepgraph.language.manuals import read_procedures
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.query import Query
from stepgraph.models.planner.wording import plain_goal, sentence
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
    """A corpus step like the query's last one, and the step that came after it."""

    similar: str
    following: str
    similarity: float


class StepRetriever:
    """Finds what came next in other procedures. Before the first step, goals stand in for steps."""

    def __init__(self, corpus: Sequence[Procedure], embedder: Embedder) -> None:
        self._embedder = embedder
        self._rows: list[tuple[str, str, Procedure]] = []
        for procedure in corpus:
            steps = [sentence(step) for step in procedure.steps]
            before = [plain_goal(procedure.goal), *steps]
            self._rows += [(similar, step, procedure) for similar, step in zip(before, steps, strict=False)]
        self._index = Index(embedder.encode_stored([row[0] for row in self._rows]), int8=embedder.on_cpu)

    def neighbours(
        self, queries: Sequence[Query], sources: Sequence[Procedure] | None = None
    ) -> list[list[Neighbour]]:
        """The nearest first, for plain queries. One cut from `sources[i]` gets nothing from it or a copy."""
        if not self._rows or not queries:
            return [[] for _ in queries]
        vectors = self._embedder.encode([retrieval_key(query) for query in queries])
        similarities, numbers = self._index.search(vectors, NEIGHBOURS + _SPARE)
        found = []
        for position, row in enumerate(numbers.tolist()):
            near = zip((self._rows[number] for number in row), similarities[position].tolist(), strict=True)
            kept = [
                Neighbour(similar, following, similarity)
                for (similar, following, procedure), similarity in near
                if sources is None or not _same_task(procedure, sources[position])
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
