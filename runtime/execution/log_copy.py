"""The planner's log as the executor knows it, and the answers and scenes that belong to it."""

from dataclasses import dataclass, replace
from typing import TypeVar

from stepgraph.runtime.execution.calls import Call, Outcome, call_in, is_same_call, step_in
from stepgraph.task.events import CLOSING_KINDS
from stepgraph.task.history import History
from stepgraph.task.messages import Event, Header, NextSteps, SceneGraph
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Kind

_KEPT = 64
_REPORTS = {Kind.STEP: Outcome.SUCCEEDED, Kind.FAILED: Outcome.FAILED}
_PASSIVE = (Kind.OBSERVATION, Kind.REFRESH, Kind.CHECK)
K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True)
class OpenCall:
    """A call whose outcome the log does not have. A person may have `reported` one.

    `asked_in` is the task during which a person was last asked about it.
    """

    call: Call
    reported: Outcome | None = None
    asked_in: str = ""


class LogCopy:
    """It takes only events that the live planner has vouched for. Anyone may publish an answer or a scene.

    `instructed` is the last revision that was no observation, and `steered` the last at which a person
    said something that may change the plan. `ended` has the latest tasks, each with the kind that ended it.
    """

    def __init__(self) -> None:
        self._answers: dict[tuple[int, Header], NextSteps] = {}
        self._graphs: dict[str, SceneGraph] = {}
        self.begin("")

    def begin(self, log_id: str) -> None:
        """Start on another log, from its first event."""
        self.id = log_id
        self.revision = self.instructed = self.steered = 0
        self.open_call: OpenCall | None = None
        self.finished = ""  # the goal that has just been closed as done
        self.pause_note = ""
        self.ended: dict[str, tuple[Task, str]] = {}
        self._closed: dict[str, None] = {}
        self._history = History(Task(), Task.after)
        self._headers: dict[int, Header] = {}
        self._reply = ("", "")

    @property
    def task(self) -> Task:
        return self._history.state

    @property
    def answer(self) -> NextSteps | None:
        """The newest answer to an event of this log that only observations have followed."""
        found = (self._answers.get(event) for event in reversed(self._headers.items()))
        return next(filter(None, found), None)

    @property
    def graph(self) -> SceneGraph:
        """The newest world of this log."""
        return self._graphs.get(self.id, SceneGraph())

    def reply_to(self, question: str) -> str:
        """What a person has just answered to that question, or ""."""
        return self._reply[1] if self._reply[0] == question else ""

    def take_answer(self, answer: NextSteps) -> None:
        """Take whatever comes on `next_steps`. It may come before its event."""
        _keep(self._answers, (answer.revision, answer.header), answer)

    def take_graph(self, graph: SceneGraph) -> None:
        """Take whatever comes on `world_state`."""
        if graph.revision >= self._graphs.get(graph.log_id, graph).revision:
            _keep(self._graphs, graph.log_id, graph)

    def apply(self, event: Event) -> None:
        """Take the log's next event, or a snapshot."""
        before = self.task
        self._history.apply(event)
        self.revision = event.revision
        if event.kind != Kind.OBSERVATION:
            self.instructed, self._headers = event.revision, {}
        _keep(self._headers, event.revision, event.header)
        if event.kind not in _PASSIVE:
            self._reply = (before.question, event.text) if event.kind == Kind.ANSWER else ("", "")
        if before.open and (before.id, True) != (self.task.id, self.task.open):
            _keep(self.ended, before.id, (before, event.kind))
        if event.kind == Kind.PAUSE:
            self.pause_note = event.note
        if event.kind in (Kind.GOAL, Kind.UNDO, *CLOSING_KINDS):
            self.finished = before.goal if before.open and event.kind == Kind.DONE else ""
        if event.kind == Kind.SNAPSHOT:
            call = self.task.call and call_in(self.task.call, self.task.id)
            self.open_call = OpenCall(call) if call and call.outcome.is_open else None
        else:
            self._follow_call(event)

    def close(self, call: Call) -> None:
        """Note that a call has its outcome. Nothing opens it again, not even an undo."""
        _keep(self._closed, call.id, None)
        if self.open_call and self.open_call.call.id == call.id:
            self.open_call = None

    def _follow_call(self, event: Event) -> None:
        call, held = call_in(event, self.task.id), self.open_call
        if call is None:
            self._follow_person(event)
        elif not call.outcome.is_open:
            self.close(call)
        elif held and held.call.id == call.id:
            self.open_call = replace(held, call=replace(call, task_id=held.call.task_id))
        elif not held and call.id not in self._closed:  # of two that start at once, the first has the turn
            # One whose start this log has not seen is from an earlier log, and so of no task in this one.
            self.open_call = OpenCall(call if call.outcome == Outcome.STARTED else replace(call, task_id=""))

    def _follow_person(self, event: Event) -> None:
        if event.kind in (*_REPORTS, Kind.ANSWER, Kind.SUBGOAL):
            self.steered = event.revision
        if (held := self.open_call) is None:
            return
        if event.kind == Kind.ASK:
            self.open_call = replace(held, asked_in=self.task.id)
        elif event.kind in _REPORTS and (not event.text or is_same_call(step_in(event), held.call.step)):
            self.open_call = replace(held, reported=_REPORTS[Kind(event.kind)])


def _keep(latest: dict[K, V], key: K, value: V) -> None:
    latest.pop(key, None)
    latest[key] = value
    if len(latest) > _KEPT:
        del latest[next(iter(latest))]
