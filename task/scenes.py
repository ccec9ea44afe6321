"""Changing a scene, and telling what changed. A scene is a tuple of entities, longest unmentioned first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, KeyValue, StateChange, Time
from stepgraph.task.places import containers, find_entity, plain

Scene = tuple[Entity, ...]


def new_id(scene: Sequence[Entity], name: str) -> str:
    """The name itself, then `name 2`, `name 3` and so on."""
    taken = {entity.id for entity in scene}
    return next(id_ for id_ in (f"{name} {n}" if n > 1 else name for n in count(1)) if id_ not in taken)


def put(scene: Scene, entity: Entity) -> Scene:
    """The scene with the entity added or replaced, as the one mentioned last."""
    old = next((e for e in scene if e.id == entity.id), replace(entity, location=UNKNOWN))
    others = tuple(e for e in scene if e.id != entity.id)
    if not entity.exists:
        entity = replace(entity, location=UNKNOWN)
    elif plain(entity.location) == plain(entity.id):
        entity = replace(entity, location=old.location)
    scene = (*others, entity)
    # What was in a thing stays behind when the thing is destroyed, or is put inside its own content.
    left = others if old.exists and not entity.exists else tuple(containers(scene, entity))
    holders = (*others, replace(entity, exists=True))
    freed = {e.id for e in left if (outer := find_entity(holders, e.location)) and outer.id == entity.id}
    return tuple(replace(e, location=old.location) if e.id in freed else e for e in scene)


def with_stated(scene: Scene, stated: Sequence[Entity], source: str, stamp: Time) -> Scene:
    """The scene after a detector, a skill or a world file has stated facts. Empty fields change nothing."""
    claimed = {statement.id for statement in stated}
    for statement in stated:
        old = _meant(scene, statement, claimed)
        if old is None:
            name = statement.name or statement.id
            old = Entity(id=statement.id or new_id(scene, name), name=name, location=UNKNOWN)
        elif statement.id and statement.id != old.id:
            scene = tuple(replace(e, id=statement.id) if e is old else e for e in scene)
        attributes = {pair.key: pair.value for pair in (*old.attributes, *statement.attributes)}
        location = statement.location.strip() or old.location
        entity = Entity(
            id=statement.id or old.id,
            name=old.name if source == "skill" else statement.name or old.name,
            exists=statement.exists,
            location=ROBOT if plain(location) == ROBOT else location,
            confidence=statement.confidence,
            source=source,
            stamp=statement.stamp if statement.stamp != Time() else stamp,
            seen=source == "observation" and statement.exists,
            attributes=tuple(KeyValue(*pair) for pair in attributes.items()),
        )
        scene = put(scene, entity)
        claimed.add(entity.id)
    return scene


def _meant(scene: Scene, statement: Entity, claimed: set[str]) -> Entity | None:
    if not statement.id:
        return find_entity(scene, statement.name)
    if same := next((entity for entity in scene if entity.id == statement.id), None):
        return same
    # A thing known so far only by its name takes the id that a detector gives it.
    nameless = [e for e in scene if e.id == e.name and e.source != "observation" and e.id not in claimed]
    return find_entity(nameless, statement.name or statement.id)


def facts(scene: Iterable[Entity]) -> set[tuple[object, ...]]:
    """What a scene says, without when, by whom or how surely."""
    return {(e.id, plain(e.name), e.exists, plain(e.location), frozenset(e.attributes)) for e in scene}


def differences(before: Iterable[Entity], after: Iterable[Entity]) -> tuple[StateChange, ...]:
    """An entity that only one side lists counts, on the other, as existing in an unknown place."""
    old, new = {e.id: e for e in before}, {e.id: e for e in after}
    unlisted = Entity(location=UNKNOWN)
    changes = []
    for id_ in {**new, **old}:
        was, now = old.get(id_, unlisted), new.get(id_, unlisted)
        if was.exists and not now.exists:
            changes.append(StateChange(id_, "destroy", was.location, ""))
        elif now.exists and not was.exists and id_ in new:
            changes.append(StateChange(id_, "create", "", now.location))
        elif plain(was.location) != plain(now.location):
            changes.append(StateChange(id_, "move", was.location, now.location))
    return tuple(changes)
