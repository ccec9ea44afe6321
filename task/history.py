"""Undo, the same for the task and for the world."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from stepgraph.task.messages import Event

UNDO_DEPTH = 100
State = TypeVar("State")


class History(Generic[State]):
    """The latest events that still stand, each with the state after it.

    The first of `standing` is the floor: it stands for everything older, and cannot be taken back.
    """

    def __init__(self, start: State, after: Callable[[State, Event], State]) -> None:
        self._after = after
        self.standing = deque([(Event(), start)], maxlen=UNDO_DEPTH + 1)

    @property
    def state(self) -> State:
        return self.standing[-1][1]

    @property
    def undoable(self) -> Event | None:
        """The event that an undo would take back."""
        return self.standing[-1][0] if len(self.standing) > 1 else None

    def apply(self, event: Event) -> None:
        if event.kind == "undo":
            if self.undoable:
                self.standing.pop()
            return
        state = self._after(self.state, event)
        if event.kind == "snapshot":
            self.standing.clear()
        self.standing.append((event, state))
