"""Checking steps with the camera, on a thread of its own. A verdict comes back to the worker as an event."""

from __future__ import annotations

import logging
from array import array
from collections import Counter, deque
from dataclasses import replace
from typing import TYPE_CHECKING

from sensor_msgs.msg import Image

from stepgraph.node_support.diagnostics import OK, WARN, Status
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import latched, ros
from stepgraph.node_support.worker import Worker
from stepgraph.planner_node.camera import Camera
from stepgraph.planner_node.inbox import Input
from stepgraph.planner_node.looking import Looking
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.runtime.checking.attempts import Attempt
from stepgraph.runtime.checking.drawing import draw_attempt
from stepgraph.runtime.checking.watch import Watch
from stepgraph.runtime.world.detectors import Detectors
from stepgraph.task.checks import CHECKING, Check, Verdict
from stepgraph.task.messages import Event, Header
from stepgraph.task.vocabulary import Kind

if TYPE_CHECKING:
    from stepgraph.models.checker import Checker
    from stepgraph.runtime.planning import Planning

_MOST_WAITING = 4  # each holds two frames; past this the oldest goes unchecked
log = logging.getLogger(__name__)


class Checking:
    """The node's worker calls `follow` and `begin` around each answer, and `finished` between answers."""

    def __init__(self, node: ManagedNode[PlannerParameters], camera: Camera, detectors: Detectors) -> None:
        self._node, self._camera = node, camera
        self._images = node.create_publisher(Image, "check_image", latched())
        self._looking = Looking(node, detectors)
        self.model: Checker | None = None
        self._watch = Watch()
        self._next: Attempt | None = None
        self._waiting: deque[tuple[Attempt, Checker]] = deque(maxlen=_MOST_WAITING)
        self._finished: deque[tuple[Attempt, Check]] = deque()
        self._awaited: Event | None = None
        self._latest = Check()
        self._counts: Counter[Verdict] = Counter()
        self._thread = Worker(self._work)
        self._thread.start()

    def load(self) -> None:
        values = self._node.values
        if values.checks:
            from stepgraph.models.checker import Checker

            self.model = Checker.load(values.checker, device=values.device, precision=values.precision)
        self._looking.load(self.model)

    def unload(self) -> None:
        self.model, self._watch = None, Watch()
        self._looking.unload()

    def tick(self) -> None:
        self._thread.wake()

    def follow(self, planning: Planning, event: Event, taken: Input) -> None:
        """Take each new event before it is answered, so that the answer can say that a check is under way."""
        if self.model is None:
            return
        shot, frame = taken.shot, taken.view.frame
        if shot and frame and frame.image is not None:  # frame_after_step may have brought a newer one
            shot = replace(shot, frame=frame)
        attempt = self._watch.follow(event, shot)
        if attempt and event.kind == Kind.STEP and planning.log.task.open:
            self._next, self._awaited = attempt, event
        planning.being_checked = self._awaited

    def begin(self) -> None:
        """Start the check only once the step's answer is out, since the two share the processor."""
        attempt, self._next = self._next, None
        if attempt and self.model:
            self._waiting.append((attempt, self.model))
            self._thread.wake()

    def finished(self, planning: Planning) -> Input | None:
        """The next verdict to log. One is dropped if its step was undone, or its task has ended."""
        task = planning.log.task
        if self._awaited is None and task.steps and any(p.key == CHECKING for p in planning.standing.extras):
            lost = Attempt(task.steps[-1], (), None, None)
            return self._input(lost, Check(reason="the planner was restarted during the check"))
        while self._finished:
            attempt, check = self._finished.popleft()
            if attempt.step is self._awaited:
                self._awaited = planning.being_checked = None
            if task.open and any(step.revision == attempt.step.revision for step in task.steps):
                return self._input(attempt, check)
        return None

    def status(self) -> Status:
        counts = {verdict.value: self._counts[verdict] for verdict in Verdict}
        if self.model is None:
            return Status("checker", OK, "off")
        if self._latest.blind:
            return Status("checker", WARN, self._latest.reason, counts)
        return Status("checker", OK, f"{self._counts.total()} steps checked", counts)

    def _input(self, attempt: Attempt, check: Check) -> Input:
        return Input(replace(attempt.event(check), header=Header(self._node.now())))

    def _work(self) -> bool:
        if not self._waiting:
            if self._node.state == "active":
                self._looking.look(self._camera.picture())
            return False
        attempt, model = self._waiting.popleft()
        check = self._latest = attempt.check(model, self._node.values.roi)
        self._counts[check.verdict] += 1
        self._finished.append((attempt, check))
        self._node.worker.wake()
        if check.blind:
            log.warning("%s", check.reason)
        if attempt.after and (drawn := draw_attempt(attempt, check)) is not None:
            height, width, _ = drawn.shape
            header, data = ros(attempt.after.frame.header), array("B", drawn.tobytes())
            self._images.publish(
                Image(header=header, height=height, width=width, encoding="rgb8", step=3 * width, data=data)
            )
        return True
