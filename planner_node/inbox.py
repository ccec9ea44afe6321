"""Inputs that wait for the worker, each with what was in sight when it arrived."""

import threading
import time
from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Protocol

from stepgraph.runtime.frames import Frame, View
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, NextSteps, Time
from stepgraph.task.scenes import facts

MAX_WAITING = 1000
MAX_FRAMES_HELD = 4
_TOO_MANY_FRAMES = f"answered from text: {MAX_FRAMES_HELD} frames were already held for waiting instructions"


class Sender(Protocol):
    """Someone who waits for the answer to their own input."""

    def numbered(self, revision: int) -> None: ...

    def answered(self, answer: NextSteps) -> None: ...


@dataclass(eq=False)
class Input:
    """While `fresh_after` is set, a frame taken after that time and before `deadline` replaces the view."""

    draft: Event
    sender: Sender | None = None
    view: View = field(default_factory=View)
    arrived: float = field(default_factory=time.monotonic)
    fresh_after: Time | None = None
    deadline: float = 0.0
    repeats: Hashable = None

    @property
    def is_observation(self) -> bool:
        return self.draft.kind == "observation"


class Inbox:
    """Callbacks put and the worker takes. Observations have their own limit, and crowd out no instruction."""

    def __init__(self) -> None:
        self._waiting: deque[Input] = deque()
        self._counts: Counter[bool] = Counter()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, new: Input) -> None:
        with self._lock:
            if new.is_observation and new.sender is None:
                self._drop_repeat(new)
            if self._counts[new.is_observation] >= MAX_WAITING:
                what = "observations" if new.is_observation else "instructions"
                raise InputError(f"{MAX_WAITING:,} {what} are waiting already, which is the limit")
            self._counts[new.is_observation] += 1
            self._waiting.append(new)
            self._hold(new, new.view)

    def offer(self, frame: Frame) -> None:
        """Give a new frame to the inputs that wait for one."""
        now = time.monotonic()
        with self._lock:
            for waiting in takewhile(lambda w: w.deadline > now or not w.deadline, reversed(self._waiting)):
                if waiting.fresh_after is not None and frame.taken >= waiting.fresh_after:
                    self._hold(waiting, View(frame))
                    waiting.fresh_after = None

    def first(self) -> Input | None:
        with self._lock:
            return self._waiting[0] if self._waiting else None

    def remove(self, waiting: Input) -> bool:
        """Whether it was still there."""
        with self._lock:
            return self._remove(waiting)

    def _remove(self, waiting: Input) -> bool:
        if waiting not in self._waiting:
            return False
        self._waiting.remove(waiting)
        self._counts[waiting.is_observation] -= 1
        return True

    def _drop_repeat(self, new: Input) -> None:
        """A detector says the same thing many times a second. The last time is the one that counts."""
        new.repeats = frozenset(facts(new.draft.entities))
        latest = takewhile(lambda waiting: waiting.is_observation, reversed(self._waiting))
        if repeated := next((waiting for waiting in latest if waiting.repeats == new.repeats), None):
            self._remove(repeated)

    def _hold(self, waiting: Input, view: View) -> None:
        waiting.view = View()
        if view.frame and view.frame.image is not None:
            held = {other.view.frame for other in self._waiting if other.view.frame}
            if len(held - {view.frame}) >= MAX_FRAMES_HELD:
                view = View(note=_TOO_MANY_FRAMES)
        waiting.view = view
