"""Inputs that wait for the worker, each with what was in sight when it arrived."""

import threading
import time
from collections import Counter, deque
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Protocol

from stepgraph.runtime.checking.attempts import Shot
from stepgraph.runtime.frames import Frame, View
from stepgraph.task.checks import extra
from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_EVENT_ENTITIES
from stepgraph.task.messages import Entity, Event, NextSteps, Time
from stepgraph.task.vocabulary import Kind

MAX_WAITING = 1000
MAX_FRAMES_HELD = 4
_BACKLOG = 4  # fewer observations than this stay apart, so that undo takes them back one by one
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
    shot: Shot | None = None  # for the checker
    arrived: float = field(default_factory=time.monotonic)
    fresh_after: Time | None = None
    deadline: float = 0.0

    @property
    def is_observation(self) -> bool:
        return self.draft.kind == Kind.OBSERVATION

    @property
    def pauses(self) -> bool:
        """One that is meant for a certain task may yet be refused, and so does not count."""
        return self.draft.kind == Kind.PAUSE and not extra(self.draft, "task_id")


class Inbox:
    """Callbacks put and the worker takes. Observations have their own limit, and crowd out no instruction."""

    def __init__(self) -> None:
        self._waiting: deque[Input] = deque()
        self._pauses = 0
        self._counts: Counter[bool] = Counter()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def pausing(self) -> bool:
        """Whether a pause is among those that wait."""
        return self._pauses > 0

    def put(self, new: Input) -> None:
        """Raises InputError if too many wait. There is always room for one pause."""
        with self._lock:
            if self._counts[new.is_observation] >= MAX_WAITING and (self.pausing or not new.pauses):
                what = "observations" if new.is_observation else "instructions"
                raise InputError(f"{MAX_WAITING:,} {what} are waiting already, which is the limit")
            self._counts[new.is_observation] += 1
            self._waiting.append(new)
            self._pauses += new.pauses
            self._hold(new, new.view)
            if new.shot and sum(other.shot is not None for other in self._waiting) > MAX_FRAMES_HELD:
                new.shot = None

    def offer(self, frame: Frame) -> None:
        """Give a new frame to the inputs that wait for one."""
        now = time.monotonic()
        with self._lock:
            for waiting in takewhile(lambda w: w.deadline > now or not w.deadline, reversed(self._waiting)):
                if waiting.fresh_after is not None and frame.taken >= waiting.fresh_after:
                    self._hold(waiting, View(frame))
                    waiting.fresh_after = None

    def first(self) -> Input | None:
        """The input that has waited longest. A backlog of observations from the topic has become one."""
        with self._lock:
            backlog = list(takewhile(lambda w: w.is_observation and w.sender is None, self._waiting))
            if len(backlog) >= _BACKLOG:
                self._merge(backlog)
            return self._waiting[0] if self._waiting else None

    def remove(self, waiting: Input) -> bool:
        """Whether it was still there."""
        with self._lock:
            return self._remove(waiting)

    def clear(self) -> list[Input]:
        """Take out everything that waits, and return it."""
        with self._lock:
            return [waiting for waiting in list(self._waiting) if self._remove(waiting)]

    def _remove(self, waiting: Input) -> bool:
        if waiting not in self._waiting:
            return False
        self._waiting.remove(waiting)
        self._counts[waiting.is_observation] -= 1
        self._pauses -= waiting.pauses
        return True

    def _merge(self, backlog: list[Input]) -> None:
        entities: list[Entity] = []
        merged = []
        for waiting in backlog:
            draft = waiting.draft
            if len(entities) + len(draft.entities) > MAX_EVENT_ENTITIES:
                break
            entities += (
                e if e.stamp.nanoseconds else replace(e, stamp=draft.header.stamp) for e in draft.entities
            )
            merged.append(waiting)
        *earlier, last = merged
        last.draft = replace(last.draft, entities=tuple(entities))
        for waiting in earlier:
            self._remove(waiting)

    def _hold(self, waiting: Input, view: View) -> None:
        waiting.view = View()
        if view.frame and view.frame.image is not None:
            held = {other.view.frame for other in self._waiting if other.view.frame}
            if len(held - {view.frame}) >= MAX_FRAMES_HELD:
                view = View(note=_TOO_MANY_FRAMES)
        waiting.view = view
