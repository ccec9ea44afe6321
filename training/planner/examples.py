"""Training samples: a task so far and its next step, drawn by a recipe's mix."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from random import Random

from stepgraph.evaluation.planner.captions import WALK, CaptionSimulator, things
from stepgraph.evaluation.planner.episodes import Episode
from stepgraph.evaluation.planner.worlds import simulated_scenes
from stepgraph.language.inflection import name_words
from stepgraph.language.plain_steps import plain_step, unpunctuated
from stepgraph.language.whereabouts import Whereabouts
from stepgraph.models.planner.query import MAX_FACTS, Query, plain_query
from stepgraph.models.planner.retrieval import starter_corpus
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Source
from stepgraph.training.planner.errands import errand, furnished
from stepgraph.training.planner.recipe import Mix, Recipe
from stepgraph.training.planner.tabletop import tabletop_task


@dataclass(frozen=True)
class Example:
    """`target` is empty where the task is over. `helpful` are the captions that the gate should let in."""

    query: Query
    target: str
    source: Procedure
    helpful: frozenset[str] = frozenset()


class Examples:
    def __init__(
        self, procedures: Sequence[Procedure], recipe: Recipe, episodes: Sequence[Episode] = ()
    ) -> None:
        self._mix, self._captions = recipe.mix, recipe.captions
        self._episodes = [episode for episode in episodes if episode.procedure.steps]
        self._real = [caption for episode in episodes for caption in episode.captions if caption]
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
        mix = self._mix
        shares = {
            self._tabletop: mix.tabletop,
            self._errand: mix.errands,
            self._starter: mix.starter,
            self._episode: mix.episodes * bool(self._episodes),
        }
        shares[self._from_data] = max(0.0, 1 - sum(shares.values()))
        return random.choices(list(shares), list(shares.values()))[0](random)

    def _from_data(self, random: Random) -> Example:
        while True:
            source = procedure = random.choices(self._procedures, cum_weights=self._totals)[0]
            if random.random() < self._mix.without_walking:
                procedure = without_walking(source)
            done = self._place(procedure, random)
            how_to = done < len(procedure.steps) and not procedure.skills
            if not how_to or random.random() * self._mix.full_words < len(procedure.steps[done].split()):
                world = self._world(source, procedure, done, random)
                return self._cut(procedure, done, source, random, bool(procedure.skills), world)

    def _world(self, source: Procedure, procedure: Procedure, done: int, random: Random) -> Scene:
        """ALFRED's world is the one that its calls imply. Any other task's holds some of its things."""
        if not done and source.world:
            return source.world
        if random.random() >= self._mix.with_world / (1 if source.skills else 3):
            return ()
        if not (scenes := simulated_scenes(source, random)):
            named = sorted({name for step in source.steps for name in things(step)})
            return furnished(random.sample(named, min(len(named), random.randint(1, 3))), random)
        kept = [n for n, call in enumerate(source.skills) if procedure is source or not call.startswith(WALK)]
        scene = scenes[[*kept, len(source.steps)][done]]
        # With no world file, the tracker knows only what the steps have moved.
        return scene if random.random() < 0.75 else tuple(e for e in scene if e.source == Source.TEXT)

    def _starter(self, random: Random) -> Example:
        source = random.choice(starter_corpus())
        return self._cut(source, self._place(source, random), source, random)

    def _errand(self, random: Random) -> Example:
        procedure, done, scene = errand(random)
        return self._cut(procedure, done, procedure, random, True, scene)

    def _episode(self, random: Random) -> Example:
        episode, done = random.choice(self._episodes), random.randint(0, 2)
        opening, later = episode.captions
        query = replace(Query.after(episode.procedure, done), captions=(later,) * done, goal_caption=opening)
        return _example(query, episode.procedure, episode.procedure)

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
        self,
        procedure: Procedure,
        done: int,
        source: Procedure,
        random: Random,
        robot: bool = False,
        scene: Scene = (),
    ) -> Example:
        world = Whereabouts(scene, procedure.goal).facts(MAX_FACTS) if scene else ()
        query = replace(Query.after(procedure, done), captions=(), world=world)
        rules = self._captions
        if (rules.simulate or any(procedure.captions)) and random.random() >= rules.left_out:
            simulator = self._simulator
            # No data shows the opening scene. Beside a goal that says enough, it is a distractor.
            opening = self._wrong(random) if rules.simulate and random.random() < 0.6 else ""
            if random.random() < rules.wrong:
                captions = [self._wrong(random, like=source) for _ in range(done)]
            elif robot and not any(procedure.captions) and random.random() < rules.cluttered:
                opening, *captions = (simulator.cluttered(procedure, random) for _ in range(done + 1))
            else:
                captions = [simulator.caption(procedure, index, random) for index in range(done)]
            query = replace(query, captions=tuple(captions), goal_caption=opening)
        return _example(query, procedure, source, own=source.captions if source.origin else ())

    def _wrong(self, random: Random, like: Procedure | None = None) -> str:
        if self._real and random.random() < self._captions.real:
            return random.choice(self._real)
        return self._simulator.wrong(random, like)


def without_walking(procedure: Procedure) -> Procedure:
    """The task as a fixed arm would do it."""
    kept = [n for n, skill in enumerate(procedure.skills) if not skill.startswith(WALK)]
    if len(kept) in (0, len(procedure.steps)):
        return procedure
    steps, skills = (tuple(items[n] for n in kept) for items in (procedure.steps, procedure.skills))
    return Procedure(procedure.goal, steps, procedure.subgoal, skills=skills)


def _example(query: Query, procedure: Procedure, source: Procedure, own: Sequence[str] = ()) -> Example:
    """A caption helps if nothing else names a thing of the next step. The data's `own` are trusted."""
    query = plain_query(query)
    target = "".join(map(plain_step, procedure.steps[len(query.steps) :][:1]))
    told = set(name_words(" ".join((query.goal, query.subgoal, *query.steps, *query.world))))
    untold = {word for name in things(target)[:1] for word in name_words(name)[-1:]} - told
    helpful = (text for text in (query.goal_caption, *query.captions) if untold & {*name_words(text)})
    return Example(query, target, source, frozenset((*helpful, *map(unpunctuated, own))))


def _weight(procedure: Procedure, mix: Mix) -> float:
    file, category = Path(procedure.origin).name.casefold(), procedure.category.casefold()
    weights = [weight for start, weight in mix.files.items() if file.startswith(start.casefold())]
    weights += [weight for start, weight in mix.categories.items() if category.startswith(start.casefold())]
    return next(iter(weights), mix.other_categories)
