"""What kind of event a person's text is. Text that is taken for a finished step changes the world."""

from dataclasses import replace

from stepgraph.language.commands import Reply, bare_command, intended_prefix, short_reply
from stepgraph.language.questions import read_question
from stepgraph.language.remarks import Remark, remark_in
from stepgraph.language.replies import is_correction
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import Event, KeyValue, NextSteps, joined
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Kind, Status


def read_instruction(draft: Event) -> Event:
    """The draft checked, and with its kind if the words alone settle it. Bad input raises InputError."""
    event = checked(draft)
    command = bare_command(event.text) if event.kind in ("", Kind.ANSWER) else None
    if command and (not event.kind or command in (Kind.CANCEL, Kind.PAUSE)):
        return replace(event, kind=command)
    if event.kind:
        return event
    if short_reply(event.text):
        return replace(event, kind=Kind.ANSWER)
    if prefix := intended_prefix(event.text):
        raise InputError(
            f'"{event.text[:40]}" looks like the prefix `{prefix}:`; use that, or `step:` if it is a step'
        )
    return event


def is_question(event: Event) -> bool:
    """Whether an instruction that has been read asks about the world, and so makes no event."""
    if event.skill or event.kind not in ("", Kind.STEP):
        return False
    return event.text.endswith("?") if event.kind else read_question(event.text) is not None


def kind_in(task: Task, event: Event, standing: NextSteps) -> Kind:
    """The kind of an instruction that has been read, given the latest answer. It may raise InputError."""
    if event.kind == Kind.ANSWER and not task.open:
        raise InputError("no task is open, so there is nothing to answer")
    if event.kind == Kind.ANSWER and _would_retry_unasked(event.text, standing):
        raise InputError("no part of a goal can be left out; say `answer: retry`, `cancel:` or a new `goal:`")
    if event.kind:
        return Kind(event.kind)
    remark = remark_in(event.text)
    if not task.open:
        return Kind.STEP if remark == Remark.REPORT else Kind.GOAL
    if is_correction(event.text):
        return Kind.ANSWER
    if remark == Remark.FAILURE or (remark == Remark.DENIAL and not standing.procedure):
        return Kind.FAILED
    # A procedure's steps are reported in its own words, which are orders, even while it asks about one.
    about_the_goal = not (standing.procedure or task.question or task.doubt or remark == Remark.REPORT)
    if standing.status == Status.ASK and (about_the_goal or remark == Remark.FRAGMENT):
        return Kind.ANSWER
    unbegun = standing.status == Status.BLOCKED and about_the_goal and not (task.steps or task.failures)
    met = standing.status == Status.DONE and standing.done_probability == 1 and not standing.procedure
    wished = remark == Remark.WISH and not standing.procedure
    offered = any(event.text == candidate.text for candidate in standing.candidates)
    if not offered and (event.text.endswith("?") or wished or unbegun or (met and remark == Remark.ORDER)):
        raise InputError(
            f'"{event.text[:40]}" may not be a finished step; begin it with `goal:`, or `step:` if it is'
        )
    return Kind.STEP


def _would_retry_unasked(answer: str, standing: NextSteps) -> bool:
    """Any answer gives a blocked goal new tries, which "skip" and "no" do not ask for."""
    declines = short_reply(answer) in (Reply.NO, Reply.SKIP)
    return declines and standing.status == Status.BLOCKED and not standing.procedure


def aside(standing: NextSteps, text: str, refused: bool) -> NextSteps:
    """What goes on `next_steps` for a refusal, or for the reply to a question.

    It is the standing answer again, so a program that acts once a revision passes over it.
    """
    note = KeyValue("refused" if refused else "reply", text)
    status = Status.ERROR if refused and not standing.revision else standing.status
    question = standing.message if standing.status == Status.ASK else ""
    message = joined(f"refused: {text}" if refused else text, question)
    return replace(standing, status=status, message=message, extras=(*standing.extras, note))


def is_aside(answer: NextSteps) -> bool:
    """Whether a message on `next_steps` is one that `aside` made, and so answers no event."""
    return any(pair.key in ("refused", "reply") for pair in answer.extras)
