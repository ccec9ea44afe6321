"""How a fact is known: the event that last changed it, and what stood behind that event."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone

from stepgraph.runtime.world.questions.lookup import value_of
from stepgraph.task.history import FOLDED
from stepgraph.task.messages import UNKNOWN, Entity, Event
from stepgraph.task.places import former_ids
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Kind, Source

Past = Sequence[tuple[Event, Scene]]  # the events that stand, oldest first, each with the scene after it

_WALL_CLOCK = 1_000_000_000  # a stamp below this many seconds is simulated time
_SOURCES: dict[str, str] = {
    Source.WORLD: "the world file says so",
    Source.OBSERVATION: "it was observed there",
    Source.SKILL: "a skill put it there",
    Source.TEXT: "a step said so",
    Source.CAPTION: "a guess from a camera caption",
}


@dataclass(frozen=True)
class Change:
    """An event, with an entity on either side of it. `before` is None if the event first told of it."""

    event: Event
    before: Entity | None
    after: Entity


def changes(past: Past, entity: Entity, fact: Callable[[Entity], object]) -> list[Change]:
    """The events that changed one fact about an entity, the latest first."""
    found: list[Change] = []
    before, ids = None, {entity.id, *former_ids(entity)}
    for number, (event, scene) in enumerate(past):
        after = next((other for other in scene if other.id in ids), None)
        if event.kind in (Kind.RESET, Kind.SNAPSHOT):
            found = []
        elif after and (before is None or fact(before) != fact(after)):
            if event.kind in (Kind.FAILED, Kind.CHECK):  # it took back the step before it
                del found[-1:]
            elif FOLDED in event.extras:  # it is no longer known when
                found = []
            elif number or (event.text and event.kind == Kind.STEP and after.stamp == event.header.stamp):
                found.append(Change(event, before, after))
        before = after
    return found[::-1]


def place_of(entity: Entity) -> str | None:
    """An entity's location, or None if it does not exist."""
    return (entity.location or UNKNOWN) if entity.exists else None


def how_placed(entity: Entity, past: Past) -> str:
    """Why the entity is believed to be where it is, in a few words."""
    if entity.source == Source.OBSERVATION and entity.exists and not entity.seen:
        return "it was observed there, but is not seen now"
    if entity.source in (Source.TEXT, Source.SKILL) and (moves := changes(past, entity, place_of)):
        return cause(moves[0].event)
    return _SOURCES.get(entity.source, _SOURCES[Source.WORLD])


def how_described(entity: Entity, attribute: str, past: Past) -> str:
    """Why one of the entity's attributes is believed to have its value, in a few words."""
    if found := changes(past, entity, lambda other: value_of(other, attribute)):
        return cause(found[0].event)
    if entity.source == Source.OBSERVATION:
        return "it was observed so"
    from_start = entity.source in (Source.WORLD, "") and not (past and past[0][0].revision > 1)
    return _SOURCES[Source.WORLD] if from_start else "no recent event has changed that"


def cause(event: Event) -> str:
    """An event as the reason for a fact."""
    if event.kind != Kind.STEP:
        return f"from {'an observation' if event.kind == Kind.OBSERVATION else 'a caption'}, {_moment(event)}"
    return f'from the {"skill" if event.skill else "step"} "{event.text}", {_moment(event)}'


def _moment(event: Event) -> str:
    seconds, revision = event.header.stamp.nanoseconds / 1e9, f"revision {event.revision}"
    if seconds >= _WALL_CLOCK:
        return f"{revision}, {datetime.fromtimestamp(seconds, timezone.utc):%Y-%m-%d %H:%M:%S} UTC"
    return f"{revision}, at {seconds:.1f} s" if seconds else revision
