"""The task, as the events so far leave it."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.messages import Entity, Event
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

    `setbacks` are earlier failures, of calls that have not worked since.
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
    setbacks: tuple[Event, ...] = ()
    answers: tuple[Answer, ...] = ()
    paused: bool = False
    opening: tuple[Entity, ...] = ()

    @property
    def steps_done(self) -> int:
        return self.forgotten + len(self.steps)

    def after(self, event: Event) -> "Task":
        """The task once `event` has happened. Undo is not handled here: see `History`."""
        if event.kind == Kind.SNAPSHOT:
            return _STORED.validate_json(event.text)
        if event.kind == Kind.GOAL:
            return Task(id=f"task-{event.revision}", goal=event.text, open=True, goal_caption=event.caption)
        task = self if self.open else Task(paused=self.paused)
        if event.kind in (Kind.PAUSE, Kind.RESUME):
            return replace(task, paused=event.kind == Kind.PAUSE)
        if event.kind in CLOSING_KINDS:
            return replace(task, open=False, paused=False)
        return task._carried_on(event) if task.open else task

    def _carried_on(self, event: Event) -> "Task":
        if event.kind == Kind.SUBGOAL:
            return replace(self, subgoal=event.text)
        if event.kind == Kind.FAILED:
            return replace(self, failures=(*self.failures, event)[-_MAX_FAILURES_KEPT:])
        if event.kind == Kind.ANSWER and not self.paused:
            answers = (*self.answers, Answer(event.text, self.steps_done, len(self.failures)))
            return replace(self, answers=answers[-MAX_STEPS_KEPT:], failures=(), setbacks=())
        if event.kind == Kind.STEP:
            steps = (*self.steps, event)[-MAX_STEPS_KEPT:]
            failed = (*self.setbacks, *self.failures)[-_MAX_FAILURES_KEPT:]
            setbacks = tuple(
                e for e in failed if e.skill and (e.skill, e.arguments) != (event.skill, event.arguments)
            )
            forgotten = self.steps_done + 1 - len(steps)
            return replace(self, steps=steps, failures=(), setbacks=setbacks, forgotten=forgotten)
        return self


_STORED = TypeAdapter(Task)


def snapshot(revision: int, log_id: str, task: Task, entities: tuple[Entity, ...]) -> Event:
    """One event that stands for all events up to `revision`. Its text is the task, as JSON."""
    stored = _STORED.dump_json(task, exclude_defaults=True).decode()
    return Event(revision=revision, kind=Kind.SNAPSHOT, text=stored, entities=entities, log_id=log_id)
