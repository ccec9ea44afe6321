"""Between the dataclasses of `task.messages` and the message classes of rclpy or rosbags."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from stepgraph.task.messages import Header, Time

T = TypeVar("T")
Lookup = Callable[[str], Any]  # a name such as "stepgraph/msg/Event" to its class
_FOREIGN: dict[type, str] = {Time: "builtin_interfaces/msg/Time", Header: "std_msgs/msg/Header"}


def type_name(kind: type) -> str:
    """The ROS name of a dataclass, such as "stepgraph/msg/Event"."""
    return _FOREIGN.get(kind, f"stepgraph/msg/{kind.__name__}")


def to_message(value: Any, lookup: Lookup) -> Any:
    kind: type = type(value)
    fields = {name: _outgoing(getattr(value, name), hint, lookup) for name, hint in _hints(kind).items()}
    return lookup(type_name(kind))(**fields)


def from_message(message: Any, kind: type[T]) -> T:
    plain: type = kind
    return kind(**{name: _incoming(getattr(message, name), hint) for name, hint in _hints(plain).items()})


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _outgoing(value: Any, hint: Any, lookup: Lookup) -> Any:
    if get_origin(hint) is tuple:
        return [_outgoing(item, get_args(hint)[0], lookup) for item in value]
    if is_dataclass(hint):
        return to_message(value, lookup)
    if hint is str:  # a ROS string ends at a NUL, and a lone surrogate has no UTF-8
        return value.replace("\0", " ").encode(errors="replace").decode()
    return hint(value)  # rclpy aborts the process on an int or a NumPy scalar in a float field


def _incoming(value: Any, hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return tuple(_incoming(item, get_args(hint)[0]) for item in value)
    nested: bool = is_dataclass(hint)
    return from_message(value, hint) if nested else hint(value)
