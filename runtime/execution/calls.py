"""A call to the robot, how it can end, and the events that tell both."""

from dataclasses import dataclass

from stepgraph.language.words import text_key
from stepgraph.task.checks import extra
from stepgraph.task.messages import Candidate, Event, KeyValue
from stepgraph.task.vocabulary import Kind, Term

CALL, OUTCOME, TASK_ID = "call", "outcome", "task_id"  # keys of `extras`


class Outcome(Term):
    """Of a call. After `STARTED`, `INTERRUPTED` and `UNKNOWN` it is still open."""

    STARTED = "started"
    INTERRUPTED = "interrupted"
    UNKNOWN = "unknown"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    TIMED_OUT = "timed_out"
    WITHDRAWN = "withdrawn"
    DROPPED = "dropped"

    @property
    def is_open(self) -> bool:
        return self in (Outcome.STARTED, Outcome.INTERRUPTED, Outcome.UNKNOWN)


@dataclass(frozen=True)
class Call:
    """`id` is 32 hex digits, and is also the id of the ROS goal. `note` says why it ended as it did."""

    id: str
    step: Candidate
    task_id: str
    outcome: Outcome = Outcome.STARTED
    note: str = ""

    def event(self, kind: Kind = Kind.CALL) -> Event:
        """The event that logs the call as it stands. Whoever sends it again adds nothing."""
        step = self.step
        return Event(
            request_id=f"{self.id}-{kind}-{self.outcome}",
            kind=kind,
            text=step.text,
            skill=step.skill,
            arguments=step.arguments,
            note=self.note,
            extras=(KeyValue(CALL, self.id), KeyValue(OUTCOME, self.outcome)),
        )

    @property
    def signature(self) -> str:
        return signature(self.step)

    def __str__(self) -> str:
        return f"{self.signature} {self.outcome}" + f": {self.note}" * bool(self.note)


def call_in(event: Event, task_id: str) -> Call | None:
    """The call that an event logs, as one of that task, or None if it logs none."""
    id_, outcome = extra(event, CALL), extra(event, OUTCOME)
    if not id_ or outcome not in list(Outcome):
        return None
    return Call(id_, step_in(event), task_id, Outcome(outcome), event.note)


def step_in(event: Event) -> Candidate:
    """The step that an event is about."""
    return Candidate(event.text, skill=event.skill, arguments=event.arguments)


def signature(step: Candidate) -> str:
    """A call as it is logged, such as "place(mug_1, tray)"."""
    return f"{step.skill}({', '.join(argument.entity_id or argument.value for argument in step.arguments)})"


def is_same_call(one: Candidate, other: Candidate) -> bool:
    """Whether both are the same call or, where one of them is only words, the same words."""
    if one.skill and other.skill:
        return signature(one) == signature(other)
    return text_key(one.text) == text_key(other.text)
