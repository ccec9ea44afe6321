"""Which entity a name means, and what is inside what."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, Relation

FORMER_IDS = "former_ids"  # an attribute: the ids that a thing had before, latest first, with | between
_ARTICLE = re.compile(r"^(?:the|an?) ")


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """A name with its case, underscores and leading article evened out."""
    return _ARTICLE.sub("", " ".join(name.replace("_", " ").casefold().split()))


def in_natural_order(name: object) -> list[str | int]:
    """A key by which tube 2 comes before tube 10."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d{1,18})", str(name))]


def attribute(entity: Entity, key: str) -> str:
    """The value of one of the entity's attributes, or "" if it has none of that key."""
    for pair in entity.attributes:
        if pair.key == key:
            return pair.value
    return ""


def former_ids(entity: Entity) -> list[str]:
    """The ids that the entity had before a detector gave it this one, latest first."""
    listed = attribute(entity, FORMER_IDS)
    return listed.split("|") if listed else []


class EntityIndex:
    """Entities in the order of their last mention. A look-up takes the same time however many there are."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self.by_id: dict[str, Entity] = {}
        self._renamed: dict[str, str] = {}
        self._named: dict[str, dict[str, None]] = defaultdict(dict)  # a dict for its order
        self._placed: dict[str, dict[str, None]] = defaultdict(dict)
        for entity in entities:
            self.add(entity)

    def add(self, entity: Entity) -> None:
        """Add the entity, or replace the one with its id, as the one mentioned last."""
        id_ = entity.id
        if id_ in self.by_id:
            self.remove(id_)
        self.by_id[id_] = entity
        self._named[plain(entity.name)][id_] = self._named[plain(id_)][id_] = None
        self._placed[plain(entity.location)][id_] = None
        for pair in entity.attributes:
            if pair.key == FORMER_IDS:
                self._renamed.update(dict.fromkeys(former_ids(entity), id_))

    def remove(self, id_: str) -> None:
        """Take out the entity with that id."""
        entity = self.by_id.pop(id_)
        del self._placed[plain(entity.location)][id_], self._named[plain(id_)][id_]
        self._named[plain(entity.name)].pop(id_, None)

    def move(self, entity: Entity, location: str) -> None:
        """Give one of the entities another location. That is no mention of it."""
        del self._placed[plain(entity.location)][entity.id]
        self._placed[plain(location)][entity.id] = None
        self.by_id[entity.id] = replace(entity, location=location)

    def identified(self, id_: str) -> Entity | None:
        """The entity that has that id, or else had it before."""
        return self.by_id.get(id_) or (self.by_id.get(self._renamed[id_]) if id_ in self._renamed else None)

    def named(self, name: str) -> list[Entity]:
        """The entities whose name or id reads as `name`, longest unmentioned first."""
        return [self.by_id[id_] for id_ in self._named.get(plain(name), ())]

    def find(self, reference: str) -> Entity | None:
        """The entity with that id, or else the existing one of that name that was mentioned last."""
        if found := self.by_id.get(reference):
            return found
        if named := self._named.get(plain(reference)):
            existing = (id_ for id_ in reversed(named) if self.by_id[id_].exists)
            return self.by_id[next(existing, next(reversed(named)))]
        return self.identified(reference)

    def containers(self, entity: Entity) -> Iterator[Entity]:
        """What the entity is in or on, then what that is in or on, and so on outwards."""
        visited = {entity.id}
        while (outer := self.find(entity.location)) and outer.id not in visited:
            yield outer
            visited.add(outer.id)
            entity = outer

    def may_hold(self, entity: Entity) -> bool:
        """A quick test: false if nothing is in or on the entity."""
        return bool(self._placed.get(plain(entity.id)) or self._placed.get(plain(entity.name)))

    def contents(self, entity: Entity) -> list[Entity]:
        """What is directly in or on the entity."""
        places = dict.fromkeys((plain(entity.id), plain(entity.name)))
        there = (self.by_id[id_] for place in places for id_ in self._placed.get(place, ()))
        return [inner for inner in there if (outer := self.find(inner.location)) and outer.id == entity.id]


def find_entity(entities: Sequence[Entity], reference: str) -> Entity | None:
    """`EntityIndex.find`, for a single look-up."""
    return next((e for e in entities if e.id == reference), None) or EntityIndex(entities).find(reference)


def relations(entities: Sequence[Entity]) -> tuple[Relation, ...]:
    """One edge for each entity whose place is known. Edges join up where a place is itself an entity."""
    existing = [entity for entity in entities if entity.exists]
    ids = {plain(e.name): e.id for e in existing} | {plain(e.id): e.id for e in existing}
    edges = []
    for entity in existing:
        if entity.location == ROBOT:
            edges.append(Relation(entity.id, "held_by", ROBOT))
        elif entity.location != UNKNOWN:
            edges.append(Relation(entity.id, "located_in", ids.get(plain(entity.location), entity.location)))
    return tuple(edges)
