"""ProPara's files: `sentences.tsv`, and action files such as `answers.tsv`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE

SENTENCES, ANSWERS = "sentences.tsv", "answers.tsv"
MAX_STEPS = 1000
NONE, CREATE, MOVE, DESTROY = "NONE", "CREATE", "MOVE", "DESTROY"
_RULES = {
    NONE: "the same location before and after",
    CREATE: "`-` before and a location after",
    MOVE: "a location before and after",
    DESTROY: "a location before and `-` after",
}


@dataclass(frozen=True)
class Action:
    kind: str = NONE
    before: str = UNKNOWN
    after: str = UNKNOWN


Paragraph = Mapping[str, tuple[Action, ...]]  # each participant's action at each step
Actions = Mapping[str, Paragraph]


def locations(actions: tuple[Action, ...]) -> tuple[str, ...]:
    """A participant's place before the first action and after each."""
    return (actions[0].before, *(action.after for action in actions))


def read_rows(path: Path, columns: str) -> Iterator[tuple[str, str, int, list[str]]]:
    """`file:line`, the paragraph, the step and the other cells of each row. A header row is passed over."""
    count = len(columns.split(", "))
    lines = [(number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip()]
    if lines and not any(cell.strip().isdecimal() for cell in lines[0][1].split("\t")):
        del lines[0]
    if not lines:
        raise InputError(f"{path} has no rows of {columns}, with tabs between them")
    for number, line in lines:
        where, cells = f"{path}:{number}", line.split("\t")
        if len(cells) < count:
            raise InputError(f"{where}: expected {columns}, with tabs between them")
        step = cells[1].strip()
        if not (step.isdecimal() and len(step) < 9 and 1 <= int(step) <= MAX_STEPS):
            raise InputError(f"{where}: the step must be a number from 1 to {MAX_STEPS}, not {step[:20]!r}")
        yield where, cells[0].strip(), int(step), cells[2:count]


def read_actions(path: Path) -> Actions:
    """A missing row is no action in an unknown place, and a repeated row replaces the earlier one."""
    found: dict[str, dict[str, dict[int, Action]]] = defaultdict(lambda: defaultdict(dict))
    rows = read_rows(path, "paragraph, step, participant, action, before, after")
    for where, paragraph, step, (participant, kind, before, after) in rows:
        action = Action(kind.strip().upper(), before, after)
        if action.kind not in _RULES:
            raise InputError(f"{where}: the action {kind!r} is not one of {', '.join(_RULES)}")
        if not _is_legal(action):
            raise InputError(f"{where}: {action.kind} needs {_RULES[action.kind]}")
        found[paragraph][participant][step] = action
    actions = {}
    for paragraph, participants in found.items():
        steps = range(1, max(max(by_step) for by_step in participants.values()) + 1)
        actions[paragraph] = {
            name: tuple(by_step.get(step, Action()) for step in steps)
            for name, by_step in participants.items()
        }
    return actions


def _is_legal(action: Action) -> bool:
    if action.kind == NONE:
        return action.before == action.after
    absent = (action.before == GONE, action.after == GONE)
    return bool(action.before and action.after) and absent == (action.kind == CREATE, action.kind == DESTROY)


def action_between(before: str, after: str) -> Action:
    """The action that takes a participant from one state to the next."""
    kind = NONE if before == after else CREATE if before == GONE else DESTROY if after == GONE else MOVE
    return Action(kind, before, after)


def to_actions(grids: Iterable[Grid]) -> Actions:
    """The grids as an action file would hold them."""
    return {
        grid.id: {
            name: tuple(action_between(*pair) for pair in pairwise(row)) for name, row in grid.states.items()
        }
        for grid in grids
    }


def as_action_file(actions: Actions) -> str:
    """The text of an official action file."""
    rows = [
        (paragraph, str(step), name, action.kind, action.before, action.after)
        for paragraph, participants in actions.items()
        for name, row in participants.items()
        for step, action in enumerate(row, 1)
    ]
    return "".join("\t".join(row) + "\n" for row in rows)


def read_folder(folder: Path) -> list[Grid]:
    """A robot does the steps if any answer in the folder puts something at `robot`."""
    sentences: dict[str, dict[int, str]] = defaultdict(dict)
    for _, paragraph, step, (sentence,) in read_rows(folder / SENTENCES, "paragraph, step, sentence"):
        sentences[paragraph][step] = sentence
    answers = read_actions(folder / ANSWERS)
    robot = any(action.after == ROBOT for rows in answers.values() for row in rows.values() for action in row)
    grids = []
    for paragraph, participants in answers.items():
        states = {name: locations(row) for name, row in participants.items()}
        steps = range(1, max(map(len, states.values())))
        if missing := [step for step in steps if step not in sentences[paragraph]]:
            raise InputError(f"{folder / SENTENCES} lacks step {missing[0]} of paragraph {paragraph}")
        grids.append(Grid(paragraph, tuple(sentences[paragraph][step] for step in steps), states, robot))
    return grids
