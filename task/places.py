"""Which entity a name means, and what is inside what."""

import re
from collections.abc import Iterator, Sequence

from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, Relation


def plain(name: str) -> str:
    """A name with its case, underscores and leading article evened out."""
    return re.sub(r"^(?:the|an?) ", "", " ".join(name.replace("_", " ").casefold().split()))


def find_entity(entities: Sequence[Entity], reference: str) -> Entity | None:
    """The entity with that id, or else with that name.

    Of several with one name, it is the existing one mentioned last: the world lists those at its end.
    """
    name = plain(reference)
    named = [e for e in entities if e.id == reference] or [
        e for e in entities if name in (plain(e.name), plain(e.id))
    ]
    return max(reversed(named), key=lambda entity: entity.exists, default=None)


def containers(entities: Sequence[Entity], entity: Entity) -> Iterator[Entity]:
    """What the entity is in or on, then what that is in or on, and so on outwards."""
    visited = {entity.id}
    while (outer := find_entity(entities, entity.location)) and outer.id not in visited:
        yield outer
        visited.add(outer.id)
        entity = outer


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
