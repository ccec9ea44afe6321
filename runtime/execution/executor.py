"""The executor: it follows the planner's log, logs each call before it is sent, and reports how it ended."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from stepgraph.runtime.execution.attempts import Attempt
from stepgraph.runtime.execution.calls import Call, Outcome, is_same_call
from stepgraph.runtime.execution.decisions import Decision, State, decide, ready_step
from stepgraph.runtime.execution.holds import Hold, Holds
from stepgraph.runtime.execution.log_copy import LogCopy
from stepgraph.runtime.execution.outbox import OWN_PREFIX, Outbox, only_for
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Candidate, Event, Execution, NextSteps, Time
from stepgraph.task.scenes import Scene
from stepgraph.task.skills import SkillSet
from stepgraph.task.vocabulary import Kind, Status

_REPORTS = {Outcome.SUCCEEDED: Kind.STEP, Outcome.FAILED: Kind.FAILED, Outcome.TIMED_OUT: Kind.FAILED}
_MAX_REFRESH_SECONDS = 60
_AWAITING_PLANNER = Decision(State.WAITING, "for the planner")
log = logging.getLogger(__name__)


class Robot(Protocol):
    """The servers that the skills are bound to."""

    skills: SkillSet

    def new_id(self) -> str:
        """An id for a call."""

    def attempt(self, call: Call, scene: Scene | None) -> Attempt:
        """With no scene, the call is a leftover. Raises InputError if its message cannot be made."""


class Executor:
    """Give it what is heard, then call `advance`, all on one thread. Times are seconds of a steady clock."""

    def __init__(self, robot: Robot) -> None:
        self.log, self.outbox, self.holds = LogCopy(), Outbox(), Holds()
        self.attempt: Attempt | None = None
        self.outcomes: Counter[Outcome] = Counter()
        self.last_call: Call | None = None
        self.settle_time = 0.0  # seconds in which detectors can tell what a call really left behind
        self._robot = robot
        self._ended_at = -math.inf
        self._now = 0.0
        self._claim: Call | None = None  # asked for, and not yet sent
        self._grant = NextSteps()  # the planner's reply to the latest claim
        self._wait: tuple[object, float] = (None, 0.0)
        self._refreshes, self._refreshed_at = 0, -math.inf

    def take_log(
        self, log_id: str, events: Sequence[Event], is_recent: Callable[[Time], bool], now: float
    ) -> None:
        """Take events from the live planner. What a new log holds already is history, unless `is_recent`."""
        is_new = log_id != self.log.id
        if is_new:
            self._change_log(log_id)
        for event in events:
            if event.revision > self.log.revision:
                self.log.apply(event)
                self._stop(self.holds.logged(event, not is_new or is_recent(event.header.stamp), now))

    def overhear(self, draft: Event, now: float) -> None:
        """Take an instruction that the planner has yet to log. It can stop a call, and never starts one."""
        if not draft.request_id.startswith(OWN_PREFIX):
            self._stop(self.holds.overheard(draft, now))

    def halt(self, hold: Hold) -> None:
        """Stop the running call, and start no other until a person says so."""
        self.holds.put(hold)
        self._stop(hold.reason)

    def advance(self, now: float, active: bool = True) -> Execution:
        """Do what is due, and return what to show. While not `active`, only the running call is seen out."""
        self._now = now
        if self._claim and self._grant.revision:
            self._begin(self._claim)
        if self.attempt:
            self._supervise(self.attempt)
        decision = self._next() if active else Decision(State.INACTIVE)
        if call := self.attempt.call if self.attempt else self._claim:
            stopping = self.attempt.stopping if self.attempt else ""
            decision = Decision(State.STOPPING if stopping else State.RUNNING, stopping, call.step)
        return Execution(
            state=decision.state,
            task_id=self.log.task.id,
            revision=self.log.instructed,
            step=decision.step,
            message=decision.message,
        )

    def send(self, event: Event) -> None:
        """Send an event that is about the open task, and no other."""
        task_id = self.log.task.id
        self.outbox.put(only_for(task_id, self.log.id, event), lambda reply: self._refused(task_id, reply))

    def _change_log(self, log_id: str) -> None:
        self.log.begin(log_id)
        self._claim = None
        if self.attempt:
            self.attempt.call = replace(self.attempt.call, task_id="")
        self._stop("the planner has lost the task")

    def _stop(self, reason: str) -> None:
        if reason and self.attempt:
            self.attempt.stop(reason)

    def _next(self) -> Decision:
        busy = self._claim or self.attempt or self.outbox.first or self._now < self.holds.quiet_until
        if busy or not self.log.id:
            return _AWAITING_PLANNER
        if (held := self.log.open_call) and held.call.outcome == Outcome.STARTED:
            self._hand_over(held.call, None)
            return _AWAITING_PLANNER
        decision = decide(self.log, self._robot.skills, self.holds.current)
        if self._now < self._ended_at + self.settle_time and self._needs_a_settled_world(decision):
            return Decision(State.WAITING, "for the world to settle", decision.step)
        self._carry_out(decision)
        return decision

    def _needs_a_settled_world(self, decision: Decision) -> bool:
        """The thing that a call failed on may have been moved, and so may one that a finished task placed."""
        retries = decision.state == State.RUNNING and bool(self.log.task.failures)
        return retries or (decision.send is not None and decision.send.kind == Kind.DONE)

    def _carry_out(self, decision: Decision) -> None:
        if self.log.answer and self.log.answer.world_checked:
            self._refreshes = 0
        if decision.send and decision.send.kind == Kind.REFRESH:
            self._refresh(decision.send)
        elif decision.send:
            self.send(decision.send)
        elif decision.settle:
            self._report(decision.settle)
        elif decision.wait is not None:
            self._let_time_pass(decision.step, decision.wait)
        elif decision.state == State.RUNNING:
            self._ask_to_start(Call(self._robot.new_id(), decision.step, self.log.task.id))

    def _refresh(self, event: Event) -> None:
        """Ever more rarely, since with `check_world` off no answer is ever checked."""
        if self._now - self._refreshed_at >= min(2**self._refreshes - 1, _MAX_REFRESH_SECONDS):
            self._refreshes, self._refreshed_at = self._refreshes + 1, self._now
            self.send(event)

    def _let_time_pass(self, step: Candidate, seconds: float) -> None:
        """The time runs on through a pause, as it does for whatever is being waited for."""
        which = (self.log.id, self.log.task.id, self.log.task.steps[-1:], step.text)
        if self._wait[0] != which:
            self._wait = (which, self._now + seconds)
        if self._now >= self._wait[1]:
            self._wait = (None, 0.0)
            self.send(Event(kind=Kind.STEP, text=step.text, skill=step.skill, arguments=step.arguments))

    def _ask_to_start(self, call: Call) -> None:
        def on_reply(reply: NextSteps) -> None:
            self._grant = reply
            if self._refused(call.task_id, reply):
                self._claim = None

        self._claim, self._grant = call, NextSteps()
        self.outbox.put(only_for(call.task_id, self.log.id, call.event()), on_reply)

    def _begin(self, call: Call) -> None:
        """Only the planner's own reply to the logged call lets it go, and only if nothing has come since."""
        grant, held, hold = self._grant, self.log.open_call, self.holds.current
        step = ready_step(grant)
        wanted = step and step.source == call.step.source and _proposes(grant, call)
        if hold or not wanted or self.log.instructed > grant.revision or not held or held.call.id != call.id:
            self._claim = None
            note = hold.reason if hold else "the planner's answer has changed"
            self._report(replace(call, outcome=Outcome.WITHDRAWN, note=note))
        elif self.log.graph.revision >= grant.revision:
            self._claim = None
            log.info("%s", call)
            self._hand_over(call, self.log.graph.entities)

    def _hand_over(self, call: Call, scene: Scene | None) -> None:
        try:
            self.attempt = self._robot.attempt(call, scene)
        except InputError as error:
            outcome = Outcome.UNKNOWN if scene is None else Outcome.FAILED
            self._report(replace(call, outcome=outcome, note=str(error)))

    def _supervise(self, attempt: Attempt) -> None:
        answer, held = self.log.answer, self.log.open_call
        if held and held.reported:
            attempt.stop("a person reported the step")
        elif answer and answer.status == Status.ASK:
            attempt.stop("the planner has a question")
        elif answer and self.log.steered > self._grant.revision and not _proposes(answer, attempt.call):
            attempt.stop("the plan has changed")
        attempt.advance(self._now)
        if attempt.is_over:
            self.attempt, self._ended_at = None, self._now
            self._report(attempt.call)

    def _report(self, call: Call) -> None:
        def on_reply(reply: NextSteps) -> None:
            if self._refused(call.task_id, reply):
                self._report_outside_task(call)

        log.log(logging.INFO if call.outcome == Outcome.SUCCEEDED else logging.WARNING, "%s", call)
        self.outcomes[call.outcome] += 1
        self.last_call, held = call, self.log.open_call
        if not call.outcome.is_open:
            self.log.close(call)
        if held and held.reported:
            self.outbox.put(call.event())
        elif call.outcome in _REPORTS and call.task_id:
            self.outbox.put(only_for(call.task_id, self.log.id, call.event(_REPORTS[call.outcome])), on_reply)
        else:
            self._report_outside_task(call)

    def _report_outside_task(self, call: Call) -> None:
        """What a call did is true of the world, also where it is no step of the open task."""
        if call.outcome == Outcome.SUCCEEDED:
            self.outbox.put(replace(call.event(Kind.OBSERVATION), extras=()))
        self.outbox.put(call.event())

    def _refused(self, task_id: str, reply: NextSteps) -> bool:
        """Whether the planner refused an event about that task. If the task is still open, it is held."""
        if not reply.revision and self.log.task.open and self.log.task.id == task_id:
            self.holds.await_log(f"the planner refused the executor's event: {reply.message}", self._now)
        return not reply.revision


def _proposes(answer: NextSteps, call: Call) -> bool:
    return any(is_same_call(first, call.step) for first in answer.candidates[:1])
