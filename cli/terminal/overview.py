"""What the console knows of a running system, from the messages that it has heard."""

from dataclasses import dataclass

from stepgraph.runtime.execution.log_copy import LogCopy
from stepgraph.task.messages import Event, Execution, NextSteps, SceneGraph
from stepgraph.task.progress import Task
from stepgraph.task.scenes import facts
from stepgraph.task.vocabulary import Kind, Status

SILENT_SECONDS = 4.0
_PLAN = "plan"


@dataclass(frozen=True)
class Health:
    """One diagnostic status. `level` is 0 for OK, 1 for a warning, and more for an error."""

    level: int
    message: str
    heard_at: float


class Overview:
    """`changed` maps the entities of the latest change to where they were before it."""

    def __init__(self) -> None:
        self.answer, self.execution, self.world = NextSteps(), Execution(), SceneGraph()
        self.caption = ""
        self.check: Event | None = None
        self.changed: dict[str, str] = {}
        self.health: dict[str, dict[str, Health]] = {}
        self._log = LogCopy()
        self._planned = NextSteps()

    @property
    def task(self) -> Task:
        """The open task, or else the last one."""
        log = self._log
        return log.task if log.task.open or not log.ended else next(reversed(log.ended.values()))[0]

    @property
    def understood(self) -> str:
        """What the planner made of the goal. It is kept through pauses and questions."""
        return self._planned.message if self._planned.task_id == self.task.id else ""

    @property
    def remaining(self) -> list[str]:
        """The steps to come, as far as they are known."""
        planned, task = self._planned, self.task
        if not task.open or (planned.task_id, planned.steps_done) != (task.id, task.steps_done):
            return []
        plan = next((pair.value for pair in planned.extras if pair.key == _PLAN), "")
        return plan.splitlines() or [first.text for first in planned.candidates[:1]]

    @property
    def aside(self) -> str:
        """The refusal of what was typed last, or the reply to it."""
        said = {pair.key: pair.value for pair in self.answer.extras}
        return f"refused: {said['refused']}" if "refused" in said else said.get("reply", "")

    def take_event(self, event: Event) -> None:
        if event.log_id != self._log.id:
            self._log.begin(event.log_id)
            self._planned = NextSteps()
        if event.revision > self._log.revision:
            self._log.apply(event)
            self.caption = event.caption or self.caption
            self.check = (
                event if event.kind == Kind.CHECK else None if event.kind == Kind.GOAL else self.check
            )

    def take_answer(self, answer: NextSteps) -> None:
        is_repeat = (answer.revision, answer.header) == (self.answer.revision, self.answer.header)
        self.answer = answer
        if answer.status in (Status.OK, Status.BLOCKED) and not is_repeat:
            self._planned = answer if answer.status == Status.OK else NextSteps()

    def take_world(self, world: SceneGraph) -> None:
        before, said = {entity.id: entity for entity in self.world.entities}, facts(self.world.entities)
        news = [entity.id for entity in world.entities if not facts([entity]) <= said]
        if before and news:
            self.changed = {id_: before[id_].location if id_ in before else "" for id_ in news}
        self.world = world

    def is_alive(self, node: str, now: float) -> bool:
        """Whether a node has reported its health lately."""
        return any(now - part.heard_at < SILENT_SECONDS for part in self.health.get(node, {}).values())
