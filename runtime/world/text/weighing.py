"""Weighing the network's moves against those that the words spell out."""

from collections.abc import Mapping
from dataclasses import replace

from stepgraph.language.clauses import Role
from stepgraph.language.narration import PLACES, Effect, Mention
from stepgraph.language.narration.idioms.rewriting import is_intransitive
from stepgraph.language.narration.nouns import is_piece
from stepgraph.language.things import holds_things
from stepgraph.runtime.world.text.moves import Move, is_same
from stepgraph.runtime.world.text.participants import Participant, Participants
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE

Moves = Mapping[Participant, Move]
_SURE = 0.9  # how sure the network must be to overrule the words, or to add to a verb that the lexicon has
_UNSPELLED = (Effect.NONE, Effect.UNLISTED, Effect.MOVE)
_FIXING = {"locked", "clamped", "plugged"}
_LIKELY = 0.6  # below this, a place that only the network gives is unknown


def decided(who: Participants, predicted: Moves, spelled: Moves) -> dict[Participant, Move]:
    """What becomes of each thing that moves."""
    moves = {}
    for thing in (*who.all, *filter(None, [who.doer])):
        move, guess = spelled.get(thing), predicted.get(thing)
        if guess:
            move = _checked(thing, guess, move, who) if move else _unspelled(thing, guess, predicted, who)
        if move and _changes(thing, move, who):
            chance = thing.chance * (move.place.chance if isinstance(move.place, Participant) else 1)
            place = move.place if who.now.certain else UNKNOWN
            moves[thing] = replace(move, place=place, confidence=move.confidence * chance)
    return moves


def _changes(thing: Participant, move: Move, who: Participants) -> bool:
    appears = move.origin == GONE or (thing.entity and not thing.entity.exists and move.place != GONE)
    return bool(appears) or not is_same(move.place, thing.location, who)


def _goal_of(move: Move) -> Mention | None:
    """The mention that a move goes to, if the clause has it as a place to be in or on."""
    mention = move.place.mention if isinstance(move.place, Participant) else None
    if mention and mention.preposition in ("left of", "right of"):  # "on the right of the counter"
        return mention if holds_things(mention.name) and mention.within is None else None
    return mention if mention and mention.role in PLACES and mention.preposition != "towards" else None


def _checked(thing: Participant, guess: Move, said: Move, who: Participants) -> Move:
    """The words have a move. Where they name several places, the network chooses among them."""
    if is_same(guess.place, said.place, who):
        origin = guess.origin if _only_describes(thing, said, who) and guess.origin != GONE else said.origin
        return replace(said, origin=origin, confidence=max(guess.confidence, said.confidence))
    rival, goal = _goal_of(guess), _goal_of(said)
    if rival is None or guess.confidence < _SURE or not _changes(thing, guess, who):
        return said
    open_to_doubt = goal is None or (who.now.clause.alternatives and rival.within is not goal.phrase)
    if open_to_doubt and who.now.effect in (Effect.PUT, Effect.MOVE, Effect.POUR):
        return replace(guess, origin=UNKNOWN if said.origin is guess.place else said.origin)
    return said


def _only_describes(thing: Participant, said: Move, who: Participants) -> bool:
    """Whether the words name no source outright, as in "pick up the cup by the lamp on the desk"."""
    if said.origin == UNKNOWN:
        return True
    whole = thing.mention and not (thing.mention.said.count or thing.mention.said.amount)
    described = isinstance(said.origin, Participant) and not who.now.in_roles(Role.SOURCE)
    return bool(whole and described and who.now.effect == Effect.TAKE)


def _unspelled(thing: Participant, guess: Move, predicted: Moves, who: Participants) -> Move | None:
    """Only the network has a move: the verb is a rare one, or it makes one thing from another."""
    now, is_object = who.now, bool(thing.mention and thing.mention.is_object)
    if thing.is_person or now.effect not in _UNSPELLED or not _changes(thing, guess, who):
        return None
    if guess.origin == GONE:
        used = [other.location for other, move in predicted.items() if move.place == GONE]
        place = used[0] if used and guess.place == UNKNOWN else guess.place  # it is made where they were
        return replace(guess, place=place) if thing.entity is None else None
    if not is_object:
        return None
    if guess.place == GONE:
        converted = any(move.origin == GONE for move in predicted.values()) and not is_piece(thing.name)
        return guess if converted or (now.effect == Effect.UNLISTED and guess.confidence > _SURE) else None
    if now.effect == Effect.UNLISTED:
        nobodys = guess.place == ROBOT and is_intransitive(now.clause)
        return guess if guess.confidence > _LIKELY and not nobodys else replace(guess, place=UNKNOWN)
    treated = who.holds(thing) and now.states.keys() - _FIXING  # washed in the sink, and still held
    placed = (goal := _goal_of(guess)) and goal not in now.products and not treated
    taken = guess.place == who.hand and now.in_roles(Role.SOURCE)
    return guess if (placed or taken) and guess.confidence > _SURE else None
