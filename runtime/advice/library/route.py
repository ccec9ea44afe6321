"""A procedure laid out for one task: its steps filled in and its loops unrolled, as a row of stations."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from stepgraph.language.directions.counts import Count, with_plain_counts
from stepgraph.language.directions.loops import Thing
from stepgraph.language.directions.parameters import Parameter, without_slots
from stepgraph.language.directions.phrases import as_command
from stepgraph.task.directions import Condition


@dataclass(frozen=True)
class Station:
    """`number` is that of the procedure's own step that it belongs to, from 1."""

    number: int
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Step(Station):
    """`meaning` is the earlier step that "Spin again" stands for. `round` says which round of a loop it is.

    `lanes` has a pair for each group around it whose members may come in any order: group and member.
    In the "for each" numbered `loop`, it is for `thing`, and `unnamed` is its text for any one of them.
    """

    text: str
    count: Count | None = None
    meaning: str = ""
    round: str = ""
    lanes: tuple[tuple[int, int], ...] = ()
    loop: int = 0
    thing: Thing | None = None
    unnamed: str = ""

    @property
    def total(self) -> int:
        return self.count.total if self.count else 1

    @cached_property
    def wordings(self) -> tuple[str, ...]:
        """The texts that a report of it is compared with."""
        texts = (self.count.bare if self.count else self.text, self.meaning)
        plain = [as_command(without_slots(text) or text) for text in texts if text]
        return tuple(dict.fromkeys([*plain, with_plain_counts(plain[0])]))

    def is_free_of(self, other: Step) -> bool:
        """Whether the two may be done in either order."""
        pairs = zip(self.lanes, other.lanes, strict=False)
        return any(ours[0] == theirs[0] and ours != theirs for ours, theirs in pairs)


@dataclass(frozen=True)
class Fork(Station):
    """The route goes straight on if the condition is met, and else at the station `to`.

    `after` is the text of the step before it, which is what "it" in the condition is about.
    """

    condition: Condition
    after: str
    to: int = 0


@dataclass(frozen=True)
class Which(Station):
    """A loop starts here, over things that nobody has named yet. It ends at `to`."""

    noun: str
    to: int = 0


@dataclass(frozen=True)
class Goto(Station):
    """The route goes on at `to`. A way back is taken `limit` times. `rework` voids what it passes."""

    to: int = 0
    limit: int = 0
    rework: bool = False


@dataclass(frozen=True)
class Halt(Station):
    """The procedure gives the job up here."""


@dataclass(frozen=True)
class Summary:
    """Words for all the stations from `start` to just before `end`. Only a `name` may be reworded."""

    text: str
    start: int
    end: int
    name: bool = False


@dataclass(eq=False)
class Route:
    """`missing` are the parameters that still have no value."""

    stations: list[Station] = field(default_factory=list)
    summaries: list[Summary] = field(default_factory=list)
    missing: list[Parameter] = field(default_factory=list)

    @cached_property
    def steps(self) -> dict[int, Step]:
        return {at: station for at, station in enumerate(self.stations) if isinstance(station, Step)}

    @cached_property
    def forks(self) -> dict[int, Fork]:
        return {at: station for at, station in enumerate(self.stations) if isinstance(station, Fork)}

    def at(self, index: int) -> Station | None:
        """The station there, or None past the end."""
        return self.stations[index] if index < len(self.stations) else None
