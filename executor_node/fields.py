"""Typed ROS fields from a binding's text.

`rosidl_runtime_py` is in no Python registry, reads the text "false" as true, and checks no ranges.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError
from rosidl_parser import definition as idl

from stepgraph.node_support.topics import message_class
from stepgraph.runtime.execution.placeholders import parts
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Time

_ANGLES = ("roll", "pitch", "yaw")
_DOUBLE = idl.BasicType("double")
_CLOCK_TYPES = ("builtin_interfaces/msg/Time", "builtin_interfaces/msg/Duration")


def field_types(kind: Any) -> dict[str, Any]:
    """Each field of a message class, with its type from `rosidl_parser.definition`."""
    return dict(zip(kind.get_fields_and_field_types(), kind.SLOT_TYPES, strict=False))


def field_type(kind: Any, name: str, path: str) -> Any:
    """The type of one field. Raises InputError, naming `path`, if there is no such field."""
    types = field_types(kind)
    if name not in types:
        raise InputError(f"{path} is not a field of {kind.__name__}; it has: {', '.join(types) or 'none'}")
    return types[name]


def class_of(type_: Any) -> Any:
    """The message class of a field that holds a message."""
    return message_class("/".join(type_.namespaced_name()))


def scalar(type_: Any, text: str, owner: Any, path: str) -> Any:
    """`text` as a number, a truth value or a string. It may name a constant of the message class `owner`."""
    if isinstance(type_, idl.AbstractGenericString):
        if "\0" in text or len(text.encode()) > getattr(type_, "maximum_size", math.inf):
            raise InputError(f"{path} cannot hold {text!r}")
        return text
    if re.fullmatch(r"[A-Z][A-Z\d_]*", text) and isinstance(getattr(owner, text, None), int | float | bytes):
        named = getattr(owner, text)
        text = str(named[0] if isinstance(named, bytes) else named)
    try:
        value = _reader(type_.typename).validate_python(text)
    except ValidationError as error:
        raise InputError(f"{path} is a {type_.typename}, which cannot be {text!r}") from error
    return bytes([value]) if type_.typename == "octet" else value


@dataclass(frozen=True)
class Filler:
    """`resolve` replaces a text's placeholders. Where it gives None, as at start-up, nothing is set."""

    resolve: Callable[[str], str | None]
    now: Time = Time()

    def message(self, kind: Any, given: dict[str, Any], path: str) -> Any:
        """A message of class `kind`. What is wrong raises InputError, with the field's `path`."""
        is_rotation = kind.__name__ == "Quaternion" and given
        if is_rotation and set(given) <= set(_ANGLES):
            angles = [self._value(_DOUBLE, given.get(a, "0"), kind, f"{path}.{a}") or 0.0 for a in _ANGLES]
            return kind(**_quaternion(*angles))
        if is_rotation and "w" not in given:  # it would stay 1, and turn elsewhere
            raise InputError(f"{path} needs w too, or else only roll, pitch and yaw")
        message = kind()
        for name, item in given.items():
            value = self._value(field_type(kind, name, f"{path}.{name}"), item, kind, f"{path}.{name}")
            if value is not None:
                setattr(message, name, value)
        return message

    def _value(self, type_: Any, given: Any, owner: Any, path: str) -> Any:
        if given is None:
            raise InputError(f"{path} has no value")
        if isinstance(given, str):
            text = self.resolve(given)
            return None if text is None else self._from_text(type_, text, owner, path)
        if isinstance(type_, idl.AbstractNestedType) and isinstance(given, list):
            return self._items(type_, given, owner, path)
        if not isinstance(type_, idl.NamespacedType):
            wanted = "a list" if isinstance(type_, idl.AbstractNestedType) else "one value"
            raise InputError(f"{path} takes {wanted}")
        kind = class_of(type_)
        return self.message(kind, given if isinstance(given, dict) else _in_order(kind, given, path), path)

    def _from_text(self, type_: Any, text: str, owner: Any, path: str) -> Any:
        if not isinstance(type_, idl.AbstractNestedType | idl.NamespacedType):
            return scalar(type_, text, owner, path)
        if isinstance(type_, idl.NamespacedType) and "/".join(type_.namespaced_name()) in _CLOCK_TYPES:
            time = self.now
            if (type_.name, text) != ("Time", "now"):
                time = Time.from_nanoseconds(round(scalar(_DOUBLE, text, owner, path) * 1e9))
            text = f"{time.sec} {time.nanosec}"
        of_strings = isinstance(getattr(type_, "value_type", None), idl.AbstractGenericString)
        # What the world supplied is text, and is not searched for placeholders again.
        return Filler(str, self.now)._value(type_, [text] if of_strings else parts(text), owner, path)

    def _items(self, type_: Any, given: list[Any], owner: Any, path: str) -> list[Any] | None:
        if isinstance(type_, idl.Array) and len(given) != type_.size:
            raise InputError(f"{path} takes {type_.size} values, not {len(given)}")
        if isinstance(type_, idl.BoundedSequence) and len(given) > type_.maximum_size:
            raise InputError(f"{path} takes at most {type_.maximum_size} values, not {len(given)}")
        items = [self._value(type_.value_type, item, owner, f"{path}[{n}]") for n, item in enumerate(given)]
        return None if any(item is None for item in items) else items


def _in_order(kind: Any, values: list[Any], path: str) -> dict[str, Any]:
    """Values for a message of plain numbers, such as a point, whose z may be left out."""
    types = field_types(kind)
    fits = len(values) == len(types) or (len(values), list(types)) == (2, ["x", "y", "z"])
    if not fits or not all(isinstance(type_, idl.BasicType) for type_ in types.values()):
        raise InputError(f"{path} is a {kind.__name__}, with the fields {', '.join(types)}; it got {values}")
    return dict(zip(types, values, strict=False))


def _quaternion(roll: float, pitch: float, yaw: float) -> dict[str, float]:
    """REP-103: radians about the fixed axes x, y and z."""
    (cr, sr), (cp, sp), (cy, sy) = (
        (math.cos(angle / 2), math.sin(angle / 2)) for angle in (roll, pitch, yaw)
    )
    return {
        "x": sr * cp * cy - cr * sp * sy,
        "y": cr * sp * cy + sr * cp * sy,
        "z": cr * cp * sy - sr * sp * cy,
        "w": cr * cp * cy + sr * sp * sy,
    }


@cache
def _reader(typename: str) -> TypeAdapter[Any]:
    if typename == idl.BOOLEAN_TYPE:
        return TypeAdapter(bool)
    if typename in idl.FLOATING_POINT_TYPES:
        most = float(np.finfo(np.float32 if typename == "float" else np.float64).max)
        return TypeAdapter(Annotated[float, Field(ge=-most, le=most, allow_inf_nan=False)])
    limits = np.iinfo(typename if typename in idl.EXPLICIT_INTEGER_TYPES else "uint8")
    return TypeAdapter(Annotated[int, Field(ge=int(limits.min), le=int(limits.max))])
