"""The question that a contradicted step raises, and what the reply does."""

from dataclasses import replace

from stepgraph.language.commands import agrees
from stepgraph.task.checks import CHECKING, naming
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event, KeyValue, NextSteps
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Kind, Status

_REPLIES = "`answer: yes` if it worked, or `answer: no` if it did not"


def while_checking(answer: NextSteps, task: Task, step: Event | None) -> NextSteps:
    """The answer with the extra `checking`, if the step that is being checked is the open task's latest."""
    if not (step and task.open and task.steps and task.steps[-1].revision == step.revision):
        return answer
    return replace(answer, extras=(*answer.extras, KeyValue(CHECKING, str(step.revision))))


def question(task: Task) -> NextSteps | None:
    """The answer while the task's latest step is in doubt, or None if it is not."""
    if task.doubt is None:
        return None
    reason = f" ({task.doubt.note})" if task.doubt.note else ""
    step = task.steps[-1].text.rstrip(".")
    message = f'the camera contradicts "{step}"{reason}. Did it work? Reply {_REPLIES}'
    return NextSteps(status=Status.ASK, message=message)


def settling(task: Task, event: Event) -> Event:
    """The event as it goes in the log: while a step is in doubt, a no or a `failed:` withdraws that step.

    A reply that is neither yes nor no raises InputError, and the question stays open.
    """
    if task.doubt is None or task.paused or event.kind not in (Kind.ANSWER, Kind.FAILED):
        return event
    worked = event.kind == Kind.ANSWER and agrees(event.text)
    if worked is None:
        raise InputError(f"the question is whether the last step worked; reply {_REPLIES}")
    if worked:
        return event
    step = task.steps[-1]
    failure = replace(event, kind=Kind.FAILED, text=step.text, skill=step.skill, arguments=step.arguments)
    return replace(failure, extras=(*event.extras, naming(step)))
