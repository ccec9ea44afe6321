"""The ROS messages as plain data, field for field. `msg/` explains each field.

`dataclasses.asdict` of one is what `--json` prints.
"""

from __future__ import annotations

from dataclasses import dataclass

UNKNOWN = "?"
ROBOT = "robot"
USER = "user"  # the entity that "me" means
_NANOSECONDS = 1_000_000_000


@dataclass(frozen=True, order=True)
class Time:
    sec: int = 0
    nanosec: int = 0

    @classmethod
    def from_nanoseconds(cls, nanoseconds: int) -> Time:
        """The time that many nanoseconds after the clock's start."""
        return cls(*divmod(nanoseconds, _NANOSECONDS))

    @property
    def nanoseconds(self) -> int:
        return self.sec * _NANOSECONDS + self.nanosec


@dataclass(frozen=True)
class Header:
    stamp: Time = Time()
    frame_id: str = ""


@dataclass(frozen=True)
class KeyValue:
    key: str = ""
    value: str = ""


@dataclass(frozen=True)
class Argument:
    name: str = ""
    value: str = ""
    entity_id: str = ""


@dataclass(frozen=True)
class Candidate:
    text: str = ""
    probability: float = 0.0
    source: str = ""
    skill: str = ""
    arguments: tuple[Argument, ...] = ()
    conflict: str = ""


@dataclass(frozen=True)
class Evidence:
    kind: str = ""
    text: str = ""
    weight: float = 0.0


@dataclass(frozen=True)
class Entity:
    id: str = ""
    name: str = ""
    exists: bool = True
    location: str = ""
    confidence: float = 1.0
    source: str = ""
    stamp: Time = Time()
    seen: bool = False
    attributes: tuple[KeyValue, ...] = ()


@dataclass(frozen=True)
class Relation:
    subject: str = ""
    predicate: str = ""
    object: str = ""


@dataclass(frozen=True)
class StateChange:
    entity: str = ""
    kind: str = ""
    from_location: str = ""
    to_location: str = ""


@dataclass(frozen=True)
class Caption:
    header: Header = Header()
    text: str = ""
    extras: tuple[KeyValue, ...] = ()


@dataclass(frozen=True)
class Observation:
    header: Header = Header()
    entities: tuple[Entity, ...] = ()
    extras: tuple[KeyValue, ...] = ()


@dataclass(frozen=True)
class Event:
    header: Header = Header()
    revision: int = 0
    request_id: str = ""
    kind: str = ""
    text: str = ""
    skill: str = ""
    arguments: tuple[Argument, ...] = ()
    entities: tuple[Entity, ...] = ()
    caption: str = ""
    frame_stamp: Time = Time()
    note: str = ""
    log_id: str = ""
    extras: tuple[KeyValue, ...] = ()


@dataclass(frozen=True)
class NextSteps:
    header: Header = Header()
    revision: int = 0
    request_id: str = ""
    task_id: str = ""
    goal: str = ""
    subgoal: str = ""
    steps_done: int = 0
    status: str = ""
    message: str = ""
    caption: str = ""
    frame_stamp: Time = Time()
    candidates: tuple[Candidate, ...] = ()
    done_probability: float = 0.0
    world_checked: bool = False
    procedure: str = ""
    procedure_step: int = 0
    procedure_length: int = 0
    skipped: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    latency: float = 0.0
    model: str = ""
    extras: tuple[KeyValue, ...] = ()


@dataclass(frozen=True)
class SceneGraph:
    header: Header = Header()
    revision: int = 0
    task_id: str = ""
    steps_done: int = 0
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
    changes: tuple[StateChange, ...] = ()
    message: str = ""
    model: str = ""
    log_id: str = ""
    extras: tuple[KeyValue, ...] = ()


@dataclass(frozen=True)
class Execution:
    header: Header = Header()
    state: str = ""
    task_id: str = ""
    revision: int = 0
    step: Candidate = Candidate()
    message: str = ""
    extras: tuple[KeyValue, ...] = ()


def joined(*parts: str) -> str:
    """One `message` or `note` of those parts that are not empty."""
    return "; ".join(filter(None, parts))
