"""The tracker node: events in; the world out, as a scene graph and as markers."""

from __future__ import annotations

import time
from collections import deque
from dataclasses import replace
from typing import Any

from visualization_msgs.msg import MarkerArray

from stepgraph import msg
from stepgraph.node_support.diagnostics import OK, WARN, Status, device_name
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import EVENT_DEPTH, LAST_TRACKED, Latch, latched, message_class, ros
from stepgraph.runtime.conversion import from_message
from stepgraph.runtime.markers import world_markers
from stepgraph.runtime.world import World
from stepgraph.srv import GetEvents, GetWorld
from stepgraph.task.messages import Event, NextSteps, SceneGraph
from stepgraph.tracker_node.follower import Follower, Log, NotYet
from stepgraph.tracker_node.parameters import TrackerParameters

_MAX_HEARD = 2000  # more than this are asked for later
_REPLY_SECONDS = 2.0
_DISCOVERY_SECONDS = 5.0
_NOT_READY = SceneGraph(message="the tracker is not active yet")


class TrackerNode(ManagedNode[TrackerParameters]):
    def __init__(self) -> None:
        super().__init__("tracker_node", TrackerParameters)
        self._follower: Follower | None = None
        self._graph = _NOT_READY
        self._latency: float | str = ""
        self._started = 0.0
        self._sought = False
        self._drawn: tuple[SceneGraph, str] | None = None
        self._heard: deque[Event] = deque()
        self._answers: deque[Any] = deque(maxlen=1)
        self._world_state = Latch(self, msg.SceneGraph, "world_state")
        self._markers = self.create_publisher(MarkerArray, "world_markers", latched())
        self._get_events = self.create_client(GetEvents, "get_events")
        self._last_tracked = self.create_client(GetWorld, LAST_TRACKED)
        self.create_service(GetWorld, "get_world", self._on_get_world)
        self.create_subscription(msg.Event, "events", self._on_event, latched(EVENT_DEPTH))
        self.create_subscription(msg.NextSteps, "next_steps", self._on_answer, latched())

    def load(self) -> None:
        from stepgraph.runtime import loading  # slow; the topics do not wait for it

        settings = self.values.settings()
        start = loading.load_start(settings)
        if self.values.preload:
            tracker = loading.load_tracker(settings)
            tracker.read("Put the cup on the shelf.")  # the first call is the slow one
        else:
            tracker = loading.load_tracker_on_demand(settings)
        self._follower = Follower(lambda: World(tracker, start), self._heard, self._ask, self._publish)
        self._graph = self._follower.start

    def unload(self) -> None:
        self._follower, self._graph = None, _NOT_READY

    def work(self) -> bool:
        assert self._follower is not None
        self._started = time.monotonic()
        return self._follower.step() or self._read_ahead(self._follower) or self._draw()

    def models(self) -> dict[str, str]:
        values = self.values
        if self._graph is _NOT_READY:
            return {}
        device = device_name(values.device) if values.preload else values.device
        return {"checkpoint": values.tracker_checkpoint, "device": device}

    def statuses(self) -> list[Status]:
        follower, graph = self._follower, self._graph
        values = {
            "revision": graph.revision,
            "entities": len(graph.entities),
            "queue_depth": follower.backlog if follower else len(self._heard),
            "latency": self._latency,
        }
        if follower and follower.caught_up:
            return [Status("world", OK, f"at revision {graph.revision}", values)]
        return [Status("world", WARN, "not caught up with the planner's log", values)]

    def _on_event(self, message: msg.Event) -> None:
        if len(self._heard) < _MAX_HEARD:
            self._heard.append(from_message(message, Event))
        self.worker.wake()

    def _on_answer(self, message: msg.NextSteps) -> None:
        self._answers.append(message)
        self.worker.wake()

    def _read_ahead(self, follower: Follower) -> bool:
        if waiting := bool(self._answers):
            follower.expect(from_message(self._answers.pop(), NextSteps))
        return waiting

    def _on_get_world(self, _: Any, response: Any) -> Any:
        follower, graph = self._follower, self._graph
        if follower and not follower.caught_up:
            graph = replace(graph, message="the tracker has not caught up with the planner's log")
        response.world = ros(graph)
        return response

    def _ask(self, revision: int) -> Log | None:
        if self._heard and not self._sought:  # once: a bag that plays `events` has no service to find
            self._sought = True
            self.worker.wait(self._get_events.service_is_ready, _DISCOVERY_SECONDS)
        if not self._get_events.service_is_ready():
            return None
        log = self._call(self._get_events, GetEvents.Request(from_revision=revision))
        if not log.log_id:
            raise NotYet
        tracked = self._call(self._last_tracked, GetWorld.Request()).world.revision
        return Log(
            log.log_id, tuple(from_message(e, Event) for e in log.events), log.latest_revision, tracked
        )

    def _call(self, client: Any, request: Any) -> Any:
        if not client.service_is_ready():
            raise NotYet
        future = client.call_async(request)
        future.add_done_callback(lambda _: self.worker.wake())
        if not self.worker.wait(future.done, _REPLY_SECONDS):
            client.remove_pending_request(future)
            raise NotYet
        return future.result()

    def _publish(self, graph: SceneGraph) -> None:
        self._graph, self._latency = graph, time.monotonic() - self._started
        self._world_state.publish(graph)

    def _draw(self) -> bool:
        """Only when there is nothing else to do, since a large world takes a while."""
        wanted = (self._graph, self.values.marker_frame)
        if wanted != self._drawn:
            self._drawn = wanted
            self._markers.publish(
                world_markers(*wanted, lambda name, **fields: message_class(name)(**fields))
            )
        return False
