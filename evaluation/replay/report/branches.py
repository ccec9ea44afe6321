"""A scene graph as trees of what holds what, with an event's changes marked."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from stepgraph.task.messages import UNKNOWN, SceneGraph, StateChange

_UNPLACED, _GONE = "place unknown", "gone"


@dataclass(frozen=True)
class Branch:
    name: str
    is_entity: bool
    change: StateChange | None
    contents: tuple[Branch, ...]


def branches(scene: SceneGraph, limit: int) -> tuple[list[Branch], int]:
    """The outermost places, and how many entities were left out: those longest unmentioned, past `limit`."""
    changes = {change.entity: change for change in scene.changes}
    holder = {e.id: _UNPLACED if e.exists else _GONE for e in scene.entities if e.exists or e.id in changes}
    holder |= {
        relation.subject: relation.object for relation in scene.relations if relation.object != UNKNOWN
    }
    shown = dict.fromkeys(
        [*(id_ for id_ in changes if id_ in holder), *reversed(holder)][: limit + len(changes)]
    )
    contents: dict[str, list[str]] = defaultdict(list)
    for id_ in sorted(shown):
        contents[holder[id_]].append(id_)

    def grow(name: str, is_root: bool = False) -> Branch:
        inside = tuple(grow(id_) for id_ in contents.pop(name, ()))
        return Branch(name, name in holder, None if is_root else changes.get(name), inside)

    # What is left after the outermost places is in a cycle, which a recorded world may hold.
    order = sorted(contents, key=lambda place: (place in shown, place in (_UNPLACED, _GONE), place))
    return [grow(place, True) for place in order if place in contents], len(holder) - len(shown)
