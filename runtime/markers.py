"""The scene graph drawn for RViz. It has no poses, so it is a diagram: places left, their contents right."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from stepgraph.task.messages import ROBOT, UNKNOWN, SceneGraph

Make = Callable[..., Any]  # make("std_msgs/msg/Header", frame_id="map"); other fields take their defaults
Colour = tuple[float, float, float]
_LINE_LIST, _SPHERE, _TEXT, _DELETE_ALL = 5, 2, 9, 3
_COLUMN, _ROW = 1.0, 0.25  # metres
_PLACE, _THING, _CHANGED, _ROBOT = (0.6, 0.6, 0.6), (0.3, 0.6, 1.0), (1.0, 0.6, 0.1), (0.3, 0.8, 0.4)


def layout(graph: SceneGraph) -> dict[str, tuple[float, float]]:
    """The x and y of every existing entity and every place."""
    holder = {e.id: UNKNOWN for e in graph.entities if e.exists}
    holder.update((edge.subject, edge.object) for edge in graph.relations)
    contents = defaultdict(list)
    for thing, place in sorted(holder.items()):
        contents[place].append(thing)
    spots: dict[str, tuple[float, float]] = {}
    row = 0
    # Things that hold each other belong to no place, and come last.
    stack = [(name, 0) for name in sorted(contents, key=lambda name: (name in holder, name), reverse=True)]
    while stack:
        name, column = stack.pop()
        if name not in spots:
            spots[name] = (column * _COLUMN, -row * _ROW)
            inside = [thing for thing in contents.get(name, ()) if thing not in spots]
            stack += [(thing, column + 1) for thing in reversed(inside)]
            row += not inside
    return spots


def world_markers(graph: SceneGraph, frame_id: str, make: Make) -> Any:
    """A `visualization_msgs/MarkerArray` that replaces the one before. What just changed is orange."""
    header = make("std_msgs/msg/Header", frame_id=frame_id)

    def point(x: float, y: float) -> Any:
        return make("geometry_msgs/msg/Point", x=float(x), y=float(y), z=0.0)

    def marker(kind: int, size: float, colour: Colour, x: float = 0, y: float = 0, **fields: Any) -> Any:
        upright = make("geometry_msgs/msg/Quaternion", w=1.0)
        return make(
            "visualization_msgs/msg/Marker",
            header=header,
            type=kind,
            pose=make("geometry_msgs/msg/Pose", position=point(x, y), orientation=upright),
            scale=make("geometry_msgs/msg/Vector3", x=size, y=size, z=size),
            color=make("std_msgs/msg/ColorRGBA", r=colour[0], g=colour[1], b=colour[2], a=1.0),
            **fields,
        )

    spots = layout(graph)
    colours = {entity.id: _THING for entity in graph.entities} | {ROBOT: _ROBOT}
    colours.update((change.entity, _CHANGED) for change in graph.changes)
    markers = [make("visualization_msgs/msg/Marker", header=header, action=_DELETE_ALL)]
    for number, (name, (x, y)) in enumerate(spots.items()):
        markers.append(marker(_SPHERE, 0.08, colours.get(name, _PLACE), x, y, ns="nodes", id=number))
        markers.append(marker(_TEXT, 0.08, (1.0, 1.0, 1.0), x, y + 0.1, ns="names", id=number, text=name))
    ends = [point(*spots[name]) for edge in graph.relations for name in (edge.subject, edge.object)]
    if ends:
        markers.append(marker(_LINE_LIST, 0.01, _PLACE, ns="edges", points=ends))
    return make("visualization_msgs/msg/MarkerArray", markers=markers)
