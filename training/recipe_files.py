"""Recipes: every setting of a training run, in a YAML file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from stepgraph.task.errors import InputError
from stepgraph.task.files.yaml_documents import describe, read_document

T = TypeVar("T")
Settings = TypeVar("Settings", bound=BaseModel)
SHIPPED = Path(__file__).parent / "recipes"


def read_recipe(shape: type[T], kind: str, name: str | Path) -> T:
    """A shipped recipe (`general` is `recipes/planner-general.yaml`) or a file, checked against `shape`."""
    shipped = {
        file.stem.partition("-")[2] or "default": file for file in sorted(SHIPPED.glob(f"{kind}*.yaml"))
    }
    path = shipped.get(str(name), Path(name))
    if not path.is_file():
        raise InputError(f"there is no recipe {name}: give a YAML file, or one of: {', '.join(shipped)}")
    return read_document(path).validate(shape)


def with_changes(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """A checked copy. A mapping among the changes alters only the keys that it has."""
    values = settings.model_dump()
    for key, change in changes.items():
        values[key] = {**values[key], **change} if isinstance(change, Mapping) else change
    try:
        return settings.model_validate(values)
    except ValidationError as error:
        raise InputError(describe(error)) from error
