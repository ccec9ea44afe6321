"""A detector may give a thing a new id while a task is under way. The task goes on with the same thing."""

from dataclasses import replace

from stepgraph.task.messages import Entity, Event
from stepgraph.task.places import former_ids
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Source


def with_present_ids(task: Task, scene: Scene) -> Task:
    """The task with its opening and its calls in the ids that `scene` has."""
    task = replace(task, opening=_with_present_names(task.opening, scene))
    present = {entity.id for entity in scene}
    ids = {old: entity.id for entity in scene for old in former_ids(entity) if old not in present}
    if not ids:
        return task

    def renamed(event: Event) -> Event:
        arguments = (replace(a, entity_id=ids.get(a.entity_id, a.entity_id)) for a in event.arguments)
        return replace(event, arguments=tuple(arguments))

    opening: dict[str, Entity] = {}
    for entity in task.opening:
        id_, place = ids.get(entity.id, entity.id), ids.get(entity.location, entity.location)
        opening.setdefault(id_, replace(entity, id=id_, location=place))
    calls = task.steps, task.failures, task.setbacks
    steps, failures, setbacks = (tuple(map(renamed, events)) for events in calls)
    return replace(task, opening=tuple(opening.values()), steps=steps, failures=failures, setbacks=setbacks)


def _with_present_names(opening: Scene, scene: Scene) -> Scene:
    """A detector that restarts gives its old ids to other things, which the goal is not about."""
    names = {entity.id: entity.name for entity in scene if entity.source == Source.OBSERVATION}
    return tuple(e if names.get(e.id, e.name) == e.name else replace(e, name=names[e.id]) for e in opening)
