"""The task, as the events so far leave it."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.messages import Entity, Event, KeyValue
from stepgraph.task.vocabulary import Kind

MAX_STEPS_KEPT = 1000
_MAX_FAILURES_KEPT = 100


@dataclass(frozen=True)
class Answer:
    """What a person replied, and how many steps were done by then."""

    text: str
    steps_done: int = 0
    failures: int = 0  # those since the last step; an answer starts their count afresh


@dataclass(frozen=True)
class Task:
    """`failures` are those since the last step or answer. `forgotten` counts steps too old to be kept.

    `opening` has each entity as the task first met it, which is what the goal's words are about.
    """

    id: str = ""
    goal: str = ""
    subgoal: str = ""
    steps: tuple[Event, ...] = ()
    failures: tuple[Event, ...] = ()
    open: bool = False
    goal_caption: str = ""
    forgotten: int = 0
    answers: tuple[Answer, ...] = ()
    paused: bool = False
    opening: tuple[Entity, ...] = ()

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
        if event.kind in (Kind.PAUSE, Kind.RESUME):
            return replace(self, paused=event.kind == Kind.PAUSE)
        if event.kind == Kind.ANSWER and not self.paused:
            answer = Answer(event.text, self.steps_done, len(self.failures))
            return replace(self, answers=(*self.answers, answer)[-MAX_STEPS_KEPT:], failures=())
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
