"""Instructions: their kinds, their prefixes and their limits."""

import re
from dataclasses import replace

from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event
from stepgraph.task.vocabulary import Kind

MAX_TEXT = 4096
MAX_EVENT_ENTITIES = 1024
GOING_ON = "go on with `resume:`, or give a new goal"  # after a pause
REMARK_KINDS = (Kind.CHECK, Kind.CALL, Kind.ASK, Kind.REFRESH)  # they leave the world as it is
_SENT_KINDS = (Kind.OBSERVATION, *REMARK_KINDS)
INSTRUCTION_KINDS = tuple(kind for kind in Kind if kind not in (*_SENT_KINDS, Kind.SNAPSHOT))
CLOSING_KINDS = (Kind.DONE, Kind.CANCEL, Kind.RESET)
_PREFIX = re.compile(rf"\s*({'|'.join(INSTRUCTION_KINDS)})\s*:(.*)", re.IGNORECASE | re.DOTALL)


def parse_instruction(text: str) -> Event:
    """The draft event for an instruction. With no prefix its kind is empty, and the log decides it."""
    return checked(Event(text=text))


def checked(draft: Event) -> Event:
    """The draft with its prefix read and its text tidied, or an InputError that says what is wrong."""
    longest = max(map(len, _texts(draft)))
    if longest > MAX_TEXT:
        raise InputError(f"the instruction has {longest:,} characters; the limit is {MAX_TEXT:,}")
    kind, text = draft.kind.strip().lower(), draft.text
    if not kind and (prefixed := _PREFIX.match(text)):
        kind, text = prefixed[1].lower(), prefixed[2]
    if kind not in ("", *_SENT_KINDS, *INSTRUCTION_KINDS):
        raise InputError(f"the kind {kind!r} is not one of {', '.join(INSTRUCTION_KINDS + _SENT_KINDS)}")
    if draft.skill:
        kind = kind or Kind.STEP
        text = text.strip() or " ".join([draft.skill, *(argument.value for argument in draft.arguments)])
    text = " ".join(text.split())
    if not text and kind in ("", Kind.GOAL, Kind.STEP, Kind.ANSWER, Kind.ASK):
        raise InputError(f"the {kind or 'instruction'} is empty")
    _check_entities(draft)
    return replace(draft, kind=kind, text=text)


def _texts(draft: Event) -> list[str]:
    fields = [draft.text, draft.request_id, draft.kind, draft.skill, draft.caption, draft.note]
    return fields + [max(a.name, a.value, a.entity_id, key=len) for a in draft.arguments]


def _check_entities(draft: Event) -> None:
    if len(draft.entities) > MAX_EVENT_ENTITIES:
        raise InputError(
            f"{len(draft.entities):,} entities came at once; the limit is {MAX_EVENT_ENTITIES:,}"
        )
    for number, entity in enumerate(draft.entities, 1):
        if not (entity.id.strip() or entity.name.strip()):
            raise InputError(f"entity {number} has neither an id nor a name")
        if max(len(entity.id), len(entity.name), len(entity.location)) > MAX_TEXT:
            raise InputError(f"entity {number} has a field longer than {MAX_TEXT:,} characters")
        if not 0 <= entity.confidence <= 1:
            raise InputError(f"the confidence of entity {number} is {entity.confidence}, not 0 to 1")
