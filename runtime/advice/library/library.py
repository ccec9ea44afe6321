"""Finding the procedure that a task follows, and the place in it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stepgraph.models.embedder import Embedder, Vectors
from stepgraph.models.paraphrases import ParaphraseEmbedder
from stepgraph.runtime.advice.library.alignment import Lattice, Odds
from stepgraph.runtime.advice.library.catalogue import Catalogue
from stepgraph.runtime.advice.library.exact_order import follow_exactly, same_goal
from stepgraph.runtime.advice.library.likeness import goal_odds, match_odds, step_odds, subgoal_odds
from stepgraph.runtime.advice.library.place import Deviation, Place
from stepgraph.runtime.advice.library.wording import key_of, read_wording
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure
from stepgraph.task.progress import MAX_STEPS_KEPT

_MAX_ASIDES = 3  # after so many reports in a row that are no step of it, a procedure has been left
_TEMPERATURE = 3.0  # the odds add up evidence that overlaps, so they are too sure as they stand


class _Fit(NamedTuple):
    procedure: Procedure
    goal: float
    lattice: Lattice

    @property
    def odds(self) -> float:
        return self.goal + float(self.lattice.odds.max())


class Library:
    """It never changes, and keeps nothing about a task: the same question always gets the same answer."""

    def __init__(self, procedures: Sequence[Procedure], embedder: Embedder) -> None:
        for procedure in procedures:
            if not 1 <= len(procedure.steps) <= MAX_STEPS_KEPT:
                raise InputError(
                    f'{procedure.origin or "the library"}: "{procedure.goal}" has {len(procedure.steps):,} '
                    f"steps; a library procedure needs a list of 1 to {MAX_STEPS_KEPT:,}"
                )
        self.procedures = tuple(procedures)
        self._embedder = ParaphraseEmbedder(embedder)
        self._catalogue = Catalogue(self.procedures, self._embedder)
        self._row = lru_cache(maxsize=8192)(self._compare)  # a task's history comes back at every step
        read_wording("Load the word lists now, and not at the first step.")

    def __len__(self) -> int:
        return len(self.procedures)

    def follow(
        self, goal: str, steps: Sequence[str], *, subgoal: str = "", strict: bool = False
    ) -> Place | Deviation:
        """Where a task is after the reported `steps`. `strict` allows no step out of order, and no guess."""
        numbers = self._catalogue.with_id(goal) or self._catalogue.with_goal(goal)
        named = [self.procedures[number] for number in numbers]
        if strict:
            return self._follow_strictly(named, goal, subgoal, steps)
        if not subgoal or all(key_of(p.subgoal) in ("", key_of(subgoal)) for p in named):
            keys = list(map(key_of, steps))
            if kept := [p for p in named if list(map(key_of, p.steps[: len(keys)])) == keys]:
                following = [procedure.steps[len(keys) :][:1] for procedure in kept]
                return Place(kept[0], len(keys), confidence=following.count(following[0]) / len(kept))
        return self._follow_loosely(goal, subgoal, steps)

    def _follow_strictly(
        self, named: Sequence[Procedure], goal: str, subgoal: str, steps: Sequence[str]
    ) -> Place | Deviation:
        if not named:
            near = [self.procedures[n] for n in self._catalogue.nearest(goal, self._embedder.encode([goal]))]
            named = [procedure for procedure in near if same_goal(goal, procedure.goal)]
            if not named:
                hint = f'; the nearest is "{near[0].goal}"' if near else ""
                return Deviation(f'no procedure has the goal or id "{goal}"{hint}')
        methods = [p for p in named if subgoal and p.subgoal and same_goal(subgoal, p.subgoal)]
        return follow_exactly(methods or named, steps)

    def _follow_loosely(self, goal: str, subgoal: str, steps: Sequence[str]) -> Place | Deviation:
        vectors = self._embedder.encode([goal, *([subgoal] if subgoal else []), *steps])
        numbers, by_id = self._catalogue.nearest(goal, vectors), self._catalogue.with_id(goal)
        if by_id:
            numbers, goal = [n for n in numbers if n in by_id], self.procedures[by_id[0]].goal
            vectors[0] = self._catalogue.goals[by_id[0]]
        fits = [fit for number in numbers if (fit := self._fit(number, goal, subgoal, steps, vectors))]
        best = max(fits, key=lambda fit: fit.odds, default=None)
        odds = match_odds(best.goal, best.odds - best.goal, len(steps)) if best else 0.0
        if best is None or odds <= 0:
            return Deviation("no procedure is like this task")
        found = best.lattice.best()
        if found.asides >= _MAX_ASIDES:
            return Deviation(f'the last {found.asides} steps are not in "{best.procedure.goal}"')
        skipped = tuple(best.procedure.steps[index] for index in found.skipped)
        confidence = _agreement(best, fits) / (1 + math.exp(-odds / _TEMPERATURE))
        return Place(best.procedure, found.next_index, skipped, confidence)

    def _fit(self, number: int, goal: str, subgoal: str, steps: Sequence[str], task: Vectors) -> _Fit | None:
        procedure, catalogue = self.procedures[number], self._catalogue
        odds = goal_odds(
            [read_wording(text) for text in (goal, *steps)],
            [read_wording(text) for text in (procedure.goal, *procedure.steps)],
            float(catalogue.goals[number] @ task[0]),
            float(catalogue.wholes[number] @ task[0]),
        )
        if odds == -math.inf:
            return None
        if subgoal and procedure.subgoal:
            cosine = float(catalogue.vectors([procedure.subgoal])[0] @ task[1])
            odds += subgoal_odds(read_wording(subgoal), read_wording(procedure.subgoal), cosine)
        return _Fit(procedure, odds, Lattice([self._row(number, s) for s in steps], len(procedure.steps)))

    def _compare(self, number: int, text: str) -> Odds:
        """The odds that a report is each step of a procedure."""
        texts, report = self.procedures[number].steps, read_wording(text)
        steps = [read_wording(step) for step in texts]
        cosines = (self._catalogue.vectors(texts) @ self._embedder.encode([text])[0]).tolist()
        # A report in one step's very words is no other step, however alike the two are.
        quoted = any(step.key == report.key for step in steps)
        return np.array(
            [
                -math.inf if quoted and step.key != report.key else step_odds(report, step, cosine)
                for step, cosine in zip(steps, cosines, strict=True)
            ]
        )


def _agreement(best: _Fit, fits: Sequence[_Fit]) -> float:
    """The share, among all places in all fits, of those with the best one's next step."""
    index = int(best.lattice.odds.argmax())
    step = (*best.procedure.steps, "")[index]
    agreeing = total = 0.0
    for fit in fits:
        shares = np.exp((fit.goal + fit.lattice.odds - best.odds) / _TEMPERATURE)
        agreeing += float(shares[[text == step for text in (*fit.procedure.steps, "")]].sum())
        total += float(shares.sum())
    return min(1.0, agreeing / total)
