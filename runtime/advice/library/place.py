"""The two answers that a library gives."""

from dataclasses import dataclass

from stepgraph.task.procedures import Procedure


@dataclass(frozen=True)
class Place:
    """`next_index` counts from 0, and is the number of steps at the end. `skipped` went unreported."""

    procedure: Procedure
    next_index: int
    skipped: tuple[str, ...] = ()
    confidence: float = 1.0


@dataclass(frozen=True)
class Deviation:
    """The task follows no procedure, for this reason."""

    reason: str
