"""What kind of event a person's text is. Text that is taken for a finished step changes the world."""

from dataclasses import replace

from stepgraph.language.commands import bare_command, intended_prefix, is_short_reply
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import Event, KeyValue, NextSteps
from stepgraph.task.progress import Task
from stepgraph.task.vocabulary import Kind, Status


def read_instruction(draft: Event) -> Event:
    """The draft checked, and with its kind if the words alone settle it. Bad input raises InputError."""
    event = checked(draft)
    if event.kind == Kind.ANSWER and bare_command(event.text) in (Kind.CANCEL, Kind.PAUSE):
        return replace(event, kind=bare_command(event.text) or event.kind)
    if event.kind:
        return event
    if kind := bare_command(event.text):
        return replace(event, kind=kind)
    if is_short_reply(event.text):
        return replace(event, kind=Kind.ANSWER)
    if prefix := intended_prefix(event.text):
        raise InputError(
            f'"{event.text[:40]}" looks like the prefix `{prefix}:`; use that, or `step:` if it is a step'
        )
    return event


def is_question(event: Event) -> bool:
    """Whether an instruction that has been read asks something, and so makes no event."""
    return event.kind in ("", Kind.STEP) and not event.skill and event.text.endswith("?")


def kind_in(task: Task, event: Event, asked: bool) -> Kind:
    """The kind of an instruction that has been read. `asked` says that a question of ours is open."""
    if event.kind == Kind.ANSWER and not task.open:
        raise InputError("no task is open, so there is nothing to answer")
    return Kind(event.kind or (Kind.STEP if task.open else Kind.GOAL))


def aside(standing: NextSteps, text: str, refused: bool) -> NextSteps:
    """What goes on `next_steps` for a refusal, or for the reply to a question.

    It is the standing answer again, so a program that acts once a revision passes over it.
    """
    note = KeyValue("refused" if refused else "reply", text)
    status = Status.ERROR if refused and not standing.revision else standing.status
    question = standing.message if standing.status == Status.ASK else ""
    message = "; ".join(filter(None, [f"refused: {text}" if refused else text, question]))
    return replace(standing, status=status, message=message, extras=(*standing.extras, note))
