"""When running detectors get the worker: after the instructions, and for a bounded share of its time."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from stepgraph.node_support.managed import ManagedNode
from stepgraph.planner_node.answering import Answering
from stepgraph.planner_node.detections import DetectionTopic
from stepgraph.planner_node.inbox import Inbox, Input
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.planner_node.scenes import Scenes

if TYPE_CHECKING:
    from stepgraph.runtime.planning import Planning

_REST = 4  # times as long as the latest turn took, so an instruction seldom finds the worker busy
_LONGEST_REST = 3.0


class DetectorTurns:
    def __init__(
        self,
        node: ManagedNode[PlannerParameters],
        inbox: Inbox,
        topic: DetectionTopic,
        answering: Answering,
        scenes: Scenes,
    ) -> None:
        self._node, self._inbox, self._topic, self._answering = node, inbox, topic, answering
        self._scenes, self._rested_at = scenes, 0.0

    def before_instruction(self, planning: Planning) -> None:
        """With no task open an answer costs nothing, so a goal meets the world as it is by now."""
        first = self._inbox.first()
        if first and not (first.is_observation or planning.log.task.open or self._inbox.pausing):
            self._topic.hand_over(lambda: False)
            self._tell_news(planning)

    def between_instructions(self, planning: Planning) -> bool:
        """Make one event of all that has changed, and say whether there was any."""
        started = time.monotonic()
        if started < self._rested_at:
            return False
        told = self._topic.hand_over(lambda: len(self._inbox) > 0) and self._tell_news(planning)
        ended = time.monotonic()
        self._rested_at = ended + min(_REST * (ended - started), _LONGEST_REST)
        return told

    def _tell_news(self, planning: Planning) -> bool:
        draft = planning.detected(self._node.now()) if self._scenes.tracker_met else None
        if draft:
            self._answering.answer(planning, Input(draft))
        return draft is not None
