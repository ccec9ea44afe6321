"""A skill's `run`: the ROS action or service that carries it out, and what to send to it."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

# {place}, {place.yaw}, {place.position[0]}, {object.location.position.x}
PLACEHOLDER = re.compile(r"\{\s*(\w+)((?:\.[\w-]+|\[\d+\])*)\s*\}")
ACTION_SECONDS = 600.0
SERVICE_SECONDS = 30.0
_NAME = re.compile(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)


class Binding(BaseModel):
    """The shape of `run`. Whether the type and its fields exist is checked where there is ROS.

    `success` maps fields of the result, as dotted paths, to the values that mean success.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, allow_inf_nan=False)

    action: str = ""
    service: str = ""
    type: str
    goal: dict[str, Any] = {}
    request: dict[str, Any] = {}
    timeout: Annotated[float, Field(gt=0)] | None = None
    success: dict[str, tuple[str, ...]] = {}
    repeatable: bool = False

    @model_validator(mode="before")
    @classmethod
    def _even_out(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError("expected `action`, `type` and `goal`, or `service`, `type` and `request`")
        return {key.lower(): value for key, value in data.items() if value is not None}

    @field_validator("goal", "request")
    @classmethod
    def _quoted(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return _nested(fields)

    @field_validator("success", mode="before")
    @classmethod
    def _by_path(cls, given: Any) -> Any:
        if isinstance(given, str):
            return {given: ("true",)}
        return dict(_paths(given)) if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _consistent(self) -> "Binding":
        if bool(self.action) == bool(self.service):
            raise ValueError("give either `action` or `service`, with its name")
        if self.request if self.action else self.goal:
            raise ValueError("an action takes `goal`, and a service takes `request`")
        if not _NAME.fullmatch(self.name):
            raise ValueError(f"{self.name!r} is not a ROS name")
        if not re.fullmatch(rf"\w+(/{self.folder})?/\w+", self.type, re.ASCII):
            raise ValueError(f"the type is {self.type!r}; expected PACKAGE/{self.folder}/NAME")
        return self

    @property
    def name(self) -> str:
        return self.action or self.service

    @property
    def folder(self) -> str:
        return "action" if self.action else "srv"

    @property
    def interface(self) -> str:
        """The type in full, such as "nav2_msgs/action/NavigateToPose"."""
        package, *_, name = self.type.split("/")
        return f"{package}/{self.folder}/{name}"

    @property
    def fields(self) -> dict[str, Any]:
        return self.goal or self.request

    @property
    def seconds(self) -> float:
        """How long a call may take."""
        return self.timeout or (ACTION_SECONDS if self.action else SERVICE_SECONDS)

    def objection(self, arguments: Collection[str], entities: Collection[str]) -> str:
        """What is wrong with the placeholders, or "". `entities` are the arguments that may name a thing."""
        for text in _texts(self.fields):
            if re.search(r"\{\s*\w[^\s:\"'{}]*(\s*\}|$)", PLACEHOLDER.sub("", text)):
                return f"{text!r} has a brace that is not part of an {{argument}} or {{argument.attribute}}"
            for name, path in PLACEHOLDER.findall(text):
                if name not in arguments:
                    return f"{{{name}}} is not an argument; there are: {', '.join(arguments) or 'none'}"
                if path and name not in entities:
                    return f"{{{name}{path}}} asks for an attribute, but {name} names no entity"
        return ""


def _quoted(value: Any) -> Any:
    """YAML reads a bare `{place.x}` as a mapping whose one key has no value."""
    if isinstance(value, list):
        return [_quoted(item) for item in value]
    if not isinstance(value, dict):
        return value
    if list(value.values()) == [None]:
        return f"{{{next(iter(value))}}}"
    return _nested(value)


def _nested(fields: dict[str, Any]) -> dict[str, Any]:
    """`pose.position.x: 1` is short for three mappings."""
    nested: dict[str, Any] = {}
    for path, item in fields.items():
        *outer, name = path.split(".")
        level = nested
        for key in outer:
            level = level.setdefault(key, {})
            if not isinstance(level, dict):
                break
        if not isinstance(level, dict) or name in level:
            raise ValueError(f"{path} is set twice")
        level[name] = _quoted(item)
    return nested


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _paths(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _paths(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value if isinstance(value, list) else [value]
