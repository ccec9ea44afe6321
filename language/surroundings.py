"""What lies in and around each entity of a scene."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from stepgraph.language.profiles import profile
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.places import plain


class Surroundings:
    """A location that is no entity, such as the robot's hand, stands as an entity with just that name."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        named = {plain(e.name): e for e in entities} | {plain(e.id): e for e in entities}
        named |= {e.id: e for e in entities}
        self._places: dict[str, Entity] = {}
        self._contents: dict[str, list[Entity]] = defaultdict(list)
        self.unlisted: list[Entity] = []
        for entity in entities:
            if entity.location not in ("", UNKNOWN):
                place = named.get(entity.location) or named.get(plain(entity.location))
                if place is None:
                    place = named[entity.location] = Entity(entity.location, entity.location)
                    self.unlisted.append(place)
                self._places[entity.id] = place
                self._contents[place.id].append(entity)

    def place(self, entity: Entity) -> Entity | None:
        """What it lies directly in or on."""
        return self._places.get(entity.id)

    def around(self, entity: Entity) -> list[Entity]:
        """Its place, then that one's, and so on outwards. What the robot holds is nowhere else."""
        chain: dict[str, Entity] = {}
        place = self.place(entity)
        while place and place.id not in chain and place.id != entity.id:
            chain[place.id] = place
            place = None if place.id == ROBOT else self.place(place)
        return list(chain.values())

    def contents(self, entity: Entity) -> list[Entity]:
        """What lies directly in or on it."""
        return self._contents.get(entity.id, [])

    def room(self, entity: Entity) -> Entity | None:
        """The innermost room that it is in."""
        return next((place for place in self.around(entity) if is_room(place)), None)


def is_room(entity: Entity) -> bool:
    """Whether its name or attributes make it a room."""
    return "room" in profile(entity).kinds


def is_person(entity: Entity) -> bool:
    """Whether it is marked as a person, or is of a kind of person."""
    return "person" in profile(entity).kinds
