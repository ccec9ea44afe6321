"""What a procedure directs, once its words are read: steps, and the loops and branches around them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stepgraph.task.procedures import Procedure

MAX_ROUNDS = 10  # of a loop that gives no number of its own, before a person is asked


@dataclass(frozen=True)
class Condition:
    """It is met when the statement `text` is true, or with `negated` when it is false.

    `checked` is what the step before it checks for. A `wish` is no fact: `text` is then what may not apply.
    """

    text: str
    negated: bool = False
    checked: str = ""
    wish: bool = False


@dataclass(frozen=True)
class Do:
    """One step."""

    text: str


@dataclass(frozen=True)
class Warn:
    """Words to be given with the next step."""

    text: str


@dataclass(frozen=True)
class Call:
    """All of another procedure. `text` may give values for its parameters."""

    text: str
    procedure: Procedure


@dataclass(frozen=True)
class Jump:
    """Go on at the entry with that number, or with `past` just after it, at most `limit` times."""

    number: str
    past: bool = False
    limit: int = MAX_ROUNDS


@dataclass(frozen=True)
class Redo:
    """Earlier entries, once more."""

    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Stop:
    """An early end: the job is `finished`, or else given up."""

    finished: bool


@dataclass(frozen=True)
class Entry:
    """An item of a list. `number` is its place ("3", or "3.1" under that), `text` all it says."""

    number: str
    text: str
    body: Directions


@dataclass(frozen=True)
class Branch:
    """`body` if the condition is met."""

    condition: Condition
    body: Directions
    otherwise: Directions = ()


@dataclass(frozen=True)
class ForEach:
    """`body` for each of `things`, which are as written: "tube in the rack"."""

    things: str
    body: Directions


@dataclass(frozen=True)
class Repeat:
    """`body`, so many times. `slot` is the parameter that will say how often, while it has no value."""

    times: int
    body: Directions
    slot: str = ""


@dataclass(frozen=True)
class Until:
    """`body` until the condition is met. With `at_least_once`, it is not tested before the first round."""

    condition: Condition
    body: Directions
    at_least_once: bool = False
    limit: int = MAX_ROUNDS


@dataclass(frozen=True)
class AnyOrder:
    """Each of `body`, in any order."""

    body: Directions


Direction = Do | Warn | Call | Jump | Redo | Stop | Entry | Branch | ForEach | Repeat | Until | AnyOrder
Directions = tuple[Direction, ...]


def walk(directions: Sequence[Direction]) -> Iterator[Direction]:
    """Each direction and then those within it, but not those of the procedures that it calls."""
    for direction in directions:
        yield direction
        yield from walk((*getattr(direction, "body", ()), *getattr(direction, "otherwise", ())))
