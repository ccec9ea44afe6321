"""The task, as the events so far leave it."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from stepgraph.task.checks import contradicts, extra, withdraws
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


@dataclass(frozen=True)
class Mishap:
    """The words of a failure, and how many steps and answers came before it."""

    text: str
    steps_done: int = 0
    answers: int = 0


@dataclass(frozen=True)
class Task:
    """`failures` are those since the last step or answer. `forgotten` counts steps too old to be kept.

    `setbacks` are earlier failures, of calls that have not worked since, and `overcome` those that the
    latest step ended. `doubt` is the camera's check that contradicts that step, until a person settles it.
    `question` is a program's question to a person, and `call` the executor's latest word on a call.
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
    overcome: tuple[Event, ...] = ()
    doubt: Event | None = None
    question: str = ""
    call: Event | None = None
    answers: tuple[Answer, ...] = ()
    paused: bool = False
    opening: tuple[Entity, ...] = ()
    mishaps: tuple[Mishap, ...] = ()  # every failure: one may have decided a procedure's branch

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
        task = replace(self, call=event) if extra(event, Kind.CALL) else self
        if task.steps and contradicts(event, task.steps[-1]):
            return replace(task, doubt=event)
        if task.steps and withdraws(event, task.steps[-1]):
            task = replace(task, steps=task.steps[:-1], failures=task.overcome, overcome=(), doubt=None)
        if event.kind == Kind.SUBGOAL:
            return replace(task, subgoal=event.text)
        if event.kind == Kind.ASK:
            return replace(task, question=event.text)
        if event.kind == Kind.FAILED:
            mishaps = (*task.mishaps, Mishap(event.text, task.steps_done, len(task.answers)))
            failures = (*task.failures, event)[-_MAX_FAILURES_KEPT:]
            return replace(task, failures=failures, mishaps=mishaps[-MAX_STEPS_KEPT:], question="")
        if event.kind == Kind.ANSWER:
            return task._answered(event.text)
        return task._stepped(event) if event.kind == Kind.STEP else task

    def _answered(self, text: str) -> "Task":
        """An answer settles one question: a program's, or else the camera's, or else that of the advice."""
        if self.question or self.paused:
            return replace(self, question="")
        if self.doubt:
            return replace(self, doubt=None)
        answers = (*self.answers, Answer(text, self.steps_done))
        return replace(self, answers=answers[-MAX_STEPS_KEPT:], failures=(), setbacks=())

    def _stepped(self, step: Event) -> "Task":
        steps, call = (*self.steps, step)[-MAX_STEPS_KEPT:], (step.skill, step.arguments)
        failed = (*self.setbacks, *self.failures)[-_MAX_FAILURES_KEPT:]
        return replace(
            self,
            steps=steps,
            forgotten=self.steps_done + 1 - len(steps),
            failures=(),
            setbacks=tuple(e for e in failed if e.skill and (e.skill, e.arguments) != call),
            overcome=self.failures,
            doubt=None,
            question="",
        )


_STORED = TypeAdapter(Task)


def snapshot(revision: int, log_id: str, task: Task, entities: tuple[Entity, ...]) -> Event:
    """One event that stands for all events up to `revision`. Its text is the task, as JSON."""
    stored = _STORED.dump_json(task, exclude_defaults=True).decode()
    return Event(revision=revision, kind=Kind.SNAPSHOT, text=stored, entities=entities, log_id=log_id)
