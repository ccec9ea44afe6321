"""Weighing the network's moves against those that the words spell out."""

from collections.abc import Mapping
from dataclasses import replace

from stepgraph.language.clauses import Role
from stepgraph.language.narration import Effect
from stepgraph.language.narration.nouns import is_piece
from stepgraph.language.narration.retelling import is_intransitive
from stepgraph.runtime.world.text.moves import Move, is_same
from stepgraph.runtime.world.text.participants import Participant, Participants
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE

Moves = Mapping[Participant, Move]
_SURE = 0.9  # how sure the network must be to overrule the words, or to add to a verb that the lexicon has
_LIKELY = 0.6  # below this, a place that only the network gives is unknown


def decided(who: Participants, predicted: Moves, spelled: Moves) -> dict[Participant, Move]:
    """What becomes of each thing that moves."""
    moves = {}
    for thing in (*who.all, *filter(None, [who.doer])):
        guess, said = predicted.get(thing), spelled.get(thing)
        if guess and is_same(guess.place, thing.location, who) and not said:
            continue
        move = _checked(thing, guess, said, who) if said else guess and _unspelled(thing, guess, predicted, who)
        if move and not is_same(move.place, thing.location, who) or (move and thing.entity and not thing.entity.exists and move.place != GONE):
            place = move.place if who.now.certain else UNKNOWN
            moves[thing] = replace(move, place=place, confidence=move.confidence * thing.chance)
    return moves


def _checked(thing: Participant, guess: Move | None, said: Move, who: Participants) -> Move:
    """The words have a move. The network may choose another of the clause's places for it."""
    if guess is None:
        return said
    if is_same(guess.place, said.place, who):
        return replace(said, confidence=max(guess.confidence, said.confidence))
    rival = guess.place.mention if isinstance(guess.place, Participant) else None
    arrives = who.now.effect in (Effect.PUT, Effect.MOVE, Effect.POUR) and not is_same(guess.place, thing.location, who)
    if rival and arrives and guess.confidence > _SURE and rival.role in (Role.PLACE, Role.DESTINATION):
        named = isinstance(said.place, Participant)
        if not named or (who.now.clause.alternatives and rival.within is not said.place.mention.phrase and not said.place.is_person):
            return replace(guess, origin=UNKNOWN if said.origin is guess.place else said.origin)
    return said


def _unspelled(thing: Participant, guess: Move, predicted: Moves, who: Participants) -> Move | None:
    """Only the network has a move: the verb is a rare one, or it makes one thing from another."""
    now, is_object = who.now, bool(thing.mention and thing.mention.is_object)
    if thing.is_person or now.effect not in (Effect.NONE, Effect.UNLISTED, Effect.MOVE):
        return None
    if guess.origin == GONE:
        return guess if thing.entity is None else None
    if not is_object:
        return None
    if guess.place == GONE:
        converted = any(move.origin == GONE for move in predicted.values()) and not is_piece(thing.name)
        return guess if converted or (now.effect == Effect.UNLISTED and guess.confidence > _SURE) else None
    if now.effect == Effect.UNLISTED:
        nobodys = guess.place == ROBOT and is_intransitive(now.clause)
        return guess if guess.confidence > _LIKELY and not nobodys else replace(guess, place=UNKNOWN)
    goal = guess.place.mention if isinstance(guess.place, Participant) else None
    treated = who.holds(thing) and now.states.keys() - {"locked", "clamped"}  # washed in the sink, and still held
    placed = goal and goal.role in (Role.PLACE, Role.DESTINATION) and not treated
    taken = guess.place == who.hand and now.in_roles(Role.SOURCE)
    return guess if (placed or taken) and guess.confidence > _SURE else None
