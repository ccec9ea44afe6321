"""Keeping a world in step with the planner's log, whichever of the two started or was killed first."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from stepgraph.node_support.topics import TRACKED
from stepgraph.runtime.world import World
from stepgraph.task.messages import Event, SceneGraph

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Log:
    """The planner's reply to `get_events`."""

    id: str
    events: tuple[Event, ...]
    latest_revision: int


class NotYet(Exception):
    """There is a planner, but it has not replied or has not loaded its log."""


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
        self._must_ask = self._first = True
        self._wary = True  # `events` is latched, so old ones may be heard before their planner is found

    @property
    def start(self) -> SceneGraph:
        return self._new_world().graph

    @property
    def backlog(self) -> int:
        return len(self._missed) + len(self._heard)

    @property
    def caught_up(self) -> bool:
        return not (self._must_ask or self._missed)

    def step(self) -> bool:
        """Apply one event, or ask for some. False when there is nothing to do for now."""
        if self._missed:
            self._apply_missed(self._missed.popleft())
            return True
        if self._must_ask or (self._wary and self._heard):
            try:
                if self._catch_up():
                    return True
            except NotYet:
                return False
        if self._wary or not self._heard:
            return False
        event = self._heard.popleft()
        if event.revision == self._world.next_revision(event.log_id):
            self._publish(self._apply(event))
        else:
            self._must_ask = True
        return True

    def _catch_up(self) -> bool:
        covered, last = len(self._heard), self._last  # an event is in the log before it is published
        found = self._ask(last.revision if last else 0)
        self._wary &= not (found or covered)
        if found and last and not _holds(found, last):
            if found.id == last.log_id:
                log.warning("the planner's log has lost its latest events; building the world again")
            self._world, self._last = self._new_world(), None
            return True
        if self._first and not (found and found.events) and self._world.graph.entities:
            self._publish(self._world.graph)  # the world file, before any event
        if found is None:
            self._must_ask, self._first = self._must_ask and not self._first, False
            return False
        for _ in range(covered):
            self._heard.popleft()
        if not last or found.latest_revision > last.revision:
            whole = not last or found.events[0].kind == "snapshot"
            self._missed.extend(found.events if whole else found.events[1:])
        self._must_ask = self._first = False
        return True

    def _apply_missed(self, event: Event) -> None:
        """Events that have had their scene are replayed in silence, but the newest scene is always told."""
        graph = self._apply(event)
        if not _is_old(event):
            self._publish(graph)
        elif graph.revision and not (self._missed and _is_old(self._missed[0])):
            note = f"restored the world at revision {graph.revision}"
            log.info("%s", note)
            if not self._missed:
                self._publish(replace(graph, message="; ".join(filter(None, [graph.message, note]))))

    def _apply(self, event: Event) -> SceneGraph:
        self._last = event
        return self._world.apply(event)


def _is_old(event: Event) -> bool:
    return TRACKED in event.extras or event.kind == "snapshot"


def _holds(found: Log, last: Event) -> bool:
    """Whether the planner's log still goes through the event that was applied last."""
    if found.id != last.log_id or not found.events:
        return False
    first = found.events[0]
    same = (first.revision, first.header, first.text) == (last.revision, last.header, last.text)
    return same or first.kind == "snapshot"
