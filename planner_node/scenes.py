"""The tracker's scenes, and the bounded wait for one."""

from __future__ import annotations

import logging
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from stepgraph import msg
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import EVENT_DEPTH, LAST_TRACKED, latched
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.runtime.conversion import from_message
from stepgraph.srv import GetWorld
from stepgraph.task.messages import SceneGraph

if TYPE_CHECKING:
    from stepgraph.runtime.planning import Planning

log = logging.getLogger(__name__)


class Scenes:
    def __init__(self, node: ManagedNode[PlannerParameters]) -> None:
        self._node = node
        self._planning: Planning | None = None
        self._latest: SceneGraph | None = None
        self._tracked = 0  # the last revision that is known to have had its `world_state`
        self.tracker_down = False
        self.tracker_met = False  # until then, what the world starts with is not known
        self._asked: Any = None
        self._get_world = node.create_client(GetWorld, "get_world")
        node.create_subscription(msg.SceneGraph, "world_state", self._on_graph, latched(EVENT_DEPTH))
        node.create_service(GetWorld, LAST_TRACKED, self._on_last_tracked)

    def feed(self, planning: Planning | None) -> None:
        """From now on, hand scenes to this, the latest one first."""
        self._planning, self.tracker_down = planning, False
        if planning:
            self._tracked = planning.log.revision
            self._hand_over()

    def tick(self) -> None:
        """A tracker does not announce a start that is empty, so it is asked."""
        if not self.tracker_met and self._get_world.service_is_ready():
            if self._asked:
                self._get_world.remove_pending_request(self._asked)
            self._asked = self._get_world.call_async(GetWorld.Request())
            self._asked.add_done_callback(self._on_asked)

    def wait(self, planning: Planning) -> None:
        """After one wait in vain there are no more until the tracker is heard again."""
        seconds = self._node.values.world_timeout
        if self.tracker_down or self._node.worker.wait(lambda: planning.scene is not None, seconds):
            return
        if seconds:
            self.tracker_down = True
            log.warning(
                "no world_state for revision %d within world_timeout (%g s); carrying on without the world",
                planning.log.revision,
                seconds,
            )

    def _on_asked(self, future: Any) -> None:
        world = future.result().world
        if not (self.tracker_met or world.message or world.revision):
            self._on_graph(world)

    def _on_graph(self, message: msg.SceneGraph) -> None:
        self._latest, self.tracker_down = from_message(message, SceneGraph), False
        self._hand_over()
        self.tracker_met = True
        self._node.worker.wake()

    def _on_last_tracked(self, _: Any, response: Any) -> Any:
        response.world.revision = self._tracked
        return response

    def _hand_over(self) -> None:
        planning, graph = self._planning, self._latest
        if planning and graph and graph.revision <= planning.log.revision:
            # The world at the start is the same for every log.
            graph = graph if graph.revision else replace(graph, log_id=planning.log.id)
            planning.take_scene(graph)
            if graph.log_id == planning.log.id:
                self._tracked = max(self._tracked, graph.revision)  # a new tracker may announce revision 0
