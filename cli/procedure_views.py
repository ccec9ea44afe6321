"""A procedure and its directions, as JSON and as a tree on a terminal."""

from collections.abc import Sequence
from typing import Any

from rich.tree import Tree

from stepgraph.cli.display import literal
from stepgraph.language.directions.counts import count_of
from stepgraph.language.directions.phrases import may_direct
from stepgraph.language.directions.reading import parameters_needed
from stepgraph.task import directions as directed
from stepgraph.task.directions import Condition, Direction, Directions
from stepgraph.task.procedures import Procedure

Record = dict[str, Any]
_LINES = {
    "step": ("{text}", ""),
    "warning": ("{text}", "yellow"),
    "call": ("call {procedure}", "cyan"),
    "jump": ("go to step {step}", "cyan"),
    "skip": ("go on after step {step}", "cyan"),
    "redo": ("step {steps} again", "cyan"),
    "stop": ("stop: {status}", "cyan"),
    "if": ("if {condition}", "cyan"),
    "for_each": ("for each: {things}", "cyan"),
    "repeat": ("{times} ×", "cyan"),
    "until": ("until {condition}", "cyan"),
    "any_order": ("in any order", "cyan"),
}


def as_record(procedure: Procedure, directions: Directions) -> Record:
    """What `show --json` prints of a procedure."""
    warnings = (part.text for part in directed.walk(directions) if isinstance(part, directed.Warn))
    return {
        "goal": procedure.goal,
        "steps": procedure.steps,
        "id": procedure.id,
        "subgoal": procedure.subgoal,
        "origin": procedure.origin,
        "parameters": [parameter.name for parameter in parameters_needed(procedure, directions)],
        "warnings": list(dict.fromkeys(warnings)),
        "structure": _records(directions, ""),
    }


def as_tree(record: Record) -> Tree:
    """A record of `as_record`, for reading."""
    parameters = (f"{{{name}}}" for name in record["parameters"])
    about = (record["id"], record["subgoal"], *parameters, record["origin"])
    tree = Tree(literal(record["goal"], "bold") + literal("  " + "  ".join(filter(None, about)), "dim"))
    _grow(tree, record["structure"] or [{"kind": "warning", "number": "", "text": "(no steps)"}])
    return tree


def _records(directions: Sequence[Direction], number: str) -> list[Record]:
    records = []
    for direction in directions:
        if isinstance(direction, directed.Entry):
            records += _records(direction.body, direction.number)
            continue
        kind, fields = _described(direction)
        arms = {name: getattr(direction, name, ()) for name in ("body", "otherwise")}
        fields |= {name: _records(arm, number) for name, arm in arms.items() if arm}
        records.append({"kind": kind, "number": number, **fields})
    return records


def _described(direction: Direction) -> tuple[str, Record]:
    match direction:
        case directed.Do(text):
            count = count_of(text)
            return "step", {"text": text, "count": count.total if count else 1}
        case directed.Warn(text):
            return "warning", {"text": text}
        case directed.Call(_, procedure):
            return "call", {"procedure": procedure.name}
        case directed.Jump(number, past):
            return "skip" if past else "jump", {"step": number}
        case directed.Redo(entries):
            return "redo", {"steps": ", ".join(entry.number for entry in entries)}
        case directed.Stop(finished):
            return "stop", {"status": "done" if finished else "blocked"}
        case directed.Branch(condition):
            return "if", {"condition": _said(condition)}
        case directed.Until(condition):
            return "until", {"condition": _said(condition)}
        case directed.ForEach(things):
            return "for_each", {"things": things}
        case directed.Repeat(times, _, slot):
            return "repeat", {"times": slot or times}
    return "any_order", {}


def _said(condition: Condition) -> str:
    return ("wanted: " if condition.wish else "not: " if condition.negated else "") + condition.text


def _grow(tree: Tree, records: Sequence[Record], shown: str = "") -> None:
    for record in records:
        line, style = _LINES[record["kind"]]
        number = record["number"] if record["number"] != shown and record["kind"] != "warning" else ""
        label = literal(number and f"{number}. ", "dim") + literal(line.format(**record), style)
        if record.get("count", 1) > 1:
            label += literal(f"  counted to {record['count']}", "cyan")
        elif record["kind"] == "step" and may_direct(record["text"]):
            label += literal("  read as one plain step", "yellow")
        shown = number or shown
        _grow(tree.add(label), record.get("body", ()), shown)
        if "otherwise" in record:
            _grow(tree.add(literal("otherwise", style)), record["otherwise"], shown)
