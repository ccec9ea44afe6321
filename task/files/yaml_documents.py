"""YAML that users write, with every mistake named by its line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, model_validator

from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text

T = TypeVar("T")
Key = str | int
_MAX_VALUES = 2_000_000  # aliases can make a small file unfold without end
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Document:
    """One YAML document. Scalars (`010`, `no`, `1.50`) stay text until a type asks otherwise."""

    path: Path
    data: Any
    node: yaml.Node

    def where(self, *keys: Key) -> str:
        """`file:line` of the value at `keys`, or of the nearest value around it."""
        node = marked = self.node
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                pairs = (pair for pair in node.value if pair[0].value.lower() == str(key).lower())
                marked, node = next(pairs, (marked, node))
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
                marked = node = node.value[key]
        return f"{self.path}:{marked.start_mark.line + 1}"

    def error(self, keys: Sequence[Key], problem: str) -> InputError:
        """The error for a problem at those keys, naming the file and the line."""
        return InputError(f"{self.where(*keys)}: {problem}")

    def validate(self, shape: type[T], *keys: Key) -> T:
        """The value at `keys` as `shape`, which is anything pydantic can check."""
        value = self.data
        for key in keys:
            value = value[key]
        try:
            return TypeAdapter(shape).validate_python(value)
        except ValidationError as error:
            raise self.error((*keys, *error.errors()[0]["loc"]), describe(error)) from error


class Keyed(BaseModel):
    """A mapping as a user writes it: keys may be in any case, and an empty one counts as absent."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _even_out(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError(f"expected the keys {', '.join(cls.model_fields)}")
        return {key.lower(): value for key, value in data.items() if value is not None}


def read_json_lines(path: Path, take: Callable[[str, int], T]) -> list[T]:
    """What `take` makes of each line that is not blank, and its number. Its errors get the file and line."""
    taken = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            taken += [take(line, number)] if line.strip() else []
        except (ValidationError, InputError) as error:
            problem = describe(error) if isinstance(error, ValidationError) else error
            raise InputError(f"{path}:{number}: {problem}") from error
    return taken


def describe(error: ValidationError) -> str:
    """The first problem that pydantic found, in a few words."""
    first = error.errors()[0]
    field = ".".join(str(key) for key in first["loc"] if isinstance(key, str))
    if first["type"] == "missing":
        return f"{field} is missing"
    if first["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"{field} is not a known key"
    problem = first["msg"].removeprefix("Value error, ")
    return f"{field}: {problem}" if field else problem


def read_documents(path: Path) -> list[Document]:
    """Every document of a YAML file that is not empty."""
    try:
        nodes = list(yaml.compose_all(read_text(path), Loader=_Loader))
        documents = [Document(path, _Unfolder(path).unfold(node), node) for node in nodes]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise InputError(f"{path}:{mark.line + 1 if mark else 1}: not valid YAML: {error.problem}") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    except RecursionError as error:
        raise InputError(f"{path} is nested too deeply") from error
    return [document for document in documents if document.data is not None]


def read_document(path: Path) -> Document:
    """The one document of a YAML file."""
    documents = read_documents(path)
    if not documents:
        raise InputError(f"{path} is empty")
    if len(documents) > 1:
        raise documents[1].error((), "a second YAML document starts here; this file takes one")
    return documents[0]


class _Unfolder:
    """Turns nodes into dicts, lists, text and None."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._count = 0

    def unfold(self, node: yaml.Node) -> Any:
        self._count += 1
        if self._count > _MAX_VALUES:
            raise InputError(f"{self._path} holds more than {_MAX_VALUES:,} values")
        if isinstance(node, yaml.SequenceNode):
            return [self.unfold(item) for item in node.value]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node)
        return None if node.tag.endswith(":null") else node.value

    def _mapping(self, node: yaml.MappingNode) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            where = f"{self._path}:{key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(f"{where}: a key must be plain text")
            if key.value in mapping:
                raise InputError(f"{where}: {key.value} is given twice")
            mapping[key.value] = self.unfold(value)
        return mapping
