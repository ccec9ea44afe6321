"""Answers and scenes on a terminal. Users' text goes in as `Text`, so it is never read as markup."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from stepgraph.task.messages import Candidate, Event, NextSteps, SceneGraph, StateChange
from stepgraph.task.vocabulary import Kind, Status, Transition

console = Console(highlight=False, markup=False, emoji=False)


def literal(text: str, style: str = "") -> Text:
    """Text that can neither style nor drive the terminal."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text), style)


def print_json(value: Any) -> None:
    """One JSON line. Messages, at any depth, keep their field names."""
    print(json.dumps(value, default=asdict), flush=True)


def describe_candidate(candidate: Candidate, style: str = "") -> Text:
    """The step's text, then its call and its conflict if it has them."""
    line = literal(candidate.text, style)
    if candidate.skill:
        arguments = ", ".join(f"{a.name}={a.entity_id or a.value}" for a in candidate.arguments)
        line += literal(f"  {candidate.skill}({arguments})", "cyan")
    if candidate.conflict:
        line += literal(f"  ({candidate.conflict})", "yellow")
    return line


def describe_change(change: StateChange) -> str:
    """Such as "mug: table → sink"."""
    if change.kind == Transition.MOVE:
        return f"{change.entity}: {change.from_location} → {change.to_location}"
    if change.kind == Transition.CREATE:
        return f"{change.entity}: made, at {change.to_location}"
    return f"{change.entity}: gone from {change.from_location}"


def show_turn(event: Event, answer: NextSteps, world: SceneGraph | None = None) -> None:
    """An event, then its caption, its ranked next steps and what it changed in the world."""
    console.print(literal(f"{event.kind}: {event.text}".strip(), "bold"))
    rows = Table.grid(padding=(0, 2))
    rows.add_column(style="dim", justify="right", min_width=8)
    rows.add_column(overflow="fold")
    _add(rows, "sees", [literal(answer.caption, "italic")] if answer.caption else [])
    if world is not None and (world.changes or event.kind == Kind.STEP):
        changes = [literal(describe_change(change), "magenta") for change in world.changes]
        _add(rows, "world", changes or [literal("no change", "dim")])
    _add_answer(rows, answer)
    console.print(rows)
    console.print()


def _add_answer(rows: Table, answer: NextSteps) -> None:
    if answer.procedure:
        place = f"{answer.procedure}, step {answer.procedure_step} of {answer.procedure_length}"
        _add(rows, "follows", [literal(place)])
    _add(rows, "skipped", [literal(step, "yellow") for step in answer.skipped])
    if answer.status == Status.DONE:
        reached = "is reached" if answer.done_probability == 1 else "looks reached"
        _add(rows, "done", [literal(f"{answer.done_probability:4.0%}  the goal {reached}", "green")])
    else:
        ranked = [
            literal(f"{candidate.probability:4.0%}  ")
            + describe_candidate(candidate, "" if rank else "green")
            for rank, candidate in enumerate(answer.candidates)
        ]
        _add(rows, "next", ranked)
    _add(rows, "because", [literal(f"{e.weight:4.2f}  {e.kind}: {e.text}") for e in answer.evidence])
    if answer.message:
        label = "note" if answer.status in (Status.OK, Status.DONE) else answer.status
        _add(rows, label, [literal(answer.message, "yellow")])


def _add(rows: Table, label: str, lines: Sequence[Text]) -> None:
    for number, line in enumerate(lines):
        rows.add_row("" if number else label, line)
