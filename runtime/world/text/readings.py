"""What a step's text changed, entity by entity, and the scene that follows from it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from stepgraph.task.messages import UNKNOWN, Entity, KeyValue, Time
from stepgraph.task.scenes import Scene, free_id, put
from stepgraph.task.vocabulary import Source


@dataclass(frozen=True)
class Reading:
    """One entity before and after a step. `attributes` are all that it then has, or None for no change."""

    entity_id: str
    name: str
    existed_before: bool
    location_before: str
    exists: bool
    location: str
    confidence: float
    attributes: tuple[KeyValue, ...] | None = None


def with_readings(scene: Scene, readings: Iterable[Reading], stamp: Time) -> tuple[Scene, Scene]:
    """The scene after a step, and what the step revealed about the time before it."""
    revealed = []
    for reading in readings:
        entity = next((entity for entity in scene if entity.id == reading.entity_id), None)
        if entity is None:
            id_ = reading.entity_id or free_id({entity.id for entity in scene}, reading.name)
            place = reading.location_before if reading.existed_before else UNKNOWN
            entity = Entity(
                id_, reading.name, reading.existed_before, place, reading.confidence, Source.TEXT, stamp
            )
            revealed.append(entity)
        elif _tells_origin(reading, entity):
            revealed.append(replace(entity, location=reading.location_before))
        scene = put(scene, _after(entity, reading, stamp))
    return scene, tuple(revealed)


def _tells_origin(reading: Reading, entity: Entity) -> bool:
    unplaced = entity.exists and (entity.location == UNKNOWN or entity.source == Source.CAPTION)
    return unplaced and reading.existed_before and reading.location_before != UNKNOWN


def _after(entity: Entity, reading: Reading, stamp: Time) -> Entity:
    if entity.source in (Source.TEXT, Source.CAPTION):  # "the mug" may turn out to be the red mug
        entity = replace(entity, name=reading.name)
    if reading.attributes is not None:
        entity = replace(entity, attributes=reading.attributes)
    guessed = entity.source == Source.CAPTION and reading.location == UNKNOWN
    if reading.exists == entity.exists and (reading.location == entity.location or guessed):
        return entity
    entity = replace(entity, exists=reading.exists, location=reading.location, confidence=reading.confidence)
    return replace(entity, source=Source.TEXT, stamp=stamp, seen=False)
