"""What a detector has lately said of one thing. Times are seconds on the node's clock."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from stepgraph.runtime.world.detectors.boxes import Box
from stepgraph.runtime.world.detectors.layout import Layout
from stepgraph.task.messages import Entity, Event, Header, Time

REMEMBERED = 16
RUNNING = 5  # messages in a row
SURE = 3  # sightings that tell a thing from a false detection
_SHUFFLES = 5  # frames, of those remembered, in which most things changed their ids
_SETTLE = 0.2
_FAST = 0.25
_RESTLESS = 12  # quick messages that never repeat themselves may, up to here, be a few one-offs
_OTHER_CLOCK = 60 * 10**9  # no detector lags by a minute


class Stream:
    """The messages of one detector. It is `running` once they repeat themselves, or keep coming fast."""

    def __init__(self, whole_frames: bool = False) -> None:
        self.whole_frames = whole_frames  # each message has all that the detector sees
        self.running = False
        self.count = 0
        self.opening: list[Header] = []  # the messages from before it was known to run
        self.times: deque[float] = deque(maxlen=REMEMBERED)
        self.period = 0.0
        self._repeats = 0  # in a row
        self._has_repeated = False
        self._labels: dict[str, str] = {}
        self._shuffles: deque[bool] = deque(maxlen=REMEMBERED)
        self._lags: deque[int] = deque(maxlen=REMEMBERED)

    @property
    def settle_time(self) -> float:
        """How long a change has to stand. A single stray frame is gone by then."""
        return max(_SETTLE, min(1.5 * self.period, 1.0)) if self.running else 0.0

    def add(self, header: Header, received: Time, repeats: bool) -> None:
        """Count a message. `repeats` says that it puts everything where the one before did."""
        self.count += 1
        self._repeats = self._repeats + 1 if repeats else 0
        self.times.append(seconds(received))
        self._lags.append(received.nanoseconds - header.stamp.nanoseconds)
        self.period = median([b - a for a, b in pairwise(self.times)] or [0.0])
        self._has_repeated |= repeats
        quick = self.period <= _FAST and (self._has_repeated or self.count >= _RESTLESS)
        steady = self.whole_frames or self._repeats >= RUNNING - 1 or quick
        self.running |= steady and self.count >= RUNNING
        if not self.running:
            self.opening = [*self.opening, header][-REMEMBERED:]

    def follows_things(self, labels: dict[str, str]) -> bool:
        """Whether its ids stay with things, given the next frame's classes by id. Some only count boxes."""
        classes = set(self._labels.values())
        kept = [self._labels.get(id_) == label for id_, label in labels.items() if label in classes]
        self._labels = labels
        if kept and sum(self._shuffles) < _SHUFFLES:
            self._shuffles.append(2 * sum(kept) < len(kept))
        return sum(self._shuffles) < _SHUFFLES

    def made(self, stamp: Time, received: Time) -> Time:
        """When a message was made. The stamps of a detector with a clock of its own are moved onto ours."""
        least = min(self._lags)
        made = stamp.nanoseconds + (least if least > _OTHER_CLOCK else 0)
        return Time.from_nanoseconds(min(made, received.nanoseconds))


@dataclass(frozen=True)
class Report:
    """One message. `layout` is there if it had boxes."""

    draft: Event
    made: Time
    received: float
    layout: Layout[Track] | None = None


class Claims:
    """The latest values that were reported for one field of a thing."""

    __slots__ = ("recent", "unsettled")

    def __init__(self) -> None:
        self.recent: deque[tuple[str, Report]] = deque(maxlen=REMEMBERED)
        self.unsettled = 0  # how many of the latest the world may not know

    @property
    def value(self) -> str:
        return self.recent[-1][0]

    def add(self, value: str, report: Report) -> None:
        """Take the value that a report gives."""
        self.recent.append((value, report))
        self.unsettled = min(self.unsettled + 1, REMEMBERED)

    def differing_since(self, differs: Callable[[str, Report], bool]) -> float | None:
        """Since when every report has differed from the world, if the latest does."""
        self.unsettled = next(
            (n for n in range(self.unsettled) if not differs(*self.recent[-1 - n])), self.unsettled
        )
        if self.unsettled == REMEMBERED:
            return float("-inf")
        return self.recent[-self.unsettled][1].received if self.unsettled else None


class Rest(NamedTuple):
    """Where a thing's box was when the world gave it a place. `was_put` says that it had just moved."""

    place: str = ""
    box: Box = Box()
    was_put: bool = False


@dataclass(eq=False)
class Track:
    """`id` is the entity's, and empty until that is found. `was` is an id that the world has yet to drop."""

    key: str | int
    stream: Stream
    stated: Entity
    report: Report
    first: float
    box: Box = field(default_factory=Box)
    rest: Rest = Rest()
    id: str = ""
    was: str = ""
    count: int = 0
    passed: int = 0  # the stream's count when it was last reported
    unchecked: bool = False
    lost: bool = False
    presence: Claims = field(default_factory=Claims)
    name: Claims = field(default_factory=Claims)
    location: Claims = field(default_factory=Claims)
    attributes: dict[str, Claims] = field(default_factory=dict)

    @property
    def last(self) -> float:
        return self.report.received

    @property
    def left_out(self) -> int:
        """How many of its stream's latest messages did not have it."""
        return self.stream.count - self.passed

    @property
    def lies_where_put(self) -> bool:
        """Whether it moved when the world last gave it a place, and has not moved since."""
        return self.rest.was_put and not self._has_moved()

    def come_to_rest(self, place: str) -> None:
        """The world now has the thing at that place."""
        self.rest = Rest(place, self.box, bool(self.rest.place) and self._has_moved())

    def _has_moved(self) -> bool:
        return self.box.distance(self.rest.box) > max(self.box.size) / 2

    def add(self, stream: Stream, stated: Entity, report: Report) -> None:
        """Take what a message of `stream` says of the thing."""
        self.stream, self.stated, self.report = stream, stated, report
        self.count, self.passed, self.unchecked, self.lost = self.count + 1, stream.count, True, False
        self.presence.add(str(stated.exists), report)
        if stated.name:
            self.name.add(stated.name, report)
        if (location := stated.location.strip()) or report.layout:
            self.location.add(location, report)
        for pair in stated.attributes:
            if pair.key not in self.attributes:
                self.attributes[pair.key] = Claims()
            self.attributes[pair.key].add(pair.value, report)

    def settle(self) -> None:
        """The world has been told all that was reported."""
        self.unchecked = False
        for claims in (self.presence, self.name, self.location, *self.attributes.values()):
            claims.unsettled = 0


def seconds(time: Time) -> float:
    """A stamp as seconds since its clock began."""
    return time.nanoseconds / 1e9
