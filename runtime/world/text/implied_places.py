"""Where a thing goes when the step names no place: "put it back", "put it in", "put it down"."""

from stepgraph.language.clauses import Role
from stepgraph.language.narration import PLACES, Effect, Mention, Unstated, last_moves
from stepgraph.language.narration.nouns import is_a
from stepgraph.language.resolver import same_thing
from stepgraph.runtime.world.text.amounts import TAKEN_FROM, count_of
from stepgraph.runtime.world.text.names import fitting
from stepgraph.runtime.world.text.participants import Participant, Participants
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.places import attribute
from stepgraph.task.vocabulary import Source

_REACH = 3  # happenings
_VESSELS = ("container", "kitchen appliance", "labware")


def implied_place(thing: Participant, who: Participants) -> str:
    """The location that the story so far implies, or `?`."""
    unstated = who.now.unstated
    if unstated == Unstated.BACK:
        return _former_place(thing, who)
    if unstated == Unstated.INSIDE:
        return _filled_place(thing, who)
    if unstated == Unstated.HERE and (here := _here(who)) != UNKNOWN:
        return here
    if who.now.clause.action == "give" and (asker := _asker(who)):
        return _location(asker, who)
    # What a person carried somewhere and then put down is still there.
    just_moved = who.story and who.story[-1].effect in (Effect.MOVE, Effect.CARRY) and not who.holds(thing)
    return thing.location if unstated == Unstated.HERE and just_moved else UNKNOWN


def opened_place(who: Participants) -> str:
    """The container that was opened last and not closed since, or `?`."""
    last = [earlier for earlier in who.story if earlier.happens and "open" in earlier.states][-1:]
    opened = [m for h in last if h.states["open"] == "true" for m in h.objects if not is_a(m.name, "closure")]
    opened = [mention for mention in opened if mention.is_thing and mention.name]
    return _location(opened[0], who) if opened else UNKNOWN


def _former_place(thing: Participant, who: Participants) -> str:
    """Back is to the giver for what is given, and otherwise to where it was before it was picked up."""
    moves, entity = last_moves(thing.name, who.story), thing.entity
    origin = attribute(entity, TAKEN_FROM) if entity and entity.source == Source.TEXT else ""
    handed = moves and moves[-1].in_roles(Role.RECIPIENT) and who.now.doer
    if handed and (who.now.hands_over or not origin):
        return _location(moves[-1].doer, who) if moves[-1].doer else ROBOT
    lenders = [m for h in moves[-1:] for m in h.in_roles(Role.SOURCE) if m.is_person]
    if lenders and who.now.clause.action in ("give", "return"):
        return _location(lenders[0], who)
    if origin:
        return origin
    if moves and (sources := moves[-1].whereabouts(moves[-1].objects[-1])):
        return _location(sources[0], who)
    supply = [e for e in fitting(thing.name, who.draft) if e.exists and count_of(e) and e is not entity]
    if entity and count_of(entity) and supply:  # to the pile that they came from, which has the first id
        if len(supply) == 1 and supply[0].id < entity.id:
            return supply[0].location
        starts = moves[0].in_roles(*PLACES) if moves and moves[0].effect == Effect.LOCATE else []
        only_start = len(starts) == 1 and all(h.effect != Effect.LOCATE for h in moves[1:])
        return _location(starts[0], who) if only_start else UNKNOWN
    rests = [place for earlier in moves for place in earlier.in_roles(*PLACES)[:1]]
    if len(rests) > 1 and not who.holds(thing):
        return _location(rests[-2], who)
    opened = opened_place(who)
    return thing.location if opened == UNKNOWN and _was_used(thing, who) else opened


def _was_used(thing: Participant, who: Participants) -> bool:
    """Whether it must have been picked up unsaid since it was placed, as a phone that was answered."""
    if who.holds(thing) or is_a(thing.location, "floor", "ground"):
        return False
    for last in (h for h in reversed(who.story) if any(same_thing(m.name, thing.name) for m in h.objects)):
        handled = last.happens and last.clause.action not in ("be", "see", "find")
        return handled and last.effect in (Effect.NONE, Effect.POUR)
    return False


def _asker(who: Participants) -> Mention | None:
    """The other person who has just asked for something, and so gets what is "handed over"."""
    others = [h.doer for h in who.story[-2:] if h.asks and h.doer and h.doer.is_person and h.doer.name]
    return next((m for m in others if m.name != who.now.doer_name), None)


def _filled_place(thing: Participant, who: Participants) -> str:
    """In is into what was just opened or filled. More of a thing goes where the others are."""
    for earlier in reversed(who.story[-_REACH:]):
        if earlier.states.get("open") == "true" and (opened := opened_place(who)) != UNKNOWN:
            return opened
        more = any(m.name and same_thing(m.name, thing.name) for m in earlier.objects)
        goals = earlier.in_roles(*PLACES) if earlier.happens else []
        named = [m for m in (*goals, *earlier.mentions) if m.role != Role.SOURCE]
        vessels = [m for m in named if is_a(m.name, *_VESSELS) and not same_thing(m.name, thing.name)]
        if (more and goals) or (vessels and earlier.effect != Effect.TAKE):
            return _location((goals if more and goals else vessels)[0], who)
        if earlier.unstated == Unstated.INSIDE and earlier.effect == Effect.PUT and earlier.objects:
            added = fitting(earlier.objects[-1].name, who.draft)
            return added[-1].location if added else UNKNOWN
    piles = [e for e in fitting(thing.name, who.draft) if e.exists and count_of(e) and e is not thing.entity]
    return piles[0].location if len(piles) == 1 else UNKNOWN


def _here(who: Participants) -> str:
    """Where the doer has just gone, or what it has just held the thing over; or `?`."""
    if not who.story or not (last := who.story[-1]).happens or last.doer_name != who.now.doer_name:
        return UNKNOWN
    over = [m for m in last.mentions if m.preposition == "above" and m.name]
    arrived = last.in_roles(Role.DESTINATION) if last.effect in (Effect.GO, Effect.CARRY) else []
    goals = over or [m for m in arrived if m.is_thing and m.name and m.preposition != "towards"]
    return _location(goals[0], who) if goals else UNKNOWN


def _location(mention: Mention, who: Participants) -> str:
    known = fitting(mention.name, who.draft) if mention.name else []
    return who.draft.place_name(known[-1]) if known else mention.name or UNKNOWN
