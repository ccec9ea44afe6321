"""A node's health, as REP-107 has it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from diagnostic_msgs.msg import DiagnosticStatus, KeyValue

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


@dataclass(frozen=True)
class Status:
    """One part of a node. Times in `values` are in seconds."""

    part: str
    level: bytes
    message: str
    values: Mapping[str, object] = field(default_factory=dict)

    def of(self, node_name: str) -> DiagnosticStatus:
        """The ROS message, as a status of that node."""
        values = [
            KeyValue(key=key, value=f"{value:.3f}" if isinstance(value, float) else str(value))
            for key, value in self.values.items()
        ]
        return DiagnosticStatus(
            level=self.level,
            name=f"{node_name}: {self.part}",
            message=self.message,
            hardware_id="stepgraph",
            values=values,
        )


def status_prefix(namespace: str, node: str) -> str:
    """`/diagnostics` is shared by all robots, so a status is named `r1/planner_node: camera`."""
    return f"{namespace}/{node}".lstrip("/")


@cache
def device_name(asked: str) -> str:
    """Where models that were loaded with this `device` are: none is ever moved elsewhere."""
    from stepgraph.models.device import pick_device

    return str(pick_device(asked))
