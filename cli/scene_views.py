"""Scenes for people: the entity-by-step grid, a tree of places, and a Graphviz drawing."""

from collections import defaultdict
from collections.abc import Sequence

import graphviz
from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from stepgraph.cli.display import literal
from stepgraph.task.messages import UNKNOWN, SceneGraph
from stepgraph.task.procedures import GONE

DOT_SIGNATURE = "// stepgraph track"  # how a drawing begins
_STEPS_A_TABLE = 6


def as_grid(goal: str, scenes: Sequence[tuple[str, SceneGraph]]) -> Group:
    """A row for each entity and a column for each step, with what a step changed marked."""
    parts: list[Text | Table] = [literal(f"goal: {goal}", "bold")]
    for first in range(0, len(scenes), _STEPS_A_TABLE):
        page = list(enumerate(scenes[first : first + _STEPS_A_TABLE], first + 1))
        table = Table(box=box.SIMPLE_HEAD)
        for heading in ("entity", *(str(number) for number, _ in page)):
            table.add_column(heading, overflow="fold")
        for id_ in dict.fromkeys(entity.id for _, (_, scene) in page for entity in scene.entities):
            table.add_row(literal(id_), *(_cell(id_, scene) for _, (_, scene) in page))
        parts += [literal(f"{number:3}  {step}") for number, (step, _) in page]
        parts.append(table if table.row_count else literal("     no entities found", "dim"))
    return Group(*parts)


def _cell(id_: str, scene: SceneGraph) -> Text:
    entity = next((entity for entity in scene.entities if entity.id == id_), None)
    if entity is None:
        return Text()
    changed = any(change.entity == id_ for change in scene.changes)
    return literal(entity.location if entity.exists else GONE, "bold magenta" if changed else "")


def as_tree(scene: SceneGraph) -> Tree:
    """Each thing under what holds it."""
    holder = {entity.id: UNKNOWN for entity in scene.entities if entity.exists}
    holder |= {relation.subject: relation.object for relation in scene.relations}
    contents = defaultdict(list)
    for id_, place in holder.items():
        contents[place].append(id_)
    outermost = [place for place in contents if place not in holder]
    root = Tree("world")
    waiting = [(root, place) for place in outermost]
    while waiting:
        branch, name = waiting.pop(0)
        twig = branch.add(literal(name))
        waiting += [(twig, inner) for inner in contents.pop(name, ())]
    return root


def as_dot(goal: str, scene: SceneGraph) -> str:
    """Entities are ellipses, and places that are not entities are boxes."""
    drawing = graphviz.Digraph(graph_attr={"label": graphviz.escape(goal), "rankdir": "BT"})
    entities = [entity.id for entity in scene.entities if entity.exists]
    names = dict.fromkeys([*entities, *(relation.object for relation in scene.relations)])
    nodes = {name: f"n{number}" for number, name in enumerate(names)}
    for name, node in nodes.items():
        drawing.node(node, graphviz.escape(name), shape="ellipse" if name in entities else "box")
    for relation in scene.relations:
        drawing.edge(nodes[relation.subject], nodes[relation.object], relation.predicate)
    return f"{DOT_SIGNATURE}\n{drawing.source}"
