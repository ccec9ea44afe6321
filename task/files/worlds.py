"""A world file: what is in the room at the start."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from stepgraph.task.events import MAX_EVENT_ENTITIES
from stepgraph.task.files.yaml_documents import Document, Key, read_document
from stepgraph.task.messages import UNKNOWN, Entity, KeyValue, Time
from stepgraph.task.scenes import Scene, new_id, with_stated


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    id: str = ""
    name: str = ""
    location: str = UNKNOWN
    exists: bool = True
    attributes: dict[str, str] = {}

    @model_validator(mode="before")
    @classmethod
    def _even_out(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key.lower(): value for key, value in data.items() if value is not None}
        return {"name": data}


def read_world(path: str | Path) -> Scene:
    """A list of entities, or a mapping from each to its place or fields, with or without `entities:`."""
    document = read_document(Path(path).expanduser())
    entries = _entries(document)
    if len(entries) > MAX_EVENT_ENTITIES:
        raise document.error((), f"{len(entries):,} entities are listed; the limit is {MAX_EVENT_ENTITIES:,}")
    stated: list[Entity] = []
    for keys, entry in entries:
        if not (entry.id or entry.name):
            raise document.error(keys, "an entity needs a name or an id")
        if any(entity.id == entry.id for entity in stated):
            raise document.error(keys, f"the id {entry.id} is given twice")
        attributes = tuple(KeyValue(*pair) for pair in entry.attributes.items())
        id_ = entry.id or new_id(stated, entry.name)
        stated.append(Entity(id_, entry.name, entry.exists, entry.location, attributes=attributes))
    return with_stated((), stated, "world", Time())


def _entries(document: Document) -> list[tuple[tuple[Key, ...], _Entry]]:
    data, root = document.data, tuple[Key, ...]()
    if isinstance(data, dict) and (key := next((k for k in data if k.lower() == "entities"), None)):
        data, root = data[key] or [], (key,)
    if isinstance(data, list):
        return [((*root, n), document.validate(_Entry, *root, n)) for n in range(len(data))]
    if not isinstance(data, dict):
        raise document.error(root, "a world file lists entities, each with a name and a location")
    entries = []
    for key, value in data.items():
        simple = value is None or isinstance(value, str)
        if isinstance(value, list):
            raise document.error(
                (*root, key), f"{key} needs one place, not a list; list things under `entities`"
            )
        entry = _Entry(location=value or UNKNOWN) if simple else document.validate(_Entry, *root, key)
        entries.append(((*root, key), entry.model_copy(update={"id": entry.id or key})))
    return entries
