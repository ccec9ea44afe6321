"""One goal of the `execute` action, from its text to its result."""

from dataclasses import dataclass

from stepgraph.runtime.execution.calls import step_in
from stepgraph.runtime.execution.decisions import State
from stepgraph.runtime.execution.executor import Executor
from stepgraph.runtime.execution.holds import HALTING, Hold
from stepgraph.task.messages import Candidate, Event, Execution, NextSteps
from stepgraph.task.vocabulary import Kind, Status


@dataclass(frozen=True)
class Result:
    status: str
    message: str = ""
    steps: tuple[Candidate, ...] = ()


class WholeGoal:
    """It lasts through questions, pauses and a person's steps. With no text it takes up the open task."""

    def __init__(self, executor: Executor, text: str) -> None:
        self._executor, self._text = executor, text.strip()
        self._sent = self._cancelling = self._cancel_sent = False
        self._reply: NextSteps | None = None
        self._log_id = ""
        if self._text:
            executor.halt(Hold(HALTING[Kind.GOAL]))

    def cancel(self) -> None:
        """Have the next `prepare` stop the call and cancel the task."""
        self._cancelling = True

    def prepare(self) -> None:
        """Send what is due. Call it before each `advance` of the executor."""
        executor, log = self._executor, self._executor.log
        if log.id and not self._sent and not self._cancelling:
            self._sent = True
            if self._text or log.task.open:
                kind = Kind.GOAL if self._text else Kind.RESUME
                executor.outbox.put(Event(kind=kind, text=self._text), self._take)
            else:
                self._take(NextSteps(status=Status.IDLE, message="no task is open"))
        if self._cancelling and self._is_open():
            executor.halt(Hold(HALTING[Kind.CANCEL]))
            if not self._cancel_sent:
                self._cancel_sent = True
                executor.send(Event(kind=Kind.CANCEL))

    def result(self, shown: Execution) -> Result | None:
        """How it ended, given what `advance` has just returned. None until then, and while a call runs."""
        reply, log = self._reply, self._executor.log
        if reply is None:
            return Result(Status.CANCELLED) if self._cancelling and not self._sent else None
        if not reply.revision:
            return Result(reply.status, reply.message)
        if self._is_open():
            return self._given_up(shown) if shown.state == State.BLOCKED else None
        attempt = self._executor.attempt
        if log.id != self._log_id:
            return Result(Status.ERROR, "the planner has lost the task")
        if attempt and attempt.call.task_id == reply.task_id:
            return None
        task, ending = log.ended.get(reply.task_id, (log.task, Kind.SNAPSHOT))
        steps = tuple(map(step_in, task.steps)) if task.id == reply.task_id else ()
        if ending == Kind.DONE:
            return Result(Status.DONE, "", steps)
        return Result(Status.CANCELLED, HALTING[ending], steps)

    def _take(self, reply: NextSteps) -> None:
        self._reply, self._log_id = reply, self._executor.log.id

    def _is_open(self) -> bool:
        log, reply = self._executor.log, self._reply or NextSteps()
        return (
            bool(reply.revision) and log.task.open and (log.id, log.task.id) == (self._log_id, reply.task_id)
        )

    def _given_up(self, shown: Execution) -> Result:
        """The task is paused, or a change in the world could set it going behind the caller's back."""
        self._executor.halt(Hold("the execute action has given up"))
        answer = self._executor.log.answer
        status = answer.status if answer and answer.status != Status.OK else Status.BLOCKED
        return Result(status, shown.message, tuple(map(step_in, self._executor.log.task.steps)))
