"""The moves that a clause spells out, which check and complete the network's."""

from __future__ import annotations

from dataclasses import dataclass

from stepgraph.language.clauses import Clause, Role
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration import is_carrying, says_back, says_inside
from stepgraph.runtime.world.text.amounts import TAKEN_FROM, count_of
from stepgraph.runtime.world.text.identity import fitting
from stepgraph.runtime.world.text.mentions import PLACES, Mention, motion_of
from stepgraph.runtime.world.text.participants import Participant, Participants
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.places import attribute
from stepgraph.task.procedures import GONE

RULE_CONFIDENCE = 0.8
Place = Participant | str  # a string is a location as it stands, or GONE


@dataclass(frozen=True)
class Move:
    """`origin` is where the thing was, if the words tell: GONE if it is made, `place` if it is only found there."""

    place: Place
    origin: Place = UNKNOWN
    confidence: float = RULE_CONFIDENCE
    clause: Clause | None = None


def spelled_out(cast: Participants) -> dict[Participant, Move]:
    """Where the act's clauses leave each thing, going by their verbs and roles alone."""
    moves: dict[Participant, Move] = {}
    for clause in cast.act.clauses:
        for thing in _moved(clause, cast):
            now = moves[thing].place if thing in moves else thing.location
            if (place := _place(clause, thing, now, cast)) is not None and place is not thing:
                origin = moves[thing].origin if thing in moves else _origin(clause, thing, place, cast)
                moves[thing] = Move(place, origin, clause=clause)
    return moves


def _moved(clause: Clause, cast: Participants) -> list[Participant]:
    objects = [mention for mention in cast.act.said_in(clause) if mention.is_object]
    motion = motion_of(clause)
    if motion == Motion.GO:
        return [cast.doer] if cast.doer else []
    opens_hand = clause.action == "open" and any(mention.is_robot for mention in objects)
    if opens_hand or (clause.action == "release" and not objects):
        return [thing for thing in cast.all if thing.location == cast.hand]
    return cast.of(*objects)


def _place(clause: Clause, thing: Participant, now: Place, cast: Participants) -> Place | None:
    """None if the clause does not say."""
    motion, action, held = motion_of(clause), lexicon().action(clause.action), now == cast.hand != UNKNOWN
    target = _target(clause, cast, PLACES)
    if clause.action == "have":
        return cast.hand if clause.agent else None
    if motion == Motion.TAKE:
        return cast.hand
    if held and is_carrying(clause) and not (isinstance(target, Participant) and target.is_person):
        return now
    if motion == Motion.DESTROY or (
        clause.action == "use"
        and any(map(count_of, thing.entities))
        and any(m.said.count for m in thing.mentions)
    ):
        return GONE
    if motion == Motion.DISCARD:
        return target or GONE
    if clause.verb == "be" or motion == Motion.GO:
        return target or _target(clause, cast, (Role.LANDMARK,), "under")
    if action.state == ("sliced", "true"):
        return _within(thing, cast)
    if (
        clause.action in ("open", "release")
        and held
        and not target
        and (clause.action == "release" or not thing.mentions)
    ):
        return _below(clause, cast) or UNKNOWN
    if motion in (Motion.NONE, Motion.MAKE) and not (held and says_back(clause)):
        return None
    if target or (target := _target(clause, cast, (Role.LANDMARK,), "under")):
        return target
    if says_back(clause) and (
        origin := "".join(attribute(entity, TAKEN_FROM) for entity in thing.entities[:1])
    ):
        return origin
    if (says_inside(clause) or says_back(clause)) and (container := _opened(clause, cast)):
        return container
    return UNKNOWN if (held and motion != Motion.MOVE) or motion == Motion.GIVE else None


def _origin(clause: Clause, thing: Participant, place: Place, cast: Participants) -> Place:
    if (
        clause.verb == "be"
        or clause.action == "have"
        or (cast.doer and not cast.doer.is_person and place == cast.hand)
    ):
        return place
    found = _target(clause, cast, (Role.SOURCE,)) or _within(thing, cast)
    return (
        found
        or (motion_of(clause) == Motion.TAKE and says_inside(clause) and _opened(clause, cast))
        or UNKNOWN
    )


def _target(
    clause: Clause, cast: Participants, roles: tuple[Role, ...], preposition: str = ""
) -> Place | None:
    """The place that the clause names in the first of these roles that it has."""
    for role in roles:
        links = [
            link
            for link in clause.links
            if link.role == role and not link.negated and preposition in ("", link.preposition)
        ]
        for mention in cast.act.said_in(clause):
            if (
                mention.role == role
                and not mention.within
                and links
                and links[0].preposition not in ("towards", "for")
            ):
                if links[0].either:
                    return UNKNOWN
                if mention.is_robot or (mention.phrase.head == "me" and cast.act.doer):
                    return ROBOT
                return next(iter(cast.of(mention)), UNKNOWN if mention.is_person else None)
    return None


def _within(thing: Participant, cast: Participants) -> Participant | None:
    """The table of "the mug on the table"."""
    phrases = [mention.phrase for mention in thing.mentions]
    inner = [m for m in cast.act.mentions if m.role == Role.PLACE and m.within and m.within.phrase in phrases]
    return next(iter(cast.of(*inner)), None)


def _recent(clause: Clause, cast: Participants) -> list[Mention]:
    """The mentions before a clause, the latest first."""
    end = next((n for n, mention in enumerate(cast.story) if mention.clause is clause), len(cast.story))
    return [mention for mention in reversed(cast.story[:end]) if mention.is_thing and mention.said.name]


def _location(mention: Mention, cast: Participants) -> Place:
    known = fitting(mention.said.name, cast.draft)
    return next(iter(cast.of(mention)), None) or (
        cast.draft.place_name(known[-1]) if known else mention.said.name
    )


def _opened(clause: Clause, cast: Participants) -> Place | None:
    """What was opened last, and not shut since."""
    last = next(
        (
            m
            for m in _recent(clause, cast)
            if m.is_object and m.clause.action in ("open", "close") and m.clause.happens
        ),
        None,
    )
    return _location(last, cast) if last and last.clause.action == "open" else None


def _below(clause: Clause, cast: Participants) -> Place | None:
    """What the clause before held the thing over."""
    recent = _recent(clause, cast)
    for mention in (mention for mention in recent if mention.clause is recent[0].clause):
        links = (*mention.clause.links, *(mention.within.phrase.links if mention.within else ()))
        if any(link.preposition == "above" and mention.phrase in link.phrases for link in links):
            return _location(mention, cast)
    return None
