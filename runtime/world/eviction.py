"""Keeping the world to a bounded size."""

from stepgraph.task.events import MAX_EVENT_ENTITIES
from stepgraph.task.messages import Entity
from stepgraph.task.places import former_ids
from stepgraph.task.scenes import Scene, is_missing
from stepgraph.task.vocabulary import Source

MAX_ENTITIES = 256
_RECENT = MAX_ENTITIES // 8  # however large the world file, there is room for what the last few steps named
_MAX_IN_VIEW = 2 * MAX_EVENT_ENTITIES


def surplus(scene: Scene, start: Scene) -> list[Entity]:
    """The entities to forget: first what a detector has lost, then the longest unmentioned.

    Those of `start` are never forgotten. Nor is what a detector sees, as it would be news at once.
    """
    if len(scene) <= MAX_ENTITIES:
        return []
    # An entity of the world file that had no id of its own may have been given one by a detector.
    kept = {entity.id for entity in start}
    loose = [entity for entity in scene if kept.isdisjoint((entity.id, entity.name, *former_ids(entity)))]
    in_view = [entity for entity in loose if _is_in_view(entity)]
    others = sorted(
        [entity for entity in loose if not _is_in_view(entity)][:-_RECENT], key=is_missing, reverse=True
    )
    return [*others[: len(scene) - MAX_ENTITIES], *in_view[:-_MAX_IN_VIEW]]


def _is_in_view(entity: Entity) -> bool:
    return entity.seen and entity.source == Source.OBSERVATION
