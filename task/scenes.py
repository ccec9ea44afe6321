"""Changing a scene, and telling what changed. A scene is a tuple of entities, longest unmentioned first."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import count

from stepgraph.task.facts import spellings
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, KeyValue, StateChange, Time
from stepgraph.task.places import EntityIndex, attribute, former_ids, plain
from stepgraph.task.vocabulary import Source, Transition

Scene = tuple[Entity, ...]
UNSEEN = "unseen"  # an attribute of what a detector has stopped reporting, with one of these values:
MISSING = "missing"  # it should still be in view, so it is not where it was last seen
HIDDEN = "hidden"  # something explains it, so it is probably still there


def is_missing(entity: Entity) -> bool:
    """Whether the entity has vanished from a detector's view. Its location is only where it was last seen."""
    return attribute(entity, UNSEEN) == MISSING


def in_view(entity: Entity) -> bool:
    """Whether a detector has the last word on the entity, and has not lost it."""
    return entity.seen and entity.source == Source.OBSERVATION


def free_id(taken: Container[str], name: str) -> str:
    """An id that is not taken: the name itself, then `name 2`, `name 3` and so on."""
    return next(id_ for id_ in (f"{name} {n}" if n > 1 else name for n in count(1)) if id_ not in taken)


def put(scene: Scene, entity: Entity) -> Scene:
    """The scene with the entity added or replaced, as the one mentioned last."""
    index = EntityIndex(scene)
    if entity.source != Source.OBSERVATION:
        entity = replace(entity, attributes=tuple(p for p in entity.attributes if p.key != UNSEEN))
    _put(index, entity)
    return tuple(index.by_id.values())


def with_stated(scene: Scene, stated: Sequence[Entity], source: str, stamp: Time) -> Scene:
    """The scene after `source` has stated facts at `stamp`. Empty fields change nothing."""
    if not stated:
        return scene
    index, claimed = EntityIndex(scene), {statement.id for statement in stated}
    # A thing known so far only by its name takes the id that a detector gives it.
    nameless = {plain(e.name): e.id for e in scene if e.id == e.name and e.source != Source.OBSERVATION}
    for statement in stated:
        id_, name = statement.id, statement.name or statement.id
        if not id_:
            old = index.find(name)
        elif source == Source.SKILL and (old := index.identified(id_)):
            id_ = old.id  # the call began before a detector changed the id
        elif not (old := index.by_id.get(id_) or _renamed(index, statement)):
            unclaimed = nameless.get(plain(name))
            if unclaimed in index.by_id and unclaimed not in claimed:
                old = index.by_id[unclaimed]
                index.remove(unclaimed)
                index.add(replace(old, id=id_))
        id_ = id_ or (old.id if old else free_id(index.by_id, name))
        _put(index, _updated(index, old, statement, id_, source, stamp))
        claimed.add(id_)
    return tuple(index.by_id.values())


def _renamed(index: EntityIndex, statement: Entity) -> Entity | None:
    """Give the statement's id to the entity that it names as its former self. The contents follow."""
    old = next(filter(None, map(index.by_id.get, former_ids(statement)[:1])), None)
    if old:
        for inner in index.contents(old):
            index.move(inner, statement.id)
        index.remove(old.id)
        index.add(replace(old, id=statement.id))
    return old


def _updated(
    index: EntityIndex, old: Entity | None, statement: Entity, id_: str, source: str, stamp: Time
) -> Entity:
    name, location = statement.name, statement.location.strip()
    pairs: dict[str, KeyValue] = {}
    if plain(location) == ROBOT:
        location = ROBOT
    elif location not in index.by_id and (outer := index.identified(location)):
        location = outer.id
    if old:
        name = old.name if source == Source.SKILL else name or old.name
        pairs = {pair.key: pair for pair in old.attributes if pair.key != UNSEEN}
    for pair in statement.attributes:
        pairs |= {key: KeyValue(key, value) for key, value in spellings(pair.key, pair.value) if key in pairs}
        pairs[pair.key] = pair
    return Entity(
        id_,
        name or id_,
        statement.exists,
        location or (old.location if old else UNKNOWN),
        statement.confidence,
        source,
        statement.stamp if statement.stamp.sec or statement.stamp.nanosec else stamp,
        statement.exists and source == Source.OBSERVATION and UNSEEN not in pairs,
        tuple(pairs.values()),
    )


def _put(index: EntityIndex, entity: Entity) -> None:
    old = index.by_id.get(entity.id)
    was_at = old.location if old else UNKNOWN
    if not entity.exists:
        entity = replace(entity, location=UNKNOWN)
    elif plain(entity.location) == plain(entity.id):
        entity = replace(entity, location=was_at)
    # What was in a thing stays behind when the thing is destroyed, or is put inside its own content.
    if not index.may_hold(entity):
        index.add(entity)
        return
    if old and old.exists and not entity.exists:
        index.add(replace(entity, exists=True))
        freed = index.contents(entity)
        index.add(entity)
    else:
        index.add(entity)
        outermost = list(index.containers(entity))[-1:]
        freed = [outer for outer in outermost if index.find(outer.location) is entity]
    for inner in freed:
        index.move(inner, was_at)


def facts(scene: Iterable[Entity]) -> set[tuple[object, ...]]:
    """What a scene says, without when, by whom or how surely."""
    return {(e.id, plain(e.name), e.exists, plain(e.location), frozenset(e.attributes)) for e in scene}


def differences(before: Iterable[Entity], after: Iterable[Entity]) -> tuple[StateChange, ...]:
    """An entity that only one side lists counts, on the other, as existing in an unknown place."""
    old, new = {e.id: e for e in before}, {e.id: e for e in after}
    renamed = {ids[0]: e.id for e in new.values() if e.id not in old and (ids := former_ids(e))}
    if renamed := {was: now for was, now in renamed.items() if was not in new}:  # a new id moves nothing
        old = {
            renamed.get(id_, id_): replace(e, location=renamed.get(e.location, e.location))
            for id_, e in old.items()
        }
    unlisted = Entity(location=UNKNOWN)
    changes = []
    for id_ in {**new, **old}:
        was, now = old.get(id_, unlisted), new.get(id_, unlisted)
        if was.exists and not now.exists:
            changes.append(StateChange(id_, Transition.DESTROY, was.location, ""))
        elif now.exists and not was.exists and id_ in new:
            changes.append(StateChange(id_, Transition.CREATE, "", now.location))
        elif plain(was.location) != plain(now.location):
            changes.append(StateChange(id_, Transition.MOVE, was.location, now.location))
    return tuple(changes)
