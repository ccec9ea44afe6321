"""The moves that a clause spells out, which check and complete the network's."""

from __future__ import annotations

from dataclasses import dataclass

from stepgraph.language.clauses import Role, Tense
from stepgraph.language.narration import PLACES, Effect, Mention, Unstated
from stepgraph.language.narration.nouns import is_fixture, is_listed, is_piece
from stepgraph.language.resolver import same_thing
from stepgraph.language.things import holds_things
from stepgraph.runtime.world.text.implied_places import implied_place, opened_place
from stepgraph.runtime.world.text.names import fitting
from stepgraph.runtime.world.text.participants import Participant, Participants
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.places import attribute
from stepgraph.task.procedures import GONE

RULE_CONFIDENCE = 0.8
Place = Participant | str  # a string is a location as it stands, or GONE
_AT_A_LANDMARK = ("under", "behind", "against")


@dataclass(frozen=True)
class Move:
    """`origin` is where the thing was, if that is told: GONE if it is made, `place` if it is only found.

    `beside` is the preposition of a place that the thing is neither in nor on.
    """

    place: Place
    origin: Place = UNKNOWN
    confidence: float = RULE_CONFIDENCE
    beside: str = ""


def spelled_out(who: Participants) -> dict[Participant, Move]:
    """Where the clause leaves each thing, going by its verb and roles alone."""
    now, things = who.now, who.objects
    if now.effect == Effect.GO:
        return {who.doer: _goal(who) or Move(UNKNOWN)} if who.doer else {}
    if now.effect == Effect.SWAP:
        origins = [_origin(thing, who) if thing.location == UNKNOWN else thing.location for thing in things]
        places = origins[::-1] if len(things) == 2 else [UNKNOWN] * len(things)
        return {t: Move(place, origin) for t, place, origin in zip(things, places, origins, strict=True)}
    moves = {}
    for thing in things:
        if move := _move(thing, who):
            origin = move.place if now.effect == Effect.LOCATE else _origin(thing, who)
            moves[thing] = Move(move.place, origin, beside=move.beside)
    return moves


def _move(thing: Participant, who: Participants) -> Move | None:
    """None if the clause does not say."""
    now, goal, held = who.now, _goal(who), who.holds(thing)
    if now.effect == Effect.TAKE or (now.effect == Effect.CARRY and held):
        return Move(who.hand)
    if now.effect == Effect.DESTROY:
        return Move(GONE)
    if now.effect == Effect.DISCARD:
        return goal or Move(GONE)
    if now.effect == Effect.LOSE:
        sources = who.of(*now.in_roles(Role.SOURCE))
        there = not sources or any(is_same(source, thing.location, who) for source in sources)
        return Move(UNKNOWN) if there else None
    if now.effect in (Effect.NONE, Effect.UNLISTED):
        return _cut(thing, who) if now.states.get("sliced") == "true" else None
    if goal and goal.place == UNKNOWN and now.unstated == Unstated.INSIDE and not now.in_roles(*PLACES):
        goal = None  # "put it in, behind the bottle"
    if goal or now.effect == Effect.LOCATE:
        return goal
    if now.effect in (Effect.MOVE, Effect.CARRY) and now.unstated not in (Unstated.BACK, Unstated.INSIDE):
        return Move(UNKNOWN) if now.unstated == Unstated.AWAY and not held else None
    return Move(implied_place(thing, who))


def _cut(thing: Participant, who: Participants) -> Move | None:
    """A thing is cut where the clause says, and a new slice lies with its whole."""
    origin = _origin(thing, who)
    if thing.entity is None and is_piece(thing.name):
        cut_off = isinstance(origin, Participant) and who.now.in_roles(Role.SOURCE) and origin.name
        whole = cut_off or thing.name.rpartition(" of ")[2]
        for entity in fitting(whole, who.draft)[-1:]:
            if not holds_things(entity.name) and entity.location != who.hand:
                return Move(entity.location)
    return Move(origin) if origin != UNKNOWN and not who.now.in_roles(Role.SOURCE) else None


def _goal(who: Participants) -> Move | None:
    """The place that the clause names for its objects."""
    now = who.now
    goals = [m for m in now.in_roles(*PLACES) if m.preposition not in ("towards", "for")]
    for mention in goals:
        if mention.preposition == "or" or len(who.of(*(m for m in goals if m.role == mention.role))) > 1:
            return Move(UNKNOWN)
        if mention.is_robot or (mention.is_speaker and not who.of(mention)):
            return Move(ROBOT)
        if places := who.of(mention):
            return Move(places[0])
        if mention.is_person:
            return Move(UNKNOWN)
    # "To the left of the sink on the counter" and "in the corner by the door" name it further in.
    landmarks = now.in_roles(Role.LANDMARK)
    for outer in (*goals, *landmarks):
        inner = now.inside(outer, Role.PLACE, Role.DESTINATION)
        if (places := who.of(*inner)) and outer.preposition not in _AT_A_LANDMARK:
            return Move(places[0])
    return next(filter(None, (_beside(mention, who) for mention in landmarks)), None)


def _beside(mention: Mention, who: Participants) -> Move | None:
    """A thing put next to the mug is where the mug is. One put by the door is at the door."""
    landmark, how = next(iter(who.of(mention)), None), mention.preposition
    if landmark is None or how == "far from":
        return None
    if how == "above" and who.now.effect in (Effect.MOVE, Effect.CARRY):
        return None
    if how == "above":  # poured over, draped over, let go over
        return Move(landmark)
    large = is_fixture(landmark.name) or not is_listed(landmark.name) or landmark.is_person
    close = how in _AT_A_LANDMARK or not (holds_things(landmark.name) or landmark.location != UNKNOWN)
    reported = who.now.clause.tense != Tense.COMMAND and how in (*_AT_A_LANDMARK, "by", "near")
    if how == "under" or (large and close) or (reported and landmark.location == UNKNOWN):
        return Move(landmark, beside=how)
    return Move(UNKNOWN if who.holds(landmark) or how == "outside" else landmark.location)


def _origin(thing: Participant, who: Participants) -> Place:
    mentions = who.now.whereabouts(thing.mention) if thing.mention else []
    if named := who.of(*mentions):
        return named[0]
    if thing.entity is None and is_piece(thing.name):  # it lies where its whole was cut
        cut = [
            e for e in who.draft.scene if attribute(e, "sliced") == "true" and same_thing(e.name, thing.name)
        ]
        return cut[-1].location if cut and cut[-1].location != who.hand else UNKNOWN
    if who.now.doer and who.now.effect == Effect.PUT and who.now.in_roles(Role.RECIPIENT):
        return who.hand
    just_opened = who.story and who.story[-1].states.get("open") == "true" and thing.entity is None
    inside, taken = who.now.unstated == Unstated.INSIDE, who.now.effect == Effect.TAKE
    just_opened = who.story and who.story[-1].states.get("open") == "true"
    comes_out = inside if taken else inside and just_opened and who.now.effect == Effect.NONE
    return opened_place(who) if comes_out else UNKNOWN


def is_same(one: Place, other: Place, who: Participants) -> bool:
    """Whether two places are one."""
    first, second = (
        (p.entity.id if p.entity else p.name) if isinstance(p, Participant) else p for p in (one, other)
    )
    return one is other or who.draft.is_same_place(first, second)
