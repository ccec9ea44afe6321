"""Reading one step against the world."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from stepgraph.task.messages import Entity

if TYPE_CHECKING:
    from stepgraph.models.tracker import Reading, Tracker


class StepReader:
    """The tracker as a robot uses it: one step at a time, with no list of entities."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.name = tracker.name

    @classmethod
    def load(
        cls,
        checkpoint: str | Path = "default",
        *,
        device: str = "auto",
        precision: str = "auto",
        knowledge: str | Path | None = None,
    ) -> StepReader:
        """Takes the arguments of `Tracker.load`."""
        from stepgraph.models.tracker import Tracker

        return cls(Tracker.load(checkpoint, device=device, precision=precision, knowledge=knowledge))

    def read(self, step: str, earlier: Sequence[str] = (), known: Sequence[Entity] = ()) -> list[Reading]:
        """One reading for each entity that the step names or changes."""
        return self.tracker.read(step, earlier, known)
