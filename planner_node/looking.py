"""Filling the world from the camera, on the checker's thread."""

from __future__ import annotations

import logging
import time
from typing import TYPE_CHECKING

from stepgraph.node_support.logs import Throttle
from stepgraph.node_support.managed import ManagedNode
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.runtime.checking.lookout import Lookout
from stepgraph.runtime.frames import Frame
from stepgraph.runtime.world.detectors import Detectors

if TYPE_CHECKING:
    from stepgraph.models.checker import Checker

_SHORTEST_PERIOD = 0.5
_REST = 3  # times as long as the detector takes, which leaves most of the processor to answers
log = logging.getLogger(__name__)


class Looking:
    """It reports at an even pace, since a thing that a detector leaves out for long counts as gone."""

    def __init__(self, node: ManagedNode[PlannerParameters], detectors: Detectors) -> None:
        self._node, self._detectors = node, detectors
        self._lookout: Lookout | None = None
        self._throttle = Throttle()
        self._period, self._due = _SHORTEST_PERIOD, 0.0

    def load(self, checker: Checker | None) -> None:
        """With no checker, it loads the detector alone."""
        values = self._node.values
        if not values.look_for:
            return
        from stepgraph.models.checker.detector import Detector

        detector = checker.networks.detector if checker else Detector.load(values.device, values.precision)
        self._lookout = Lookout(detector, values.look_for)

    def unload(self) -> None:
        self._lookout = None

    def look(self, frame: Frame | None) -> None:
        """Report what is in the frame, if it is time."""
        lookout, started = self._lookout, time.monotonic()
        if lookout is None or frame is None or started < self._due:
            return
        try:
            if found := lookout.look(frame, self._node.values.roi):
                self._detectors.receive(found, self._node.now(), "look_for")
                self._node.worker.wake()
        except Exception as error:
            if self._throttle.allows(str(error)):
                log.warning("a frame could not be searched: %s", error)
        if (needed := _REST * (time.monotonic() - started)) > _SHORTEST_PERIOD:
            self._period = needed
        self._due = started + self._period
