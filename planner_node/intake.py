"""Instructions and observations as they arrive: checked, given their frame, and put in the inbox."""

import logging
from dataclasses import replace

from std_msgs.msg import String

from stepgraph import msg
from stepgraph.node_support.logs import Throttle
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import ros
from stepgraph.planner_node.camera import Camera
from stepgraph.planner_node.detections import DetectionTopic
from stepgraph.planner_node.inbox import MAX_WAITING, Inbox, Input
from stepgraph.planner_node.observations import ObservationTopic
from stepgraph.planner_node.outbox import Outbox
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.runtime.checking.attempts import Shot
from stepgraph.runtime.checking.watch import WATCHED_KINDS
from stepgraph.runtime.frames import Frame, wants_frame
from stepgraph.runtime.instructions import read_instruction
from stepgraph.runtime.world.detectors import Detectors
from stepgraph.task.errors import InputError
from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.messages import Event, NextSteps, Time
from stepgraph.task.vocabulary import Kind, Status

_INTERRUPTING = (Kind.PAUSE, Kind.GOAL, Kind.UNDO, *CLOSING_KINDS)
log = logging.getLogger(__name__)


class Intake:
    def __init__(
        self, node: ManagedNode[PlannerParameters], inbox: Inbox, outbox: Outbox, detectors: Detectors
    ) -> None:
        self._node, self._inbox, self._outbox, self._detectors = node, inbox, outbox, detectors
        self._arrived: list[Input] = []
        self._throttle = Throttle()
        self._interrupts = node.create_publisher(msg.Event, "interrupts", 100)
        self.camera = Camera(node, self._on_frame)
        self.detections = DetectionTopic(node, detectors)
        self._admit = node.create_guard_condition(self.admit_arrived)
        self._observations = ObservationTopic(
            node, lambda draft, received: self._take(Input(draft), received)
        )
        node.create_subscription(String, "instruction", self._on_instruction, 2 * MAX_WAITING)

    def tick(self) -> None:
        self.camera.tick()
        self.detections.tick()
        self._observations.tick()

    def submit(self, new: Input) -> None:
        """From a callback: take an input."""
        # A guard condition runs after the subscriptions that are ready, so a frame sent just before is in.
        self._arrived.append(new)
        self._admit.trigger()

    def admit_arrived(self) -> None:
        """Queue or refuse all that was submitted."""
        arrived, self._arrived = self._arrived, []
        for new in arrived:
            self._take(new, self._node.now())

    def _on_instruction(self, message: String) -> None:
        self.submit(Input(Event(text=message.data)))

    def _on_frame(self, frame: Frame) -> None:
        values = self._node.values
        if values.frame_after_step:
            self._inbox.offer(frame)
        if values.frame_after_step or values.caption_rate:
            self._node.worker.wake()

    def _take(self, new: Input, now: Time) -> bool:
        """Queue or refuse an input. True if it is a running detector's, which waits elsewhere."""
        try:
            self._prepare(new, now)
            one_off = new.is_observation and new.sender is not None
            if not (running := not one_off and self._detectors.takes(new.draft, now)):
                self._inbox.put(new)
        except InputError as error:
            self._refuse(new, str(error))
            return False
        if new.draft.kind in _INTERRUPTING:
            self._interrupts.publish(ros(replace(new.draft, revision=0)))
        if new.draft.kind == Kind.RESET:
            self.detections.forget()
            self._observations.forget()
        self._node.worker.wake()
        return running

    def _prepare(self, new: Input, now: Time) -> None:
        values, draft = self._node.values, read_instruction(new.draft)
        header = draft.header if draft.header.stamp != Time() else replace(draft.header, stamp=now)
        # A call that came without words is put into words later, by the skill file.
        new.draft = replace(draft, header=header, text=draft.text if new.draft.text.strip() else "")
        new.view = self.camera.frames.view(draft, now, values.max_frame_age)
        if values.checks and draft.kind in WATCHED_KINDS and (picture := self.camera.picture()):
            new.shot = Shot(picture, self.detections.newest())
        if values.frame_after_step and wants_frame(draft):
            new.fresh_after, new.deadline = now, new.arrived + values.frame_after_step

    def _refuse(self, new: Input, reason: str) -> None:
        # A detector repeats its mistake many times a second, and a flood passes the limit many times over.
        flood = new.is_observation or len(self._inbox) >= MAX_WAITING
        if not flood or self._throttle.allows(reason):
            log.error("refused: %s", reason)
            if not new.is_observation and new.sender is None:
                self._outbox.tell(reason, refused=True)
        if new.sender:
            new.sender.answered(
                NextSteps(request_id=new.draft.request_id, status=Status.ERROR, message=reason)
            )
