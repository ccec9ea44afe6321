"""The values of `{argument}` and `{argument.attribute}` for one call."""

import re
from collections.abc import Sequence

from stepgraph.task.bindings import PLACEHOLDER
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Argument, Entity
from stepgraph.task.places import find_entity
from stepgraph.task.scenes import Scene

_AXES = "x y z w".split()


def substituted(text: str, arguments: Sequence[Argument], scene: Scene) -> str:
    """`text` with its placeholders replaced. Raises InputError for what the world does not say."""
    return PLACEHOLDER.sub(lambda found: _value(found[1], found[2], arguments, scene), text)


def parts(text: str) -> list[str]:
    """The items of a list that is written as one text: "1 2", "1, 2" and "[1, 2]" are the same."""
    inside = text.strip().strip("[]()").strip()
    return re.split(r"\s*,\s*" if "," in inside else r"\s+", inside) if inside else []


def _value(name: str, path: str, arguments: Sequence[Argument], scene: Scene) -> str:
    argument = next((given for given in arguments if given.name == name), None)
    if argument is None:
        raise InputError(f"the call has no argument {name}; do both nodes have the same skill file?")
    value, keys = argument.entity_id or argument.value, re.findall(r"[\w-]+", path)
    while keys:
        entity = find_entity(scene, value)
        if entity is None:
            raise InputError(f"{{{name}{path}}} has no value: {value} is not in the world")
        key = keys.pop(0)
        value = _attribute(entity, key)
        if keys and key != "location":
            return _item(value, keys, f"the {key} of {entity.id}")
    return value


def _attribute(entity: Entity, key: str) -> str:
    known = {"id": entity.id, "name": entity.name, "location": entity.location}
    known |= {pair.key.casefold(): pair.value for pair in entity.attributes}
    if known.get(key.casefold(), "?").strip() in ("", "?"):
        raise InputError(f"{entity.id} has no {key}")
    return known[key.casefold()]


def _item(text: str, keys: Sequence[str], what: str) -> str:
    key, items = ".".join(keys), parts(text)
    index = int(key) if key.isdecimal() else _AXES.index(key) if key in _AXES else len(items)
    if index >= len(items):
        raise InputError(f"{what} is {text!r}, which has no {key}")
    return items[index]
