"""A node's parameters, declared from a pydantic model and checked by it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor, SetParametersResult
from rclpy.exceptions import ParameterException
from rclpy.node import Node
from rclpy.parameter import Parameter

from stepgraph.node_support.parameter_sources import Recipient, check_sources, contested
from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import InputError


def _paths(value: Any) -> Any:
    """ROS has no empty list in YAML, so one path or "" may stand for a list."""
    listed = [value] if isinstance(value, str | int) else value
    return [path for path in listed if path != ""] if isinstance(listed, list | tuple) else listed


Paths = Annotated[tuple[str, ...], BeforeValidator(_paths)]


class NodeParameters(BaseModel):
    """What every node has. Those in `LIVE` may change at any time, the rest only while unconfigured."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)
    LIVE: ClassVar[tuple[str, ...]] = ()

    autostart: bool = Field(True, description="Configure and activate at start-up.")
    device: str = Field(
        "auto", pattern=r"(?i)^(auto|cpu|cuda(:\d+)?)$", description="auto, cpu, cuda or cuda:N."
    )
    precision: Literal["auto", "fp32", "fp16", "int8"] = Field(
        "auto", description="auto, fp32, fp16 or int8."
    )
    preload: bool = Field(True, description="false loads the planner and the tracker at their first use.")

    def settings(self) -> Settings:
        """Those of the parameters that the commands have too."""
        return Settings(**self.model_dump(include={field.name for field in fields(Settings)}))


P = TypeVar("P", bound=NodeParameters)


class Parameters(Generic[P]):
    """`values` is replaced whole, so any thread may read it. A bad value at start-up raises InputError."""

    def __init__(self, node: Node, node_kind: str, kind: type[P], is_live: Callable[[str], bool]) -> None:
        self._kind, self._is_live = kind, is_live
        recipient = Recipient(node.get_namespace(), node.get_name(), node_kind, kind)
        check_sources(sys.argv, recipient)
        given = {}
        for name, schema in kind.model_json_schema()["properties"].items():
            descriptor = _descriptor(schema, name in kind.LIVE)
            try:
                given[name] = node.declare_parameter(name, _in_ros(schema["default"]), descriptor).value
            except ParameterException as error:
                limits = f"{schema.get('minimum')} to {schema.get('maximum')}"
                raise InputError(f"the parameter {name} is out of its range, {limits}") from error
        meant = contested(sys.argv, recipient)
        self.values = self._checked(
            {name: value for name, value in (given | meant).items() if value is not None}
        )
        node.set_parameters([Parameter(name, value=_in_ros(getattr(self.values, name))) for name in meant])
        node.add_on_set_parameters_callback(self._on_set)

    def _checked(self, given: Mapping[str, Any]) -> P:
        try:
            values = self._kind(**given)
        except ValidationError as error:
            first = error.errors()[0]
            name, reason = str(first["loc"][0]), first["msg"].removeprefix("Value error, ")
            raise InputError(f"the parameter {name} cannot be {given[name]!r}: {reason}") from error
        values.settings()  # checks those that depend on each other
        return values

    def _on_set(self, parameters: Sequence[Parameter]) -> SetParametersResult:
        changes = {p.name: p.value for p in parameters if p.name in self._kind.model_fields}
        try:
            values = self._checked({**self.values.model_dump(), **changes})
            for name in changes:
                if getattr(values, name) != getattr(self.values, name) and not self._is_live(name):
                    raise InputError(f"{name} is read when the models load; deactivate and cleanup first")
        except InputError as error:
            return SetParametersResult(successful=False, reason=str(error))
        self.values = values
        return SetParametersResult(successful=True)


def _in_ros(value: Any) -> Any:
    return (list(value) or "") if isinstance(value, list | tuple) else value


def _descriptor(schema: Mapping[str, Any], live: bool) -> ParameterDescriptor:
    # Typed by the model and not by ROS, which would refuse 2 for 2.0 and one path for a list.
    descriptor = ParameterDescriptor(description=schema["description"], dynamic_typing=True)
    descriptor.additional_constraints = "" if live else "Can be set only while the node is unconfigured."
    if "maximum" in schema:
        low, high = schema["minimum"], schema["maximum"]
        if schema["type"] == "integer":
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=high, step=1)]
        else:
            descriptor.floating_point_range = [
                FloatingPointRange(from_value=float(low), to_value=float(high))
            ]
    return descriptor
