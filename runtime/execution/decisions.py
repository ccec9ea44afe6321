"""What to do while no call is under way. It is a function of the log, so a restart changes nothing."""

from dataclasses import dataclass, replace

from stepgraph.language.commands import Reply, agrees, short_reply
from stepgraph.language.waiting import waiting_time
from stepgraph.runtime.execution.calls import Call, Outcome, call_in, is_same_call
from stepgraph.runtime.execution.holds import Hold
from stepgraph.runtime.execution.log_copy import LogCopy, OpenCall
from stepgraph.task.bindings import Binding
from stepgraph.task.checks import CHECKING
from stepgraph.task.events import GOING_ON
from stepgraph.task.messages import Candidate, Event, NextSteps, joined
from stepgraph.task.skills import SkillSet
from stepgraph.task.vocabulary import Kind, Origin, Status, Term

_REPLIES = "Send `answer: yes` or `answer: no`."


class State(Term):
    """Of the executor."""

    INACTIVE = "inactive"
    IDLE = "idle"
    RUNNING = "running"
    STOPPING = "stopping"
    WAITING = "waiting"
    ASK = "ask"
    PAUSED = "paused"
    BLOCKED = "blocked"
    DONE = "done"


@dataclass(frozen=True)
class Decision:
    """What to show, and at most one thing to do.

    That is to `send` an event, to `settle` an open call, or to take `step`: it is run if the state is
    `RUNNING`, and is over after `wait` seconds if that is given.
    """

    state: State
    message: str = ""
    step: Candidate = Candidate()
    send: Event | None = None
    settle: Call | None = None
    wait: float | None = None


def decide(log: LogCopy, skills: SkillSet, hold: Hold | None) -> Decision:
    """The next thing to do, given the log, the robot's skills and what holds the executor back."""
    task, answer = log.task, log.answer
    if hold and hold.firm and task.open and not task.paused:
        return _pause(hold.reason)
    if log.open_call and (decision := _resolve(log, log.open_call, skills)):
        return decision
    if not task.open:
        return Decision(State.DONE if log.finished else State.IDLE, log.finished)
    if task.paused:
        return _paused(log.pause_note)
    if answer is None:
        return Decision(State.WAITING, "for the planner")
    if answer.status == Status.ASK:
        return Decision(State.ASK, answer.message)
    return _pause(hold.reason) if hold else _follow(log, answer, skills)


def ready_step(answer: NextSteps) -> Candidate | None:
    """The step that an answer lets a robot take, if any."""
    ready = answer.status == Status.OK and answer.world_checked and answer.candidates
    return answer.candidates[0] if ready and not answer.candidates[0].conflict else None


def binding_of(step: Candidate, skills: SkillSet) -> Binding | None:
    """What runs a step, or None if it is a person's."""
    return skills[step.skill].run if step.skill in skills.skills else None


def _resolve(log: LogCopy, held: OpenCall, skills: SkillSet) -> Decision | None:
    """A call whose outcome nobody knows. The question is kept until a task is open and not paused."""
    call, open_task = held.call, log.task.id if log.task.open else None
    binding, stopped = binding_of(call.step, skills), call.outcome == Outcome.INTERRUPTED
    question = f'"{call.step.text}" has no known outcome: {call.note}. Did it happen? {_REPLIES}'
    reply = log.reply_to(question)
    happened = False if short_reply(reply) == Reply.RETRY else agrees(reply)
    if held.reported or happened is not None:
        outcome = held.reported or (Outcome.SUCCEEDED if happened else Outcome.FAILED)
        return _settle(call, outcome, "a person said so")
    if stopped and binding and binding.repeatable:
        return _settle(call, Outcome.DROPPED, "it is repeatable")
    # A person who stops a call by ending its task, or ends a task instead of answering, wants no question.
    if (stopped and call.task_id != open_task) or held.asked_in not in ("", open_task):
        return _settle(call, Outcome.DROPPED, "its task has ended")
    return _ask(log, question, call.step) if open_task and not log.task.paused else None


def _follow(log: LogCopy, answer: NextSteps, skills: SkillSet) -> Decision:
    if answer.status != Status.ERROR and not answer.world_checked:
        refresh = Event(kind=Kind.REFRESH) if log.graph.revision >= answer.revision else None
        return Decision(State.WAITING, "for an answer that is checked against the world", send=refresh)
    if any(pair.key == CHECKING for pair in answer.extras):
        return Decision(State.WAITING, "for the camera's check of the last step")
    if answer.status == Status.DONE:
        return _close(log, answer)
    if step := ready_step(answer):
        return _take(log, step, skills, answer.message)
    first = answer.candidates[0] if answer.candidates else Candidate()
    reason = f'"{first.text}": {first.conflict}' if first.conflict else answer.message
    cause = next((failed.note for failed in log.task.failures[-1:] if failed.note not in reason), "")
    return Decision(State.BLOCKED, reason + f"; the last failure: {cause}" * bool(cause), first)


def _close(log: LogCopy, answer: NextSteps) -> Decision:
    """Left open, a finished task would start again whenever something is moved."""
    question = f"That the task is done is only a prediction. Is it done? {_REPLIES}"
    finished = answer.done_probability >= 1 or agrees(log.reply_to(question))
    if finished is None:
        return _ask(log, question, Candidate())
    if not finished:
        return _pause("the planner has no further step")
    return Decision(State.WAITING, "for the task to be closed", send=Event(kind=Kind.DONE))


def _take(log: LogCopy, step: Candidate, skills: SkillSet, message: str) -> Decision:
    binding = binding_of(step, skills)
    wait = None if binding else waiting_time(step.text)
    if not binding and wait is None:
        return Decision(State.WAITING, f"for a person to do it, and send `step: {step.text}`", step)
    if doubt := _needs_a_yes(log, step, skills):
        doubt = joined(doubt, message if step.source == Origin.GENERATED else "")
        question = f'"{step.text}" {doubt}. Shall I run it? {_REPLIES}'
        approved = agrees(log.reply_to(question))
        if approved is None:
            return _ask(log, question, step)
        if not approved:
            return _pause(f'"{step.text}" was declined')
    if wait is None:
        return Decision(State.RUNNING, step=step)
    return Decision(State.WAITING, f"for {wait:g} s to pass", step, wait=wait)


def _needs_a_yes(log: LogCopy, step: Candidate, skills: SkillSet) -> str:
    if step.source not in (Origin.LIBRARY, Origin.SKILL):
        return "is only a prediction"
    if step.skill in skills.skills and skills[step.skill].confirm:
        return "must be confirmed"
    binding, task = binding_of(step, skills), log.task
    tried = filter(None, (call_in(event, task.id) for event in (*task.setbacks, *task.failures)))
    cut_short = any(call.outcome == Outcome.TIMED_OUT and is_same_call(call.step, step) for call in tried)
    return "timed out, and may be partly done" if cut_short and not (binding and binding.repeatable) else ""


def _settle(call: Call, outcome: Outcome, note: str) -> Decision:
    return Decision(State.WAITING, "for the planner", settle=replace(call, outcome=outcome, note=note))


def _ask(log: LogCopy, question: str, step: Candidate) -> Decision:
    asking = None if log.task.question == question else Event(kind=Kind.ASK, text=question)
    return Decision(State.ASK, question, step, asking)


def _pause(reason: str) -> Decision:
    return replace(_paused(reason), send=Event(kind=Kind.PAUSE, note=reason))


def _paused(reason: str) -> Decision:
    return Decision(State.PAUSED, joined(reason, GOING_ON))
