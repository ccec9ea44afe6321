"""Instructions and observations as they arrive: checked, given their frame, and put in the inbox."""

import logging
from dataclasses import replace

from std_msgs.msg import String

from stepgraph import msg
from stepgraph.node_support.logs import Throttle
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import MatchingSubscription
from stepgraph.planner_node.camera import Camera
from stepgraph.planner_node.inbox import MAX_WAITING, Inbox, Input
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.runtime.conversion import from_message
from stepgraph.runtime.frames import Frame, wants_frame
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import Event, NextSteps, Observation, Time

log = logging.getLogger(__name__)


class Intake:
    def __init__(self, node: ManagedNode[PlannerParameters], inbox: Inbox) -> None:
        self._node, self._inbox = node, inbox
        self._arrived: list[Input] = []
        self._throttle = Throttle()
        self.camera = Camera(node, self._on_frame)
        self._admit = node.create_guard_condition(self._admit_arrived)
        self._observations = MatchingSubscription(
            node, [msg.Observation], "observation", self._on_observation, depth=100
        )
        node.create_subscription(String, "instruction", self._on_instruction, 2 * MAX_WAITING)

    def tick(self) -> None:
        self.camera.tick()
        self._observations.match()

    def submit(self, new: Input) -> None:
        # A guard condition runs after the subscriptions that are ready, so a frame sent just before is in.
        self._arrived.append(new)
        self._admit.trigger()

    def _on_instruction(self, message: String) -> None:
        self.submit(Input(Event(text=message.data)))

    def _on_observation(self, message: msg.Observation) -> None:
        seen = from_message(message, Observation)
        self.submit(Input(Event(seen.header, kind="observation", entities=seen.entities, extras=seen.extras)))

    def _on_frame(self, frame: Frame) -> None:
        values = self._node.values
        if values.frame_after_step:
            self._inbox.offer(frame)
        if values.frame_after_step or values.caption_rate:
            self._node.worker.wake()

    def _admit_arrived(self) -> None:
        arrived, self._arrived = self._arrived, []
        for new in arrived:
            try:
                self._inbox.put(self._prepared(new))
            except InputError as error:
                self._refuse(new, str(error))
        self._node.worker.wake()

    def _prepared(self, new: Input) -> Input:
        values, now = self._node.values, self._node.now()
        draft = checked(new.draft)
        header = draft.header if draft.header.stamp != Time() else replace(draft.header, stamp=now)
        # A call that came without words is put into words later, by the skill file.
        new.draft = replace(draft, header=header, text=draft.text if new.draft.text.strip() else "")
        new.view = self.camera.frames.view(draft, now, values.max_frame_age)
        if values.frame_after_step and wants_frame(draft):
            new.fresh_after, new.deadline = now, new.arrived + values.frame_after_step
        return new

    def _refuse(self, new: Input, reason: str) -> None:
        # A detector repeats its mistake many times a second, and a flood passes the limit many times over.
        flood = new.is_observation or len(self._inbox) >= MAX_WAITING
        if not flood or self._throttle.allows(reason):
            log.error("refused: %s", reason)
        if new.sender:
            new.sender.answered(NextSteps(request_id=new.draft.request_id, status="error", message=reason))
