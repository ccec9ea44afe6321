"""Training samples: a task so far and its next step, drawn by a recipe's mix."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from stepgraph.evaluation.planner.captions import WALK, CaptionSimulator
from stepgraph.models.planner.query import Query
from stepgraph.models.planner.retrieval import starter_corpus
from stepgraph.models.planner.wording import plain_query, plain_step
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure
from stepgraph.training.planner.recipe import Mix, Recipe
from stepgraph.training.planner.tabletop import tabletop_task


@dataclass(frozen=True)
class Example:
    """`target` is empty where the task is over."""

    query: Query
    target: str
    source: Procedure


class Examples:
    def __init__(self, procedures: Sequence[Procedure], recipe: Recipe) -> None:
        self._mix, self._captions = recipe.mix, recipe.captions
        self._procedures = [p for p in procedures if p.steps and _weight(p, recipe.mix)]
        if not self._procedures:
            raise InputError(
                "there is nothing to learn from: no procedure has steps and a `category` "
                "to which the recipe's `mix` gives a weight above 0"
            )
        self._totals = list(accumulate(_weight(p, recipe.mix) * (len(p.steps) + 1) for p in self._procedures))
        self._simulator = CaptionSimulator(self._procedures)

    def procedures(self, count: int, random: Random) -> list[Procedure]:
        """All of them, or about `count` in the proportions of the mix."""
        if count >= len(self._procedures):
            return self._procedures
        return list(dict.fromkeys(random.choices(self._procedures, cum_weights=self._totals, k=count)))

    def draw(self, random: Random) -> Example:
        """One sample, by the recipe's mix."""
        kind = random.random()
        if kind < self._mix.tabletop:
            return self._tabletop(random)
        if kind < self._mix.tabletop + self._mix.starter:
            source = random.choice(starter_corpus())
            return self._cut(source, self._place(source, random), source, random)
        while True:
            source = procedure = random.choices(self._procedures, cum_weights=self._totals)[0]
            if random.random() < self._mix.without_walking:
                procedure = without_walking(source)
            done = self._place(procedure, random)
            how_to = done < len(procedure.steps) and not procedure.skills
            if not how_to or random.random() * self._mix.full_words < len(procedure.steps[done].split()):
                return self._cut(procedure, done, source, random, bool(procedure.skills))

    def _place(self, procedure: Procedure, random: Random) -> int:
        return random.randint(0 if self._mix.first_step else 1, len(procedure.steps))

    def _tabletop(self, random: Random) -> Example:
        procedure, scene = tabletop_task(random)
        if not scene and not procedure.captions:
            return self._cut(procedure, random.randint(0, len(procedure.steps)), procedure, random, True)
        # Here the caption is the lesson: it is never dropped, and the step that needs it is drawn most.
        first = 0 if scene else 1
        done = first if random.random() < 0.7 else random.randint(first, len(procedure.steps))
        return _example(replace(Query.after(procedure, done), goal_caption=scene), procedure, procedure)

    def _cut(
        self, procedure: Procedure, done: int, source: Procedure, random: Random, robot: bool = False
    ) -> Example:
        query = replace(Query.after(procedure, done), captions=())
        rules = self._captions
        if (rules.simulate or any(procedure.captions)) and random.random() >= rules.left_out:
            simulator = self._simulator
            # No data shows the opening scene. Beside a goal that says enough, it is a distractor.
            opening = simulator.wrong(random) if rules.simulate and random.random() < 0.6 else ""
            if random.random() < rules.wrong:
                captions = [simulator.wrong(random, like=source) for _ in range(done)]
            elif robot and not any(procedure.captions) and random.random() < rules.cluttered:
                opening, *captions = (simulator.cluttered(procedure, random) for _ in range(done + 1))
            else:
                captions = [simulator.caption(procedure, index, random) for index in range(done)]
            query = replace(query, captions=tuple(captions), goal_caption=opening)
        return _example(query, procedure, source)


def without_walking(procedure: Procedure) -> Procedure:
    """The task as a fixed arm would do it."""
    kept = [n for n, skill in enumerate(procedure.skills) if not skill.startswith(WALK)]
    if len(kept) in (0, len(procedure.steps)):
        return procedure
    steps, skills = (tuple(items[n] for n in kept) for items in (procedure.steps, procedure.skills))
    return Procedure(procedure.goal, steps, procedure.subgoal, skills=skills)


def _example(query: Query, procedure: Procedure, source: Procedure) -> Example:
    following = procedure.steps[len(query.steps) :]
    return Example(plain_query(query), plain_step(following[0]) if following else "", source)


def _weight(procedure: Procedure, mix: Mix) -> float:
    category = procedure.category.casefold()
    weights = (weight for start, weight in mix.categories.items() if category.startswith(start.casefold()))
    return next(weights, mix.other_categories)
