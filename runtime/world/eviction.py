"""Keeping the world to a bounded size."""

from stepgraph.task.events import MAX_EVENT_ENTITIES
from stepgraph.task.messages import Entity
from stepgraph.task.places import former_ids
from stepgraph.task.scenes import Scene, in_view, is_missing

MAX_ENTITIES = 256
_RECENT = MAX_ENTITIES // 8  # however large the world file, there is room for what the last few steps named
_MAX_IN_VIEW = 2 * MAX_EVENT_ENTITIES


def surplus(scene: Scene, start: Scene) -> list[Entity]:
    """The entities to forget: first what a detector has lost, then the longest unmentioned.

    Those of `start` are never forgotten. Nor is what a detector sees, as it would be news at once.
    """
    if len(scene) <= MAX_ENTITIES:
        return []
    kept = {entity.id for entity in start}

    def loose(entities: list[Entity]) -> list[Entity]:
        # An entity of the world file that had no id of its own may have been given one by a detector.
        return [e for e in entities if kept.isdisjoint((e.id, e.name, *former_ids(e)))]

    others = sorted(loose([e for e in scene if not in_view(e)])[:-_RECENT], key=is_missing, reverse=True)
    watched = loose([e for e in scene if in_view(e)]) if len(scene) > _MAX_IN_VIEW else []
    return [*others[: len(scene) - MAX_ENTITIES], *watched[:-_MAX_IN_VIEW]]
