"""Tasks in many trades, each with a world that alone says where its things are."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from pydantic import BaseModel

from stepgraph.task.files.yaml_documents import read_document
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, KeyValue
from stepgraph.task.procedures import Procedure
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Source
from stepgraph.training.planner.tabletop import Names


class _Trade(BaseModel):
    things: Names
    closing: Names
    hollow: Names
    flat: Names


class _Task(BaseModel):
    weight: float
    goals: list[str]
    steps: list[str]


class _Patterns(BaseModel):
    trades: list[_Trade]
    people: Names
    looks: Names
    works: Names
    takes: list[str]
    walks: list[str]
    tasks: list[_Task]


@cache
def _patterns() -> _Patterns:
    return read_document(Path(__file__).with_suffix(".yaml")).validate(_Patterns)


def furnished(things: list[str], random: Random) -> Scene:
    """A world in which things of these names lie about in some trade's places."""
    site = _Site(random)
    for name in things:
        site.add(name)
    return site.scene()


def errand(random: Random) -> tuple[Procedure, int, Scene]:
    """A procedure, how many of its steps are done, and the world by then. First steps are drawn most."""
    patterns, site = _patterns(), _Site(random)
    task = random.choices(patterns.tasks, [task.weight for task in patterns.tasks])[0]
    target, source, *others = site.places
    plain = random.sample(site.trade.things, 3 + random.choice((0, 0, 1, 2, 4)))
    looks = random.sample(patterns.looks, 2)
    if random.random() < 0.25:  # look-alikes
        plain[0], plain[-1] = (f"{look} {plain[0]}" for look in looks)
    for number, name in enumerate(plain):
        site.add(name, random.choice(others) if number else source)
    words = dict(zip("xyt", plain, strict=False), who=random.choice(patterns.people))
    words |= {"work": random.choice(patterns.works), "p": target, "q": source}
    words |= {f"in_{key}": f"{site.preposition(words[key])} the {words[key]}" for key in "pq"}
    goal = random.choice(task.goals).format(**words)
    walk = random.choice(patterns.walks) if random.random() < 0.2 else ""
    take, steps, scenes = random.choice(patterns.takes), list[str](), [site.scene()]

    def do(step: str, **change: str) -> None:
        steps.append(site.without_needless_articles(step))
        if change:
            site.move(**change)
        scenes.append(site.scene())

    if walk:
        do(random.choice(("turn around", "leave the charger", f"{walk} the door")))
    for pattern in task.steps:
        verb, key = pattern.split()[:2]
        if verb == "take":
            thing, place = words[key], site.entities[words[key]].location
            if walk:
                do(f"{walk} the {place}")
            opening = f"open the {place} and take out the {thing}"
            do(
                opening if place in site.shut else f"{take} the {thing} from the {place}",
                thing=thing,
                to=ROBOT,
            )
        elif verb == "put":
            if walk:
                do(f"{walk} the {target}")
            do(f"put the {words[key]} {words['in_p']}", thing=words[key], to=target)
        elif verb in ("hand", "throw"):
            do(pattern.format(**words), thing=words["x"], to=UNKNOWN)
        else:
            do(pattern.format(**words))
    first = int(bool(walk))  # only a step done shows that the robot walks
    done = first if random.random() < 0.35 else random.randint(first, len(steps))
    return Procedure(site.without_needless_articles(goal), tuple(steps)), done, scenes[done]


class _Site:
    """Five places of one trade. The first is never shut."""

    def __init__(self, random: Random) -> None:
        self._random, self.trade = random, random.choice(_patterns().trades)
        kinds = random.sample([*self.trade.closing, *self.trade.hollow, *self.trade.flat], 5)
        codes = (random.choice((random.randint(1, 12), random.choice("abcd") + "2")) for _ in kinds)
        self._kinds = {
            f"{k} {c}" if random.random() < 0.15 else k: k for k, c in zip(kinds, codes, strict=True)
        }
        self.places = list(self._kinds)
        self.shut = {
            p for p in self.places[1:] if self._kinds[p] in self.trade.closing and random.random() < 0.5
        }
        self.entities: dict[str, Entity] = {}

    def preposition(self, place: str) -> str:
        return "on" if self._kinds[place] in self.trade.flat else "in"

    def add(self, name: str, place: str = "") -> None:
        place = place or self._random.choice(self.places)
        self.entities[name] = Entity(name, name, location=place, source=Source.WORLD)

    def move(self, thing: str, to: str) -> None:
        self.shut.discard(self.entities[thing].location)
        self.entities[thing] = replace(self.entities[thing], location=to, source=Source.TEXT)

    def scene(self) -> Scene:
        things = self._random.sample(list(self.entities.values()), len(self.entities))
        return (*map(self._place, self.places), *things)

    def without_needless_articles(self, text: str) -> str:
        for place in (place for place, kind in self._kinds.items() if place != kind):
            text = text.replace(f"the {place}", place)
        return text

    def _place(self, name: str) -> Entity:
        pairs = [KeyValue("fixed", "true")]
        if self._kinds[name] not in self.trade.flat:
            pairs.append(KeyValue("open", str(name not in self.shut).lower()))
        return Entity(name, name, location=UNKNOWN, source=Source.WORLD, attributes=tuple(pairs))
