"""A world file: what is in the room at the start."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import ValidationError, field_validator

from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_EVENT_ENTITIES
from stepgraph.task.facts import TRUTHS
from stepgraph.task.files.yaml_documents import Key, Keyed, describe, read_document
from stepgraph.task.messages import UNKNOWN, Entity, KeyValue, Time
from stepgraph.task.scenes import Scene, free_id, with_stated
from stepgraph.task.vocabulary import Source

Keys = tuple[Key, ...]
Blame = Callable[[Keys, str], Exception]  # the error for a problem at those keys
_FLAGS = ("fixed", "open", "on", "person")


class _Entry(Keyed, coerce_numbers_to_str=True):
    id: str = ""
    name: str = ""
    location: str = UNKNOWN
    exists: bool = True
    attributes: dict[str, str] = {}

    @field_validator("attributes", mode="before")
    @classmethod
    def _as_text(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return dict(_attribute(key, value) for key, value in given.items() if value is not None)


def _attribute(key: str, value: Any) -> tuple[str, Any]:
    """A flag that is misread would have a robot lift a table, so it is true, false or refused."""
    text = str(value).strip().lower()
    if key.lower() in _FLAGS and text != UNKNOWN:
        if text not in TRUTHS:
            raise ValueError(f"{key} is {value!r}; it must be true or false")
        return key.lower(), TRUTHS[text]
    if isinstance(value, list):
        return key, " ".join(map(str, value))
    return key, text if text in ("true", "false") else value


def read_world(path: str | Path) -> Scene:
    """The scene of a world file. A mistake raises InputError with its line."""
    document = read_document(Path(path).expanduser())
    return scene_of(document.data, document.error)


def scene_of(data: Any, blame: Blame = lambda _, problem: InputError(problem)) -> Scene:
    """A list of entities, or a mapping from each to its place or fields, with or without `entities:`."""
    stated: dict[str, Entity] = {}
    for keys, entry in _entries(data, blame):
        if not (entry.id or entry.name):
            raise blame(keys, "an entity needs a name or an id")
        if entry.id in stated:
            raise blame(keys, f"the id {entry.id} is given twice")
        attributes = tuple(KeyValue(*pair) for pair in entry.attributes.items())
        id_ = entry.id or free_id(stated, entry.name)
        stated[id_] = Entity(id_, entry.name, entry.exists, entry.location, attributes=attributes)
    return with_stated((), list(stated.values()), Source.WORLD, Time())


def _entries(data: Any, blame: Blame) -> list[tuple[Keys, _Entry]]:
    root: Keys = ()
    if isinstance(data, dict) and (key := next((k for k in data if k.lower() == "entities"), None)):
        data, root = data[key] or [], (key,)
    if not isinstance(data, dict | list):
        raise blame(root, "a world file lists entities, each with a name and a location")
    if len(data) > MAX_EVENT_ENTITIES:
        raise blame((), f"{len(data):,} entities are listed; the limit is {MAX_EVENT_ENTITIES:,}")
    if isinstance(data, list):
        return [((*root, n), _entry(value, (*root, n), blame)) for n, value in enumerate(data)]
    entries = []
    for key, value in data.items():
        keys = (*root, key)
        if isinstance(value, list):
            raise blame(keys, f"{key} needs one place, not a list; list things under `entities`")
        entry = _entry(value if isinstance(value, dict) else {"location": value or UNKNOWN}, keys, blame)
        entries.append((keys, entry.model_copy(update={"id": entry.id or key})))
    return entries


def _entry(value: Any, keys: Keys, blame: Blame) -> _Entry:
    try:
        return _Entry.model_validate(value if isinstance(value, dict) else {"name": value})
    except ValidationError as error:
        raise blame((*keys, *error.errors()[0]["loc"]), describe(error)) from error
