"""What the console knows of a running system, from the messages that it has heard."""

from collections import deque
from dataclasses import dataclass

from stepgraph.language.remarks import Remark, remark_in
from stepgraph.runtime.execution.log_copy import LogCopy
from stepgraph.runtime.instructions import is_question, kind_in, read_instruction
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, Execution, NextSteps, SceneGraph
from stepgraph.task.progress import Task
from stepgraph.task.scenes import facts
from stepgraph.task.vocabulary import Kind, Status

SILENT_SECONDS = 4.0
_PLAN = "plan"
_NOTES_KEPT = 16


@dataclass(frozen=True)
class Health:
    """One diagnostic status. `level` is 0 for OK, 1 for a warning, and more for an error."""

    level: int
    message: str
    heard_at: float


class Overview:
    """`changed` maps the entities of the latest change to where they were before it.

    `aside` is the latest refusal, or the reply to a question.
    """

    def __init__(self) -> None:
        self.answer, self.execution, self.world = NextSteps(), Execution(), SceneGraph()
        self.caption = self.aside = ""
        self.check: Event | None = None
        self.changed: dict[str, str] = {}
        self.health: dict[str, dict[str, Health]] = {}
        self._log = LogCopy()
        self._planned = NextSteps()
        self._notes: deque[str] = deque(maxlen=_NOTES_KEPT)

    @property
    def task(self) -> Task:
        """The open task, or else the last one."""
        log = self._log
        return log.task if log.task.open or not log.ended else next(reversed(log.ended.values()))[0]

    @property
    def understood(self) -> str:
        """What the planner made of the goal. It is kept through pauses and questions."""
        said = self._planned.message if self._planned.task_id == self.task.id else ""
        for note in self._notes:  # an answer repeats its event's note
            said = said.replace(note, "")
        return said.strip("; ")

    @property
    def remaining(self) -> list[str]:
        """The steps to come, as far as they are known."""
        planned, task = self._planned, self.task
        if not task.open or (planned.task_id, planned.steps_done) != (task.id, task.steps_done):
            return []
        plan = next((pair.value for pair in planned.extras if pair.key == _PLAN), "")
        return plan.splitlines() or [first.text for first in planned.candidates[:1]]

    def is_mistakable(self, text: str) -> bool:
        """Whether the text may be an order, and yet would count as a step that has been done."""
        try:
            event = read_instruction(Event(text=text))
            is_step = kind_in(self._log.task, event, self.answer) == Kind.STEP
        except InputError:  # the planner says what is wrong with it
            return False
        return is_step and not (event.kind or is_question(event) or remark_in(text) == Remark.REPORT)

    def take_event(self, event: Event) -> None:
        """Take what comes on `events`. One of another log starts afresh."""
        if event.log_id != self._log.id:
            self._log.begin(event.log_id)
            self._planned = NextSteps()
        if event.revision > self._log.revision:
            self._log.apply(event)
            self.caption = event.caption or self.caption
            if event.note and event.note not in self._notes:
                self._notes.append(event.note)
            if event.kind in (Kind.CHECK, Kind.GOAL):
                self.check = event if event.kind == Kind.CHECK else None

    def take_answer(self, answer: NextSteps) -> None:
        """Take what comes on `next_steps`."""
        is_repeat = (answer.revision, answer.header) == (self.answer.revision, self.answer.header)
        self.answer, said = answer, {pair.key: pair.value for pair in answer.extras}
        self.aside = f"refused: {said['refused']}" if "refused" in said else said.get("reply", self.aside)
        if answer.status in (Status.OK, Status.BLOCKED) and not is_repeat:
            self._planned = answer if answer.status == Status.OK else NextSteps()

    def take_world(self, world: SceneGraph) -> None:
        """Take what comes on `world_state`."""
        before, said = {entity.id: entity for entity in self.world.entities}, facts(self.world.entities)
        news = [entity.id for entity in world.entities if not facts([entity]) <= said]
        if before and news:
            self.changed = {id_: before[id_].location if id_ in before else "" for id_ in news}
        self.world = world

    def is_alive(self, node: str, now: float) -> bool:
        """Whether a node has reported its health lately."""
        return any(now - part.heard_at < SILENT_SECONDS for part in self.health.get(node, {}).values())
