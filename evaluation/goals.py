"""Scoring whole plans for goals whose right outcome is known. `docs/goals.md` gives the format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from stepgraph.runtime.advice.goals.agenda import meets
from stepgraph.runtime.advice.goals.moves import Move
from stepgraph.runtime.advice.state import State
from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.facts import Form
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.files.yaml_documents import read_json_lines
from stepgraph.task.goals import Condition
from stepgraph.task.messages import ROBOT, Candidate
from stepgraph.task.scenes import Scene
from stepgraph.task.skills import SkillSet
from stepgraph.task.vocabulary import Status, Term

_Ids = Annotated[tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class Outcome(Term):
    RIGHT = "right"
    DECLINED = "declined"
    WRONG = "wrong"


class _Want(BaseModel):
    model_config = ConfigDict(extra="forbid")

    thing: _Ids
    at: _Ids = ()
    attribute: str = Field("", alias="is")
    value: bool = True
    count: int | None = Field(None, ge=0)

    @model_validator(mode="after")
    def _one_form(self) -> _Want:
        if bool(self.at) == bool(self.attribute):
            raise ValueError("give either `at` or `is`")
        return self


class _Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    goal: str = Field(min_length=1, max_length=MAX_TEXT)
    world: Any
    want: list[_Want]
    id: str = ""
    robot: str = ""
    kind: str = "other"
    may_move: _Ids = ()


@dataclass(frozen=True)
class Case:
    """No `wants` means that the only right answer is to decline. `robot` names the skill file."""

    id: str
    kind: str
    robot: str
    goal: str
    world: Scene
    wants: tuple[Condition, ...]
    may_move: tuple[str, ...]


def read_cases(path: Path) -> list[Case]:
    """The cases of a JSON Lines file. A mistake raises InputError with its line."""
    cases = read_json_lines(
        path, lambda line, number: _case(_Line.model_validate_json(line), f"line {number}")
    )
    if not cases:
        raise InputError(f"{path} holds no goal")
    return cases


def _case(line: _Line, name: str) -> Case:
    world = scene_of(line.world)
    named = {thing for want in line.want for thing in (*want.thing, *want.at)}
    if absent := named - {ROBOT, *(e.id for e in world), *(e.location for e in world)}:
        raise InputError(f"`want` names {min(absent)}, which is not an id in `world`")
    wants = tuple(Condition(w.thing, w.at, w.attribute, str(w.value).lower(), w.count) for w in line.want)
    return Case(line.id or name, line.kind, line.robot, line.goal, world, wants, line.may_move)


def judge(case: Case, skills: SkillSet, steps: Sequence[Candidate], stop_reason: str) -> tuple[Outcome, str]:
    """The outcome of a plan, and what is wrong with it if it is wrong."""
    if stop_reason in (Status.BLOCKED, Status.ASK) and not steps:
        return Outcome.DECLINED if case.wants else Outcome.RIGHT, ""
    if stop_reason != Status.DONE:
        fault = f"it ends with {stop_reason}"
    else:
        fault = _fault(case, State(case.world, skills), steps) if case.wants else "it should have declined"
    return Outcome.WRONG if fault else Outcome.RIGHT, fault


def _fault(case: Case, state: State, steps: Sequence[Candidate]) -> str:
    asked_for = {ROBOT, *case.may_move, *(thing for want in case.wants for thing in want.things)}
    visited = asked_for.union(*(want.places for want in case.wants))
    doors = visited.union(*map(state.around, visited))
    lifted: set[str] = set()
    for step in steps:
        move = Move.of(state.skills[step.skill], step.arguments, state) if step.skill else None
        if move is None or not move.is_possible(state):
            return f'"{step.text}" is not possible'
        for fact in move.changes:
            if fact.subject not in (doors if (fact.kind, fact.key) == (Form.HAS, "open") else asked_for):
                return f"it touches {fact.subject}"
        lifted.update(move.lifted)
        state = state.after(move.changes)
    for want in case.wants:
        count = len(want.things) if want.count is None else want.count
        shared = {thing for other in case.wants if other is not want for thing in other.things}
        if len(lifted.intersection(want.things) - shared) > count:
            return "it moves more than was asked for"
        if sum(meets(state, want, thing) for thing in want.things) != count:
            return "it says done, and is not"
    return ""
