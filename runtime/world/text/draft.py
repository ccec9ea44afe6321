"""The scene while a step is being read."""

from __future__ import annotations

from collections.abc import Mapping

from stepgraph.language.resolver import Resolver
from stepgraph.runtime.world.text.readings import Reading, with_readings
from stepgraph.task.messages import UNKNOWN, Entity, KeyValue, Time
from stepgraph.task.places import EntityIndex, plain
from stepgraph.task.scenes import Scene, free_id


class Draft:
    """Each change is applied at once, so that the next clause sees it, and is kept in `readings`."""

    def __init__(self, scene: Scene) -> None:
        self.readings: list[Reading] = []
        self._start = scene
        self._begin(scene)

    def _begin(self, scene: Scene) -> None:
        self.scene, self.index = scene, EntityIndex(scene)
        self._resolver: Resolver | None = None

    @property
    def resolver(self) -> Resolver:
        """That of the scene as it now is."""
        self._resolver = self._resolver or Resolver(self.scene)
        return self._resolver

    def add(self, name: str, location: str = UNKNOWN, *, exists: bool = True) -> Entity:
        """A new entity, as it was before the step."""
        id_ = free_id(self.index.by_id, name.lower())
        return self._take(Reading(id_, name, exists, location, exists, location, 1.0))

    def split_off(self, name: str, location: str) -> Entity:
        """A new part of something. It did not exist before the step, so it goes if the step is taken back."""
        return self.place(self.add(name, exists=False), location, 1.0)

    def place(self, entity: Entity, location: str | None, confidence: float, origin: str = UNKNOWN) -> Entity:
        """Move an entity; to None destroys it. `origin` tells where it was, if that was unknown."""
        now = self.index.by_id[entity.id]
        origin = origin if now.location == UNKNOWN else now.location
        exists = location is not None
        return self._take(
            Reading(now.id, now.name, now.exists, origin, exists, location or UNKNOWN, confidence)
        )

    def describe(self, entity: Entity, attributes: Mapping[str, str], name: str = "") -> Entity:
        """Set attributes, where "" removes one, and perhaps a fuller name. It counts as a mention."""
        now = self.index.by_id[entity.id]
        values = {**{pair.key: pair.value for pair in now.attributes}, **attributes}
        pairs = tuple(KeyValue(key, value) for key, value in values.items() if value or key not in attributes)
        name = name if name and plain(name) != plain(now.name) else now.name
        state = (now.exists, now.location or UNKNOWN)
        return self._take(Reading(now.id, name, *state, *state, now.confidence, pairs))

    def remove(self, entity: Entity) -> None:
        """Take an entity out. One that this very step added leaves no trace."""
        if any(known.id == entity.id for known in self._start):
            self.place(entity, None, entity.confidence)
        else:
            self.readings = [reading for reading in self.readings if reading.entity_id != entity.id]
            self._begin(with_readings(self._start, self.readings, Time())[0])

    def place_name(self, entity: Entity) -> str:
        """The location of what is in an entity: its name, or its id where several have that name."""
        name = entity.name.lower()
        return name if [other.id for other in self.index.named(name)] == [entity.id] else entity.id

    def is_same_place(self, one: str, other: str) -> bool:
        """Whether two locations are one, though one may be a name and the other an id."""
        find = self.index.find
        return one == other or (find(one) or plain(one)) == (find(other) or plain(other))

    def at(self, location: str) -> list[Entity]:
        """What exists at a location, the longest unmentioned first. Nothing is at an unknown one."""
        scene = () if location == UNKNOWN else self.scene
        return [entity for entity in scene if entity.exists and self.is_same_place(entity.location, location)]

    def _take(self, reading: Reading) -> Entity:
        self.readings.append(reading)
        self._begin(with_readings(self.scene, [reading], Time())[0])
        return self.index.by_id[reading.entity_id]
