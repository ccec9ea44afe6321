"""Finding what a question is about, and saying where it is."""

from collections.abc import Iterable
from itertools import pairwise

from stepgraph.language.lexicon import lexicon
from stepgraph.language.naming import counted, definite, preposition_for
from stepgraph.language.narration.nouns import is_a
from stepgraph.language.profiles import profile
from stepgraph.language.reader import read_phrase
from stepgraph.language.resolver import Fit, Resolver
from stepgraph.language.surroundings import is_person
from stepgraph.runtime.world.text.amounts import PORTION, count_of, is_pile
from stepgraph.task.facts import PLACED
from stepgraph.task.messages import ROBOT, UNKNOWN, USER, Entity
from stepgraph.task.places import EntityIndex, attribute, plain
from stepgraph.task.scenes import Scene, is_missing
from stepgraph.task.vocabulary import Source


def value_of(entity: Entity, key: str) -> str:
    """What an entity's attributes, or else its name, say of one respect; "" if nothing."""
    known = profile(entity)
    stated = next((p.value.lower() for p in entity.attributes if lexicon().canonical(p.key) == key), "")
    return known.states.get(key) or stated or " and ".join(sorted(known.qualities(key)))


def is_placed(entity: Entity) -> bool:
    """Whether it is known where an entity is now. A caption's guess is no knowledge."""
    located = entity.location not in ("", UNKNOWN) and entity.source != Source.CAPTION
    return entity.exists and located and not is_missing(entity)


def _how(entity: Entity) -> str:
    """How an entity is known to stand to its present location, such as "under"; "" if that was not said."""
    placed, suffix = attribute(entity, PLACED), f" {entity.location}"
    return placed.removesuffix(suffix) if placed.endswith(suffix) else ""


class Lookup:
    """One scene, with the places that are only words taken as entities too."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self._index = scene, EntityIndex(scene)
        places = {e.location for e in scene if not self._index.find(e.location)} - {"", UNKNOWN, ROBOT}
        for place in sorted(places):
            self._index.add(Entity(place, place, location=UNKNOWN))
        self._resolver = Resolver(tuple(self._index.by_id.values()))

    def named(self, words: str) -> tuple[list[Entity], bool]:
        """The entities that a noun phrase may mean, and whether they surely fit all of it."""
        phrase = read_phrase(words)
        if phrase.head == "me":
            return self._index.named(USER), True
        if (entity := self._index.by_id.get(words)) and entity.name != entity.id:
            return [entity], True
        found = self._resolver.find(phrase)
        entities = list(found.entities) if found.fit >= Fit.RELATED else []
        sure = not entities or (found.fit > Fit.RELATED and not found.unverified)
        entities = entities or self._index.named(words)
        return [entity for entity in entities if entity.exists] or entities, sure

    def holders(self, entity: Entity) -> list[Entity]:
        """What the entity is in or on, from the inside out."""
        return list(self._index.containers(entity))

    def is_held(self, entity: Entity) -> bool:
        """Whether the robot or a person has it, or has what it is in."""
        chain = [entity, *self.holders(entity)]
        return chain[-1].location == ROBOT or any(map(is_person, chain[1:]))

    def within(self, place: str, things: Iterable[Entity], *, under: bool = False) -> list[Entity]:
        """Those of the things that are in or on the place, however deep, or else those `under` it."""
        ids = {entity.id for entity in self.named(place)[0]}

        def is_there(thing: Entity) -> bool:
            chain = [thing, *self.holders(thing)]
            hows = [_how(inner) for inner, outer in pairwise(chain) if outer.id in ids]
            wanted = ("under",) if under else ("", "in", "on")
            return any(how in wanted for how in hows) or place == ROBOT == chain[-1].location

        return [thing for thing in things if thing.exists and not is_missing(thing) and is_there(thing)]

    def is_elsewhere(self, thing: Entity, place: str) -> bool:
        """Whether a thing that is not known to be there cannot be. A table may be in any room."""
        if not is_placed(thing):
            return not thing.exists
        holders = self.holders(thing)
        rooms = [outer for outer in holders if is_a(outer.name, "room")]
        if is_a(place, "room"):
            return bool(rooms)
        if not holders or holders[-1].location == ROBOT:
            return True
        # A box whose own place is unknown may stand on any shelf.
        loose = is_a(holders[-1].name, "container") and not is_a(holders[-1].name, "furniture", "bin")
        may_hold_it = is_a(place, "furniture", "area", "device", "person", "vehicle")
        return holders[0] not in rooms and not (loose and may_hold_it)

    def title(self, entity: Entity) -> str:
        """What to call an entity: "the mug", "5 boxes", "some milk", or its id if a detector gave it one."""
        name = entity.name or entity.id
        if count := count_of(entity):
            return counted(name, count)
        if amount := attribute(entity, PORTION):
            return f"some {name}" if amount == "some" else f"some {name} ({amount})"
        if entity.source != Source.TEXT and len(self._index.named(name)) > 1 and plain(name) != entity.id:
            return f"{definite(name)} ({entity.id})"
        return definite(name, person=is_person(entity))

    def subject(self, entity: Entity) -> str:
        """The title with "is" or "are"."""
        return f"{self.title(entity)} {'are' if is_pile(entity) else 'is'}"

    def place(self, entity: Entity) -> str:
        """An entity's location and what is around that: "in the tote, on the cart, at dock 2"."""
        chain = [entity, *self.holders(entity)]
        parts = [self._relation(inner, outer) for inner, outer in pairwise(chain)]
        if chain[-1].location == ROBOT:
            parts.append("held by the robot")
        return ", ".join(parts) or self._relation(entity, Entity(entity.location, entity.location))

    def _relation(self, inner: Entity, outer: Entity) -> str:
        if inner.id == ROBOT and not is_a(outer.name, "room"):
            return f"at {self.title(outer)}"
        how = _how(inner) or preposition_for(outer, "at")
        return f"{how} {self.title(outer)}"
