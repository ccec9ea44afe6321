"""A goal as it was understood: conditions on the world, in terms of entity ids."""

from dataclasses import dataclass

from stepgraph.task.messages import Argument


@dataclass(frozen=True)
class Condition:
    """`count` of `things` (None: all) lie directly at one of `places`, or else have `attribute` at `value`.

    The place `robot` is the hand, and the thing `robot` is the robot's base. `negated` turns it round.
    `relation` is `in` or `on` where the goal said which, and `skill` is the one whose phrase it used.
    """

    things: tuple[str, ...]
    places: tuple[str, ...] = ()
    attribute: str = ""
    value: str = "true"
    count: int | None = None
    negated: bool = False
    relation: str = ""
    skill: str = ""


@dataclass(frozen=True)
class Errand:
    """A call that is wanted for its own sake, such as waiting or wiping: no state shows it done."""

    skill: str
    arguments: tuple[Argument, ...] = ()


Want = Condition | Errand


@dataclass(frozen=True)
class Goal:
    """`wants` are in the order asked for. One that a later one undoes has to hold only on the way.

    Nothing in `untouched` is lifted, opened, shut or switched; `kept` holds throughout.
    `summary` says it all in plain words.
    """

    wants: tuple[Want, ...] = ()
    untouched: frozenset[str] = frozenset()
    kept: tuple[Condition, ...] = ()
    summary: str = ""
