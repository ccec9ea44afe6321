"""The planner node: instructions, observations and frames in; events, captions and next steps out."""

from __future__ import annotations

import logging
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from std_srvs.srv import Trigger

from stepgraph.node_support.diagnostics import ERROR, OK, Status, device_name
from stepgraph.node_support.logs import explain
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.memory import reuse_frame_buffers
from stepgraph.node_support.topics import ros
from stepgraph.planner_node.actions import InstructAction, PlanAction
from stepgraph.planner_node.answering import Answering
from stepgraph.planner_node.captions import Captions
from stepgraph.planner_node.checking import Checking
from stepgraph.planner_node.detector_turns import DetectorTurns
from stepgraph.planner_node.inbox import Inbox
from stepgraph.planner_node.intake import Intake
from stepgraph.planner_node.outbox import Outbox
from stepgraph.planner_node.parameters import PlannerParameters
from stepgraph.planner_node.scenes import Scenes
from stepgraph.runtime.event_log import EventLog
from stepgraph.runtime.journal import Journal
from stepgraph.runtime.world.detectors import Detectors, read_labels
from stepgraph.srv import AskWorld, GetEvents
from stepgraph.task.errors import StepgraphError
from stepgraph.task.events import checked
from stepgraph.task.messages import Event
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Kind

if TYPE_CHECKING:
    from stepgraph.runtime.planning import Planning
    from stepgraph.runtime.world.questions import Reply

_WARM_UP = Task(id="warm-up", goal="put the cup on the shelf", open=True)
_STOP_SECONDS = 0.2
log = logging.getLogger(__name__)


class PlannerNode(ManagedNode[PlannerParameters]):
    def __init__(self) -> None:
        super().__init__("planner_node", PlannerParameters)
        self._planning: Planning | None = None
        self._journal: Journal | None = None
        self._kept_log: EventLog | None = None
        self._restored = False
        self._mended_at = 0.0
        inbox, outbox, self._detectors = Inbox(), Outbox(self), Detectors(self.values.detector_settings())
        self._captions = Captions(self)
        self._scenes = Scenes(self)
        self._intake = Intake(self, inbox, outbox, self._detectors)
        self._checking = Checking(self, self._intake.camera, self._detectors)
        self._answering = Answering(self, inbox, outbox, self._captions, self._scenes, self._checking)
        self._plans = PlanAction(self, self.worker.wake)
        self.create_service(GetEvents, "get_events", self._on_get_events)
        self.create_service(AskWorld, "ask_world", self._on_ask_world, callback_group=self.awaiting)
        self.create_service(Trigger, "reload_library", self._on_reload_library, callback_group=self.awaiting)
        self._detector_turns = DetectorTurns(
            self, inbox, self._intake.detections, self._answering, self._scenes
        )
        InstructAction(self, inbox, self._intake.submit)
        reuse_frame_buffers()

    def load(self) -> None:
        from stepgraph.runtime.loading import load_advisor, load_on_demand  # slow; the topics do not wait
        from stepgraph.runtime.planning import Planning

        values = self.values
        self._intake.detections.labels = read_labels(values.detection_labels)
        self._journal = Journal(values.state_dir) if values.state_dir else None
        advisor = load_advisor(values.settings()) if values.preload else load_on_demand(values.settings())[0]
        planning = Planning(advisor, self._journal)
        planning.detectors = self._detectors
        self._captions.load()
        self._checking.load()
        if planning.advisor.planner and values.checkpoint == "general":
            log.info("the checkpoint general is for non-commercial use only; household has no such limit")
        if values.preload:
            advisor.advise(_WARM_UP, ())
        if self._kept_log and not self._journal:
            planning.log = self._kept_log
        self._restored = self._journal is None
        self._scenes.feed(planning)
        self._planning, self._kept_log = planning, None

    def unload(self) -> None:
        if self._planning and not self._journal:
            self._kept_log = self._planning.log  # so that revisions still only grow
        if self._planning:
            self._planning.log.close()
        elif self._journal:
            self._journal.close()
        self._plans.abort_all()
        self._captions.unload()
        self._checking.unload()
        self._scenes.feed(None)
        self._planning = self._journal = None

    def work(self) -> bool:
        """Instructions first, then what detectors have found, a step of a plan, and captions."""
        planning = self._planning
        assert planning is not None
        planning.advisor = replace(planning.advisor, settings=self.values.settings())
        self._detectors.settings = self.values.detector_settings()
        if not self._restored:
            self._restored = True
            self._answering.restore(planning)
        if time.monotonic() - self._mended_at > 1:
            self._mended_at = time.monotonic()
            planning.log.mend()
        self._detector_turns.before_instruction(planning)
        return (
            self._answering.answer_first(planning)
            or self._detector_turns.between_instructions(planning)
            or self._plans.step(planning)
            or self._captions.between_instructions(self._intake.camera.frames.newest)
            or self._captions.ahead(self._intake.camera.frames.newest)
        )

    def tick(self) -> None:
        self._intake.tick()
        self._scenes.tick()
        self._checking.tick()

    def stopping(self) -> bool:
        self.worker.stop(_STOP_SECONDS)
        self._intake.admit_arrived()
        if self._planning:
            self._planning.log.mend()
        return self._answering.drop_waiting()

    def is_live(self, parameter: str) -> bool:
        has_planner = self._planning is not None and self._planning.advisor.planner is not None
        return super().is_live(parameter) or (parameter == "mode" and has_planner)

    def models(self) -> dict[str, str]:
        planning, captioner = self._planning, self._captions.model
        if planning is None:
            return {}
        return {
            "planner": planning.advisor.name,
            "captioner": captioner.name if captioner else "none",
            "checker": self.values.checker if self._checking.model else "none",
            "device": device_name(self.values.device) if self.values.preload else self.values.device,
        }

    def statuses(self) -> list[Status]:
        journal, planning = self._journal, self._planning
        values = {"revision": planning.log.revision if planning else 0}
        if journal and journal.fault:
            stored = Status("journal", ERROR, journal.fault, values)
        else:
            stored = Status("journal", OK, str(journal.path) if journal else "none is kept", values)
        return [
            self._intake.camera.status(),
            self._intake.detections.status(),
            self._checking.status(),
            self._answering.status(),
            stored,
        ]

    def _on_get_events(self, request: Any, response: Any) -> Any:
        """Until the log is loaded, `log_id` is empty."""
        if planning := self._planning:
            response.events = [ros(event) for event in planning.log.since(request.from_revision)]
            response.latest_revision, response.log_id = planning.log.revision, planning.log.id
        return response

    async def _on_ask_world(self, request: Any, response: Any) -> Any:
        try:
            if self.state != "active":
                raise StepgraphError(f"the planner is {self.state}")
            reply, response.revision = await self.on_worker(lambda: self._ask(request.question))
        except Exception as error:
            response.answer = f"I don't know: {explain(error)}."
        else:
            response.known, response.answer = reply.known, reply.text
            response.entities = [ros(entity) for entity in reply.entities]
        return response

    def _ask(self, question: str) -> tuple[Reply, int]:
        planning = self._planning
        if planning is None:
            raise StepgraphError("the planner is not configured")
        return planning.ask(checked(Event(kind=Kind.ASK, text=question)).text), planning.log.revision

    async def _on_reload_library(self, _: Any, response: Any) -> Any:
        try:
            response.message, response.success = await self.on_worker(self._reload_library), True
            log.info("%s", response.message)
        except Exception as error:
            response.message = f"{explain(error)}; the library stays as it was"
            log.error("%s", response.message)
        return response

    def _reload_library(self) -> str:
        from stepgraph.runtime.loading import load_library

        planning = self._planning
        if planning is None:
            raise StepgraphError("the planner is not configured")
        library = load_library(self.values.settings())
        if library is None:
            raise StepgraphError("the parameter library names no files")
        planning.task_advisor()  # the open task keeps the library that it has
        planning.advisor = replace(planning.advisor, library=library)
        return f"the library holds {len(library)} procedure{'s' * (len(library) != 1)}"
