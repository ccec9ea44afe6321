"""Recipes: every setting of a training run, in a YAML file."""

from pathlib import Path
from typing import TypeVar

from stepgraph.task.errors import InputError
from stepgraph.task.yaml_files import read_document

T = TypeVar("T")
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
