"""The task, as the events so far leave it."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.messages import Entity, Event, KeyValue

MAX_STEPS_KEPT = 1000
_MAX_FAILURES_KEPT = 100


@dataclass(frozen=True)
class Task:
    """`failures` are those since the last step. `forgotten` counts steps too old to be kept."""

    id: str = ""
    goal: str = ""
    subgoal: str = ""
    steps: tuple[Event, ...] = ()
    failures: tuple[Event, ...] = ()
    open: bool = False
    goal_caption: str = ""
    forgotten: int = 0

    @property
    def steps_done(self) -> int:
        return self.forgotten + len(self.steps)

    def after(self, event: Event) -> "Task":
        """Undo is not handled here: see `History`."""
        if event.kind == "snapshot":
            return _STORED.validate_json(event.extras[0].value)
        if event.kind == "goal":
            return Task(id=f"task-{event.revision}", goal=event.text, open=True, goal_caption=event.caption)
        if not self.open:
            return Task()
        if event.kind in CLOSING_KINDS:
            return replace(self, open=False)
        if event.kind == "subgoal":
            return replace(self, subgoal=event.text)
        if event.kind == "failed":
            return replace(self, failures=(*self.failures, event)[-_MAX_FAILURES_KEPT:])
        if event.kind == "step":
            steps = (*self.steps, event)[-MAX_STEPS_KEPT:]
            return replace(self, steps=steps, failures=(), forgotten=self.steps_done + 1 - len(steps))
        return self


_STORED = TypeAdapter(Task)


def snapshot(revision: int, log_id: str, task: Task, entities: tuple[Entity, ...]) -> Event:
    """One event that stands for all events up to `revision`. At revision 0 it is the start."""
    stored = KeyValue("task", _STORED.dump_json(task, exclude_defaults=True).decode())
    return Event(revision=revision, kind="snapshot", entities=entities, log_id=log_id, extras=(stored,))
