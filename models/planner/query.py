"""What the planner is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, replace

from stepgraph.language.plain_steps import plain_goal, plain_step, unpunctuated
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Candidate, Evidence
from stepgraph.task.procedures import Procedure

MAX_FACTS = 6


@dataclass(frozen=True)
class Query:
    """`captions` is empty, or has one caption a step (`""` for none). `goal_caption` is the opening scene.

    `world` has short facts about how things now lie, the most relevant first: "the mug on the shelf".
    """

    goal: str
    subgoal: str = ""
    steps: tuple[str, ...] = ()
    captions: tuple[str, ...] = ()
    goal_caption: str = ""
    world: tuple[str, ...] = ()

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

    def with_only(self, captions: Container[str]) -> Query:
        """The query without its other captions."""
        opening, *later = (text * (text in captions) for text in (self.goal_caption, *self.captions))
        return replace(self, captions=tuple(later), goal_caption=opening)


@dataclass(frozen=True)
class Proposal:
    """Different actions, best first. A first one less probable than `weak_below` is only a guess."""

    candidates: tuple[Candidate, ...] = ()
    done_probability: float = 0.0
    evidence: tuple[Evidence, ...] = ()
    warnings: tuple[str, ...] = ()
    weak_below: float = 0.0


def plain_query(query: Query) -> Query:
    """The query with each of its texts in the one spelling."""
    return Query(
        goal=plain_goal(query.goal) or query.goal,
        subgoal=plain_goal(query.subgoal),
        steps=tuple(map(plain_step, query.steps)),
        captions=tuple(map(unpunctuated, query.captions)),
        goal_caption=unpunctuated(query.goal_caption),
        world=tuple(map(unpunctuated, query.world)),
    )
