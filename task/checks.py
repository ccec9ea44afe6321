"""What a step claims to have changed, what the camera makes of that, and the events that tell it."""

from dataclasses import dataclass

from stepgraph.task.messages import Event, KeyValue
from stepgraph.task.vocabulary import Kind, Term

# Keys of `extras`. docs/checker.md explains each.
STEP, VERDICT, PROBABILITY = "step", "verdict", "probability"
BEFORE_STAMP, CHECKING = "before_stamp", "checking"

Corners = tuple[float, float, float, float]  # left, top, right and bottom, as shares of a picture's sides


class Verdict(Term):
    CONFIRMED = "confirmed"
    CONTRADICTED = "contradicted"
    UNSURE = "unsure"


class Change(Term):
    """What a step does to a thing. One that is `HANDLED` moves or changes shape in some other way.

    `OTHER` is any part of a step that a camera cannot check. It keeps the step from being confirmed.
    """

    PLACED = "placed"
    HELD = "held"
    OPENED = "opened"
    SHUT = "shut"
    HANDLED = "handled"
    OTHER = "other"


@dataclass(frozen=True)
class Claim:
    """`thing` and `target` are names to look for. A thing is `PLACED` in or on its target."""

    change: Change
    thing: str
    target: str = ""


@dataclass(frozen=True)
class Check:
    """`probability` is that the step worked; it is one half where the camera can tell nothing.

    `boxes` are where the named things were before the step. A `blind` camera is frozen or covered.
    """

    verdict: Verdict = Verdict.UNSURE
    probability: float = 0.5
    reason: str = ""
    boxes: tuple[tuple[str, Corners], ...] = ()
    blind: bool = False


def extra(event: Event, key: str) -> str:
    """The value of one of an event's `extras`, or "" if it has none."""
    return next((pair.value for pair in event.extras if pair.key == key), "")


def naming(step: Event) -> KeyValue:
    """The extra by which a later event says that it is about this step."""
    return KeyValue(STEP, str(step.revision))


def contradicts(event: Event, step: Event) -> bool:
    """Whether `event` is a check which finds that `step` did not work."""
    about = event.kind == Kind.CHECK and naming(step) in event.extras
    return about and extra(event, VERDICT) == Verdict.CONTRADICTED


def withdraws(event: Event, step: Event) -> bool:
    """Whether `event` says that `step`, which was reported as done, failed after all."""
    return event.kind == Kind.FAILED and naming(step) in event.extras
