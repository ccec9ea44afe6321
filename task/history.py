"""Undo, the same for the task and for the world."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from stepgraph.task.messages import Event, KeyValue
from stepgraph.task.vocabulary import Kind

UNDO_DEPTH = 100
UNDOES = "undoes"  # an extra of an undo: the revision that it takes back
RUNNING_DETECTOR = KeyValue("running_detector", "true")  # an extra of an observation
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
        self.standing.append((event, state))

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
