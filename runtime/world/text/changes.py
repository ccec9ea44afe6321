"""Making a happening's moves and states in the draft."""

from collections.abc import Mapping

from stepgraph.language.clauses import Role
from stepgraph.language.narration import Effect, Which, last_moves
from stepgraph.language.narration.nouns import is_a
from stepgraph.language.resolver import same_thing
from stepgraph.runtime.world.text.amounts import (
    COUNT,
    PORTION,
    SOME,
    TAKEN_FROM,
    count_of,
    is_pile,
    join,
    measured,
    part_of,
)
from stepgraph.runtime.world.text.moves import RULE_CONFIDENCE, Move, Place
from stepgraph.runtime.world.text.participants import PERSON, Participant, Participants
from stepgraph.runtime.world.text.states import set_states
from stepgraph.task.facts import PLACED
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.places import attribute
from stepgraph.task.procedures import GONE

_FULL = "full"


def make_changes(who: Participants, moves: Mapping[Participant, Move]) -> None:
    """Change the draft. What is named but stays counts as mentioned, and the objects last of all."""
    tools = who.of(*who.now.in_roles(Role.INSTRUMENT))
    for thing in who.all:
        if thing not in (*who.objects, *moves) and (thing.entity or thing in tools):
            who.draft.describe(who.entity_of(thing), {})
    for thing in dict.fromkeys((*who.objects, *moves)):
        move = moves.get(thing)
        if move and _is_poured_out(thing, who):
            _pour_out(thing, move, who)
        elif move and thing is who.doer:
            _place(who.entity_of(thing), UNKNOWN, _location(move.place, who), move, who)
        elif move:
            _move(thing, move, who)
        else:
            _stay(thing, who)
    _follow(who, moves)


def _location(place: Place, who: Participants) -> str:
    return who.location_in(place) if isinstance(place, Participant) else place


def _stay(thing: Participant, who: Participants) -> None:
    """Take in what the words tell of an object that stays: its state, its number, or where it is."""
    places = who.of(*(m for m in who.now.whereabouts(thing.mention) if m.within)) if thing.mention else []
    found = places and thing.location == UNKNOWN and who.now.clause.action != "find" and not thing.is_person
    place = _location(places[0], who) if found else UNKNOWN
    if thing.entity and thing.entity.exists and found:
        who.draft.place(thing.entity, place, RULE_CONFIDENCE, place)
    if thing.entity is None or who.now.states or who.now.effect == Effect.LOCATE:
        set_states(_part(thing, place, who), who, sure=thing.chance == 1)
    else:
        who.draft.describe(who.entity_of(thing), {}, thing.name)


def _move(thing: Participant, move: Move, who: Participants) -> None:
    origin, place = _location(move.origin, who), _location(move.place, who)
    entity = _unpoured(thing, _part(thing, origin, who), who)
    entity = set_states(_place(entity, origin, place, move, who), who)
    indefinite = thing.mention and thing.mention.said.which in (Which.ANY, Which.FURTHER)
    join(entity, who.draft, counts_as_one=bool(indefinite))


def _part(thing: Participant, origin: str, who: Participants) -> Entity:
    """As much of a thing as its mention means, where it was. A new one enters the world at `origin`."""
    draft, mention, is_new = who.draft, thing.mention, thing.entity is None
    entity = who.entity_of(thing, UNKNOWN if origin == GONE else origin, exists=origin != GONE)
    if mention is None or len(who.of(mention)) > 1:
        return draft.describe(entity, {})
    said = mention.said
    if said.out_of and not count_of(entity):
        return part_of(draft.describe(entity, {COUNT: str(said.out_of)}), mention, draft)
    if who.now.effect == Effect.LOCATE and not said.partitive and (is_new or not who.now.states):
        return draft.describe(entity, {COUNT: str(said.count)} if said.count else {}, thing.name)
    leaves_rest = said.amount and (said.partitive or origin not in (UNKNOWN, GONE)) and who.now.moves
    if is_new and not leaves_rest:
        return draft.describe(entity, measured(mention))
    part = part_of(entity, mention, draft)
    return draft.describe(part, {}, thing.name if part.name == entity.name else "")


def _unpoured(thing: Participant, entity: Entity, who: Participants) -> Entity:
    """If the milk is put away after milk was poured, then what was poured stays where it is."""
    said, moves = thing.mention and thing.mention.said, last_moves(thing.name, who.story)
    definite = said and said.which == Which.SAME and not (said.borrows or said.amount)
    handled = who.now.effect in (Effect.PUT, Effect.TAKE) and who.now.clause.action != "add"
    poured = moves and moves[-1].effect == Effect.POUR and not is_pile(entity)
    places = [m.name for m in moves[-1].mentions if m.name and m.role != Role.SOURCE] if poured else []
    if not (definite and handled and any(same_thing(place, entity.location) for place in places)):
        return entity
    amount = attribute(entity, PORTION) or SOME
    who.draft.describe(who.draft.split_off(entity.name, entity.location), {PORTION: amount})
    return who.draft.describe(entity, {PORTION: ""})


def _is_poured_out(thing: Participant, who: Participants) -> bool:
    """Whether the object is a vessel, so that what is in it moves and it does not."""
    name = thing.mention.name or thing.name if thing.mention else thing.name
    if who.now.effect != Effect.POUR or is_a(name.rpartition(" of ")[2], "substance"):
        return False
    holds = thing.entity and who.draft.index.contents(thing.entity)
    vessel = is_a(name, "holder of things", "vehicle", "kitchen appliance", "labware")
    return bool(holds or vessel or who.now.empties)


def _pour_out(vessel: Participant, move: Move, who: Participants) -> None:
    draft, place, mention = who.draft, _location(move.place, who), vessel.mention
    for inner in (inner for inner in draft.index.contents(who.entity_of(vessel)) if inner.exists):
        part = part_of(inner, mention, draft) if mention and mention.said.amount else inner
        join(_place(part, UNKNOWN, place, move, who), draft)
    set_states(who.entity_of(vessel), who)


def _place(entity: Entity, origin: str, place: str, move: Move, who: Participants) -> Entity:
    """Put the entity there, and keep the attributes that depend on places true."""
    draft = who.draft
    was = origin if entity.location == UNKNOWN and origin != GONE else entity.location
    for location, untrue in ((was, "true"), (place, "false")):
        if (holder := draft.index.find(location)) and attribute(holder, _FULL) == untrue:
            draft.describe(holder, {_FULL: ""})
    taken_from = ""
    if _is_a_hand(place, who):
        taken_from = attribute(entity, TAKEN_FROM) if _is_a_hand(was, who) else was
        taken_from = was if not taken_from and was not in (ROBOT, place) else taken_from
    entity = draft.place(entity, None if place == GONE else place, round(move.confidence, 3), was)
    placed = f"{move.beside} {place}" if move.beside else ""
    return draft.describe(entity, {TAKEN_FROM: "" if taken_from == UNKNOWN else taken_from, PLACED: placed})


def _is_a_hand(location: str, who: Participants) -> bool:
    holder = who.draft.index.find(location)
    return location == ROBOT or bool(holder and attribute(holder, PERSON) == "true")


def _follow(who: Participants, moves: Mapping[Participant, Move]) -> None:
    """A person who takes a thing to another room is in that room, as far as is known."""
    doer = who.doer
    if doer is None or not doer.is_person or not who.now.takes_its_doer_along or not moves:
        return
    place = next(iter(moves.values())).place
    if not isinstance(place, Participant):
        return
    if is_a(place.name, "room", "area") and place.mention and place.mention.preposition in ("to", "into"):
        who.draft.place(who.entity_of(doer), who.location_in(place), RULE_CONFIDENCE)
