"""Undo, the same for the task and for the world."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise
from typing import Generic, TypeVar

from stepgraph.task.events import MAX_EVENT_ENTITIES
from stepgraph.task.messages import Entity, Event, KeyValue, Time
from stepgraph.task.places import FORMER_IDS
from stepgraph.task.scenes import UNSEEN
from stepgraph.task.vocabulary import Kind

UNDO_DEPTH = 100
UNDOES = "undoes"  # an extra of an undo: the revision that it takes back
RUNNING_DETECTOR = KeyValue("running_detector", "true")  # an extra of an observation
FOLDED = KeyValue("folded", "true")  # an extra of an observation that stands for earlier ones too
_ABOUT_THE_UNDONE = (Kind.CHECK, Kind.ASK)
_PASSED_OVER = (*_ABOUT_THE_UNDONE, Kind.PAUSE, Kind.RESUME, Kind.CALL, Kind.REFRESH)
State = TypeVar("State")


def is_undoable(event: Event) -> bool:
    """False for what an undo passes over on its way to the latest thing that a person told."""
    return event.kind not in _PASSED_OVER and RUNNING_DETECTOR not in event.extras


class History(Generic[State]):
    """The latest events that still stand, each with the state after it.

    The first of `standing` is the floor: it stands for everything older, and cannot be taken back.
    What an undo passes over is applied again. Its revisions are in `redone`: their earlier states are void.
    A running detector's older events fold into one, so that they do not push out what a person told.
    """

    def __init__(self, start: State, after: Callable[[State, Event], State]) -> None:
        self._after = after
        self.standing = deque([(Event(), start)], maxlen=UNDO_DEPTH + 1)
        self.redone: set[int] = set()

    @property
    def state(self) -> State:
        return self.standing[-1][1]

    def latest(self, wanted: Callable[[Event], bool]) -> Event | None:
        """The latest event within an undo's reach that is `wanted`."""
        return next(filter(wanted, [event for event, _ in reversed(self.standing)][:-1]), None)

    def apply(self, event: Event) -> None:
        """Take the log's next event."""
        if event.kind == Kind.UNDO:
            self._undo(event)
            return
        state = self._after(self.state, event)
        if event.kind == Kind.SNAPSHOT:
            self.standing.clear()
        if len(self.standing) == self.standing.maxlen:
            self._fold()
        self.standing.append((event, state))

    def _fold(self) -> None:
        """Make room in the older half, if two of a detector's events stand side by side there."""
        older = islice(self.standing, 1, len(self.standing) // 2)
        for at, ((earlier, _), (later, state)) in enumerate(pairwise(older), 1):
            if both := _as_one(earlier, later):
                self.standing[at + 1] = both, state
                del self.standing[at]
                return

    def _undo(self, undo: Event) -> None:
        named = {pair.value for pair in undo.extras if pair.key == UNDOES}
        undone = self.latest(lambda event: str(event.revision) in named) or self.latest(is_undoable)
        if undone is None:
            return
        passed = []
        while (event := self.standing.pop()[0]) is not undone:
            passed.append(event)
        for event in reversed(passed):
            if event.kind not in _ABOUT_THE_UNDONE:
                self.apply(event)
        redone = self.redone | {event.revision for event in passed}
        self.redone = redone & {event.revision for event, _ in self.standing}


def _as_one(earlier: Event, later: Event) -> Event | None:
    """One observation that states what two of a running detector do, or None if they are not such."""
    if RUNNING_DETECTOR not in earlier.extras or RUNNING_DETECTOR not in later.extras:
        return None
    newer = {stated.id: _told(stated) for stated in later.entities if stated.id}
    kept = (old for old in earlier.entities if old.id not in newer or _told(old) - newer[old.id])
    stamped = (old if old.stamp != Time() else replace(old, stamp=earlier.header.stamp) for old in kept)
    both = replace(later, entities=(*stamped, *later.entities), extras=(*later.extras, FOLDED))
    return both if len(both.entities) <= MAX_EVENT_ENTITIES else None


def _told(stated: Entity) -> set[object]:
    """What a statement gives, and a later one has to give too if it is to take its place."""
    keys = {pair if pair.key == FORMER_IDS else pair.key for pair in stated.attributes if pair.key != UNSEEN}
    return keys | {field for field in ("name", "location") if getattr(stated, field)}
