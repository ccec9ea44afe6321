"""Weighing the network's moves against those that the words spell out, and making them."""

from collections.abc import Mapping
from dataclasses import replace

from stepgraph.language.clauses import Role
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.runtime.world.text.amounts import TAKEN_FROM, join, measured, part_of
from stepgraph.runtime.world.text.mentions import motion_of
from stepgraph.runtime.world.text.moves import Move, Place
from stepgraph.runtime.world.text.participants import Participant, Participants
from stepgraph.runtime.world.text.states import is_uncertain
from stepgraph.task.messages import UNKNOWN, Entity
from stepgraph.task.procedures import GONE

Moves = Mapping[Participant, Move]
_SURE = 0.9


def decided(cast: Participants, predicted: Moves, spelled: Moves) -> dict[Participant, Move]:
    """What becomes of each thing that moves."""
    moves = {}
    for thing in cast.all:
        guess, said = predicted.get(thing), spelled.get(thing)
        move = (
            _weighed(thing, guess, said, cast)
            if said
            else guess
            if guess and _allowed(thing, guess, cast, predicted, spelled)
            else None
        )
        if move and not _same(move.place, thing.location, cast):
            doubtful = any(is_uncertain(mention.clause) for mention in thing.mentions)
            moves[thing] = replace(move, place=UNKNOWN) if doubtful else move
    return moves


def _weighed(thing: Participant, guess: Move | None, said: Move, cast: Participants) -> Move:
    if guess is None:
        return said
    origin = said.origin if said.origin != UNKNOWN and guess.origin != GONE else guess.origin
    said = replace(said, origin=origin)
    if _same(guess.place, said.place, cast):
        return replace(said, confidence=max(guess.confidence, said.confidence))
    if _same(guess.place, thing.location, cast):
        later = (
            said.clause is not cast.act.clauses[-1]
            and thing.location == cast.hand
            and guess.confidence > _SURE
        )
        return guess if later else said
    if said.place == UNKNOWN and guess.place != GONE and guess.confidence > _SURE and not _is_given(said):
        return replace(guess, origin=origin)
    clause = said.clause
    if clause and isinstance(guess.place, Participant) and isinstance(said.place, Participant):
        rival = any(
            mention.clause is clause and mention.role != Role.SOURCE for mention in guess.place.mentions
        )
        if rival and not said.place.is_person:
            return replace(guess, origin=origin) if guess.confidence > _SURE else said
    return said


def _is_given(move: Move) -> bool:
    return bool(move.clause and motion_of(move.clause) == Motion.GIVE)


def _allowed(thing: Participant, guess: Move, cast: Participants, predicted: Moves, spelled: Moves) -> bool:
    """Whether the network may make a move that no clause spells out."""
    if thing.is_person:
        return False
    if not thing.mentions:  # it is only held
        others = [other for other in cast.all if other.mentions and other.location == cast.hand]
        moving = any(
            motion_of(clause) not in (Motion.GO, Motion.TAKE) and not lexicon().action(clause.action).state
            for clause in cast.act.clauses
        )
        return not others and moving and not any(other.mentions for other in spelled)
    actions = [lexicon().action(mention.clause.action) for mention in thing.mentions if mention.is_object]
    if guess.place == GONE and any(action.state for action in actions):
        return any(move.origin == GONE for move in predicted.values())  # cut into something else
    return True


def _same(one: Place, other: Place, cast: Participants) -> bool:
    def identity(place: Place) -> object:
        if isinstance(place, Participant):
            return place.entities[-1].id if place.entities else place.name
        holder = cast.draft.index.find(place)
        return holder.id if holder else place

    return identity(one) == identity(other)


def make_moves(cast: Participants, moves: Moves) -> None:
    """Change the draft. What is named but stays is noted too, unless it is only passed."""
    draft = cast.draft
    for thing in cast.all:  # where new things were comes first, since they may be places too
        move = moves.get(thing)
        if move and not thing.entities and isinstance(move.origin, str):
            _enter(thing, move.origin, cast)
    for thing in cast.all:
        if (
            thing not in moves
            and any(m.role in (Role.OBJECT, Role.INSTRUMENT, Role.CONTENT) for m in thing.mentions)
            and not thing.entities
        ):
            _enter(thing, UNKNOWN, cast)
        if thing.mentions and thing not in moves:
            thing.entities = [
                draft.describe(
                    entity,
                    {},
                    thing.name if len(thing.entities) == 1 and thing.name != entity.name.lower() else "",
                )
                for entity in thing.entities
            ]
    for thing, move in moves.items():
        origin, place = (_location(place, cast) for place in (move.origin, move.place))
        if not thing.entities:
            _enter(thing, origin, cast)
        moving = _contents(thing, move, cast)
        if not moving:
            moving = thing.entities = _share(thing, move, cast)
        for entity in moving:
            _move(entity, origin, place, move.confidence, cast)


def _location(place: Place, cast: Participants) -> str:
    return cast.location_in(place) if isinstance(place, Participant) else place


def _enter(thing: Participant, origin: str, cast: Participants) -> None:
    """Add a new thing as it was. Some of a stuff leaves the rest where it came from."""
    (entity,) = cast.entities_of(thing, UNKNOWN if origin == GONE else origin, exists=origin != GONE)
    mention = thing.mentions[0]
    leaves_rest = mention.said.amount and origin not in (UNKNOWN, GONE) and mention.clause.verb != "be"
    if not leaves_rest:
        thing.entities = [
            cast.draft.describe(
                entity, measured(mention) if mention.clause.verb != "be" or mention.said.count else {}
            )
        ]
        thing.is_whole = True


def _share(thing: Participant, move: Move, cast: Participants) -> list[Entity]:
    if thing.is_whole or len(thing.entities) > 1 or not thing.mentions:
        return thing.entities
    entity = cast.draft.index.by_id[thing.entities[0].id]
    if entity.name.lower() != thing.name:
        entity = cast.draft.describe(entity, {}, thing.name)
    thing.is_whole = True
    if move.clause and move.clause.verb == "be":
        return [
            cast.draft.describe(entity, measured(thing.mentions[0]) if thing.mentions[0].said.count else {})
        ]
    return [part_of(entity, thing.mentions[0], cast.draft)]


def _contents(thing: Participant, move: Move, cast: Participants) -> list[Entity]:
    """What is in a vessel that is poured out."""
    poured = move.clause and motion_of(move.clause) == Motion.POUR
    return [
        inner
        for entity in thing.entities
        if poured
        for inner in cast.draft.index.contents(entity)
        if inner.exists
    ]


def _move(entity: Entity, origin: str, place: str, confidence: float, cast: Participants) -> None:
    draft = cast.draft
    was = draft.index.by_id[entity.id].location
    was = origin if was == UNKNOWN and origin != GONE else was
    entity = draft.place(entity, None if place == GONE else place, round(confidence, 3), was)
    taken = place == cast.hand and was not in (UNKNOWN, place)
    join(draft.describe(entity, {TAKEN_FROM: was if taken else ""}), draft)
