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
    """The message for one of the dataclasses, of the classes that `lookup` gives."""
    kind: type = type(value)
    return _writer(kind, lookup)(value)


def from_message(message: Any, kind: type[T]) -> T:
    """The dataclass of that kind, from a message of rclpy or rosbags."""
    plain: type = kind
    value: T = _reader(plain)(message)
    return value


# A scene has thousands of fields, so what to do with each is worked out once for its type.
@cache
def _writer(hint: Any, lookup: Lookup) -> Callable[[Any], Any]:
    if get_origin(hint) is tuple:
        write_item = _writer(get_args(hint)[0], lookup)
        return lambda items: list(map(write_item, items))
    if is_dataclass(hint) and isinstance(hint, type):
        make = lookup(type_name(hint))
        fields = [(name, _writer(inner, lookup)) for name, inner in get_type_hints(hint).items()]
        return lambda value: make(**{name: write(getattr(value, name)) for name, write in fields})
    # rclpy aborts the process on an int or a NumPy scalar in a float field.
    convert: Callable[[Any], Any] = hint
    return _ros_string if hint is str else convert


@cache
def _reader(hint: Any) -> Callable[[Any], Any]:
    convert: Callable[..., Any] = hint
    if get_origin(hint) is tuple:
        read_item = _reader(get_args(hint)[0])
        return lambda items: tuple(map(read_item, items))
    if is_dataclass(hint):
        fields = [(name, _reader(inner)) for name, inner in get_type_hints(hint).items()]
        return lambda message: convert(*[read(getattr(message, name)) for name, read in fields])
    return convert


def _ros_string(text: str) -> str:
    """A ROS string ends at a NUL, and a lone surrogate has no UTF-8."""
    return text.replace("\0", " ").encode(errors="replace").decode()
