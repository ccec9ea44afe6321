"""What the planner is asked, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass

from stepgraph.task.errors import InputError
from stepgraph.task.messages import Candidate, Evidence
from stepgraph.task.procedures import Procedure


@dataclass(frozen=True)
class Query:
    """`captions` is empty, or has one caption a step (`""` for none). `goal_caption` is the opening scene."""

    goal: str
    subgoal: str = ""
    steps: tuple[str, ...] = ()
    captions: tuple[str, ...] = ()
    goal_caption: str = ""

    def __post_init__(self) -> None:
        if not self.goal.strip():
            raise InputError("the planner needs a goal, and this one is empty")
        if len(self.captions) not in (0, len(self.steps)):
            raise InputError(
                f"there are {len(self.steps)} steps but {len(self.captions)} captions; give one a step"
            )

    @classmethod
    def after(cls, procedure: Procedure, done: int) -> Query:
        """The query once the first `done` steps of a procedure are done."""
        return cls(procedure.goal, procedure.subgoal, procedure.steps[:done], procedure.captions[:done])


@dataclass(frozen=True)
class Proposal:
    """Different actions, best first."""

    candidates: tuple[Candidate, ...] = ()
    done_probability: float = 0.0
    evidence: tuple[Evidence, ...] = ()
    warnings: tuple[str, ...] = ()
