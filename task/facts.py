"""What a skill file can say about the world, as a precondition or an effect."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from stepgraph.task.messages import ROBOT
from stepgraph.task.vocabulary import Term

PLACED = "placed"  # the attribute that tells `in box` from `on box`
REACHABLE = "reachable"
TRUTHS = {"true": "true", "yes": "true", "false": "false", "no": "false"}  # as an attribute may give them
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
}
_OPPOSITES = {"closed": "open", "shut": "open", "off": "on"}
FLIPPED = {"true": "false", "false": "true"}


class Form(Term):
    HAND_EMPTY = "hand_empty"
    AT = "at"
    EXISTS = "exists"
    HAS = "has"
    NEAR = "near"
    IS_A = "is_a"
    COMPARES = "compares"
    ANY = "any"


@dataclass(frozen=True)
class Fact:
    """`subject` and `value` are "{argument}" or plain words, and entity ids once a call has filled them.

    "holding X" is X `at` the robot. `key` is the attribute of a `has` or a `compares`, `in` or `on` for an
    `at`, and `all` for a `hand_empty` about every hand. `options` are those of an `any`.
    """

    kind: Form
    subject: str = ""
    value: str = ""
    key: str = ""
    negated: bool = False
    comparison: str = ""
    options: tuple[Fact, ...] = ()
    text: str = field(default="", compare=False)

    @property
    def is_holding(self) -> bool:
        return self.kind == Form.AT and self.value == ROBOT and not self.negated

    def leaves(self) -> Iterator[Fact]:
        """The fact itself, or each of its alternatives."""
        return (leaf for option in self.options for leaf in option.leaves()) if self.options else iter([self])

    def rewritten(self, change: Callable[[Fact], Fact]) -> Fact:
        """The fact with `change` applied to each of its leaves."""
        if self.options:
            return replace(self, options=tuple(option.rewritten(change) for option in self.options))
        return change(self)


def evened(key: str, value: str) -> tuple[str, str]:
    """An attribute in the one form that is compared: `closed: true` is `open: false`."""
    key, value = key.casefold(), value.casefold()
    if key in _OPPOSITES and value in FLIPPED:
        return _OPPOSITES[key], FLIPPED[value]
    return key, value


def spellings(key: str, value: str) -> list[tuple[str, str]]:
    """All the ways to give an attribute: `open: true` is also `closed: false` and `shut: false`."""
    key, value = evened(key, value)
    opposites = [other for other, plain in _OPPOSITES.items() if plain == key and value in FLIPPED]
    return [(key, value), *((other, FLIPPED[value]) for other in opposites)]
