"""Making a happening's moves and states in the draft."""

from collections.abc import Mapping

from stepgraph.language.clauses import Role
from stepgraph.language.narration import Effect, Which
from stepgraph.language.narration.nouns import is_a
from stepgraph.language.resolver import same_thing
from stepgraph.runtime.world.text.amounts import COUNT, PORTION, TAKEN_FROM, join, measured, part_of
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
    for thing in who.all:
        if thing not in who.objects and thing not in moves:
            _note(thing, who)
    for thing in dict.fromkeys((*who.objects, *moves)):
        move = moves.get(thing)
        if move and _is_poured_out(thing, who):
            _pour_out(thing, move, who)
        elif move:
            _move(thing, move, who)
        else:
            _note(thing, who)
            if who.now.effect == Effect.LOCATE or who.now.states:
                set_states(_share(thing, who), who)
    _follow(who, moves)


def _location(place: Place, who: Participants) -> str:
    return who.location_in(place) if isinstance(place, Participant) else place


def _note(thing: Participant, who: Participants) -> None:
    """Take in what the words tell of a thing that stays. A landmark that is only passed adds nothing."""
    mention = thing.mention
    if mention is None or (thing.entity is None and mention.role not in (Role.OBJECT, Role.INSTRUMENT)):
        return
    places = who.of(*(m for m in who.now.whereabouts(mention) if m.within))
    found = places and thing.location == UNKNOWN and mention.is_object and who.now.clause.action != "find"
    place = _location(places[0], who) if found and not thing.is_person else UNKNOWN
    if thing.entity is None:
        thing.entity = who.draft.describe(who.entity_of(thing, place), measured(mention))
        return
    entity = who.draft.describe(who.entity_of(thing), {}, thing.name)
    if place != UNKNOWN and entity.exists:
        who.draft.place(entity, place, RULE_CONFIDENCE, place)


def _share(thing: Participant, who: Participants) -> Entity:
    """The part of a thing that its mention means."""
    entity, mention = who.entity_of(thing), thing.mention
    if mention is None or len(who.of(mention)) > 1 or attribute(entity, PORTION) == mention.said.amount != "":
        return entity
    if who.now.effect == Effect.LOCATE and who.now.in_roles(Role.PLACE) + [None] * (not who.now.states) and not mention.said.partitive:
        return who.draft.describe(entity, {COUNT: str(mention.said.count)} if mention.said.count else {})
    return part_of(entity, mention, who.draft)


def _move(thing: Participant, move: Move, who: Participants) -> None:
    draft, mention, is_new = who.draft, thing.mention, thing.entity is None
    origin, place = _location(move.origin, who), _location(move.place, who)
    entity = who.entity_of(thing, UNKNOWN if origin == GONE else origin, exists=origin != GONE)
    entity = draft.describe(entity, {}, thing.name)
    said = mention.said if mention else None
    if said and said.out_of and not attribute(entity, COUNT):
        entity = draft.describe(entity, {COUNT: str(said.out_of)})
    leaves_rest = said and (said.out_of or (said.amount and origin not in (UNKNOWN, GONE, place)))
    if mention and is_new and not leaves_rest:
        stock = who.now.effect == Effect.LOCATE and not mention.said.count
        entity = draft.describe(entity, {} if stock else measured(mention))
    elif mention and thing is not who.doer:
        _leave_poured(thing, who)
        entity = part_of(entity, mention, draft) if said and said.amount and who.now.effect != Effect.LOCATE and len(who.of(mention)) == 1 else _share(thing, who)
    entity = set_states(_place(entity, origin, place, move, who), who) if thing is not who.doer else _place(entity, origin, place, move, who)
    join(entity, draft, counts_as_one=bool(said and said.which in (Which.ANY, Which.FURTHER)))


def _leave_poured(thing: Participant, who: Participants) -> None:
    """If the milk is put away after "poured the milk", then some of it stays where it was poured."""
    moves = [h for h in who.story if h.moves and any(m.name and same_thing(m.name, thing.name) for m in h.objects)]
    whole = moves and moves[-1].effect == Effect.POUR and all(not m.said.amount and m.said.which == Which.SAME for m in moves[-1].objects)
    poured = whole and is_a(thing.name, "substance") and thing.location not in (UNKNOWN, who.hand)
    if poured and who.now.effect == Effect.PUT and thing.mention and not thing.mention.said.borrows and not thing.mention.said.amount:
        who.draft.describe(who.draft.split_off(thing.name, thing.location), {PORTION: "some"})


def _is_poured_out(thing: Participant, who: Participants) -> bool:
    """Whether the object is a vessel, so that what is in it moves and it does not."""
    holds = thing.entity and who.draft.index.contents(thing.entity)
    vessel = " of " not in thing.name and is_a(thing.name, "holder of things", "vehicle", "kitchen appliance", "labware")
    return who.now.effect == Effect.POUR and bool(holds or vessel or (who.now.clause.verb == "empty" and not is_a(thing.name, "substance")))


def _pour_out(vessel: Participant, move: Move, who: Participants) -> None:
    draft, place = who.draft, _location(move.place, who)
    for inner in draft.index.contents(who.entity_of(vessel)):
        if inner.exists:
            part = part_of(inner, vessel.mention, draft) if vessel.mention and vessel.mention.said.amount else inner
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
    if doer is None or not doer.is_person or who.now.effect != Effect.MOVE or not moves:
        return
    place = next(iter(moves.values())).place
    if isinstance(place, Participant) and is_a(place.name, "room", "area") and who.now.clause.verb != "send":
        who.draft.place(who.entity_of(doer), who.location_in(place), RULE_CONFIDENCE)
