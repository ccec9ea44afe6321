"""Keeping a world in step with the planner's log, whichever of the two started or was killed first."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from stepgraph.runtime.world import World
from stepgraph.task.messages import Event, NextSteps, SceneGraph
from stepgraph.task.vocabulary import Kind, Origin

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Log:
    """The planner's reply to `get_events`. Events up to the revision `tracked` have had their scene."""

    id: str
    events: tuple[Event, ...]
    latest_revision: int
    tracked: int


class NotYet(Exception):
    """There is a planner, but it has not replied or has not loaded its log."""


class _Standing(Enum):
    STARTING = auto()  # it has not looked for a planner yet
    ALONE = auto()  # there was none; since `events` is latched, old ones may be heard before it is found
    FOLLOWING = auto()
    BEHIND = auto()  # an event did not follow on


class Follower:
    """Events that follow on are applied as they are heard. Any other sends it to ask the planner.

    `ask` gives the log from a revision on, or None if there is no planner, as when a bag plays `events`.
    """

    def __init__(
        self,
        new_world: Callable[[], World],
        heard: deque[Event],
        ask: Callable[[int], Log | None],
        publish: Callable[[SceneGraph], None],
    ) -> None:
        self._new_world, self._heard, self._ask, self._publish = new_world, heard, ask, publish
        self._world = new_world()
        self._last: Event | None = None
        self._missed: deque[Event] = deque()
        self._standing = _Standing.STARTING
        self._tracked = 0

    @property
    def start(self) -> SceneGraph:
        return self._new_world().graph

    @property
    def backlog(self) -> int:
        return len(self._missed) + len(self._heard)

    @property
    def caught_up(self) -> bool:
        return self._standing in (_Standing.ALONE, _Standing.FOLLOWING) and not self._missed

    def step(self) -> bool:
        """Apply one event, or ask for some. False when there is nothing to do for now."""
        if self._missed:
            self._apply_missed(self._missed.popleft())
            return True
        if self._standing != _Standing.FOLLOWING and (self._standing != _Standing.ALONE or self._heard):
            try:
                if self._catch_up():
                    return True
            except NotYet:
                return False
        if self._standing == _Standing.ALONE or not self._heard:
            return False
        event = self._heard.popleft()
        if event.revision == self._world.next_revision(event.log_id):
            self._publish(self._apply(event))
        else:
            self._standing = _Standing.BEHIND
        return True

    def expect(self, answer: NextSteps) -> None:
        """While the robot does a site's step, read it. A skill's call needs no reading."""
        for step in answer.candidates[:1]:
            if (
                step.source == Origin.LIBRARY
                and not step.skill
                and answer.revision == self._world.graph.revision
            ):
                self._world.expect(step.text)

    def _catch_up(self) -> bool:
        covered, last = len(self._heard), self._last  # an event is in the log before it is published
        found = self._ask(last.revision if last else 0)
        if found and last and not _holds(found, last):
            if found.id == last.log_id:
                log.warning("the planner's log has lost its latest events; building the world again")
            self._world, self._last = self._new_world(), None
            return True
        if (
            self._standing == _Standing.STARTING
            and not (found and found.events)
            and self._world.graph.entities
        ):
            self._publish(self._world.graph)  # the world file, before any event
        if found is None:
            if self._standing != _Standing.BEHIND:
                self._standing = _Standing.FOLLOWING if covered else _Standing.ALONE
            return False
        for _ in range(covered):
            self._heard.popleft()
        if not last or found.latest_revision > last.revision:
            whole = not last or found.events[0].kind == Kind.SNAPSHOT
            self._missed.extend(found.events if whole else found.events[1:])
        self._standing, self._tracked = _Standing.FOLLOWING, found.tracked
        return True

    def _apply_missed(self, event: Event) -> None:
        """Events that have had their scene are replayed in silence, but the newest scene is always told."""
        graph = self._apply(event)
        if not self._is_old(event):
            self._publish(graph)
        elif graph.revision and not (self._missed and self._is_old(self._missed[0])):
            note = f"restored the world at revision {graph.revision}"
            log.info("%s", note)
            if not self._missed:
                self._publish(replace(graph, message="; ".join(filter(None, [graph.message, note]))))

    def _apply(self, event: Event) -> SceneGraph:
        self._last = event
        return self._world.apply(event)

    def _is_old(self, event: Event) -> bool:
        return event.revision <= self._tracked or event.kind == Kind.SNAPSHOT


def _holds(found: Log, last: Event) -> bool:
    """Whether the planner's log still goes through the event that was applied last."""
    if found.id != last.log_id or not found.events:
        return False
    first = found.events[0]
    same = (first.revision, first.header, first.text) == (last.revision, last.header, last.text)
    return same or first.kind == Kind.SNAPSHOT
