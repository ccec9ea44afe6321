"""Requests whose words can be taken two ways, taken in the way that the world makes sense of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.goals.quantifiers import is_general
from stepgraph.language.goals.reading.draft import Draft
from stepgraph.language.goals.reading.outcomes import question
from stepgraph.language.goals.reading.own_skills import phrased
from stepgraph.language.goals.reading.remarks import out_of_place
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import IT, MOVES, RULING_OUT, TARGETS, Intent, Request
from stepgraph.language.lexicon import lexicon


def in_context(request: Request, later: Sequence[Request], draft: Draft, *, alone: bool) -> Request:
    """A request as the world, the skills and the `later` requests make it. `alone`: there is no other."""
    world, clause = draft.world, request.clause
    commanded = clause.tense == Tense.COMMAND and clause.stance == Stance.ASSERTED and not clause.agent
    if commanded and (not request.is_command or (request.implied and not clause.verb)):
        own = phrased(request, world.skills)  # "dock" and "look around" may be skills, but not "wait, ..."
        whole = own and (len(own.filled) == len(own.skill.parameters) or clause.action == "say")
        request = Request(Intent.OTHER, clause) if own and whole and not own.everyday else request
    if not request.is_command:
        return request
    if request.implied and not alone:
        return _beside_others(request, later, draft)
    if request.intent == Intent.CLEAR and later and _announces(request, later[0], world):
        return replace(request, intent=Intent.HEADING)
    if request.intent == Intent.LEAVE and request.states == (("hot", "false"),):  # "keep it cold"
        return Request(Intent.STORE, replace(clause, action="refrigerate", states=(), ensured=True))
    if request.intent == Intent.TAKE and clause.verb in ("gather", "collect") and not later:
        return _gathered_into(request, world)
    if request.intent in (Intent.FIND, Intent.PLACE) and not later and (stop := _stop_in(request, world)):
        return Request(Intent.GO, clause).with_links([Link(Role.DESTINATION, "to", stop)])
    if clause.alternatives and request.intent in (Intent.PLACE, Intent.STORE, Intent.FETCH):
        first, *others = (request.with_links(links) for links in (clause.links, *clause.alternatives))
        placing = clause.action != "give" or clause.verb == "serve"
        readings = [first, *(other for other in others if other.targets and placing)]
        request = min(readings, key=lambda reading: _flaws(reading, world))
    if request.intent == Intent.PLACE and not clause.verb and _flaws(request, world)[1]:
        return replace(request, intent=Intent.REMARK)  # "dirty cup on the desk" says where it is
    onward = later and later[0].intent in MOVES and all(p.is_pronoun for p in later[0].clause.objects)
    if request.intent == Intent.PLACE and onward and not clause.ensured:
        return _before_a_move(request, world)
    return _if_already_so(request, draft) if request.intent == Intent.PLACE and clause.ensured else request


def _stop_in(request: Request, world: World) -> tuple[NounPhrase, ...]:
    """Where "find the desk" and "park at the desk" send a robot that drives."""
    clause = request.clause
    parks = clause.verb in ("park", "stand") and not clause.objects
    said = clause.phrases() if world.drives and (parks or request.intent == Intent.FIND) else ()
    things = world.ids(*said)
    return said if things and len(clause.links) == 1 and not any(map(world.is_movable, things)) else ()


def _before_a_move(request: Request, world: World) -> Request:
    """Words that only pick a thing out: "move the cup and put it...", "the cup on the desk, put it..."."""
    clause, places = request.clause, request.targets
    if clause.action == "move" and not request.links(*TARGETS, Role.LANDMARK, Role.PLACE):
        return replace(request, intent=Intent.TAKE)
    there = [
        replace(p, links=(*p.links, *(replace(k, role=Role.PLACE) for k in places))) for p in clause.objects
    ]
    if not clause.verb and all(map(world.has, there)):
        return replace(request, intent=Intent.REMARK).with_links([Link(Role.OBJECT, "", tuple(there))])
    return request


def _gathered_into(request: Request, world: World) -> Request:
    """ "Gather the toys in the box", where they are not there yet, says where they go."""
    *others, last = request.clause.objects or (IT,)
    if not last.links or last.links[-1].preposition not in ("in", "on"):
        return request
    if world.has(last):
        if last.plural and world.ids(last) != world.ids(last.unlinked):
            raise question(f'Does "{request.clause.text}" mean from there, or to there?')
        return request
    placing = replace(request, intent=Intent.PLACE).with_links(
        [replace(last.links[-1], role=Role.DESTINATION)]
    )
    return placing.with_objects((*others, replace(last, links=last.links[:-1])))


def as_end_state(requests: Sequence[Request], world: World) -> Sequence[Request]:
    """Statements as requests, if they say how it is to end: "the cup is in the sink", and it is not."""
    stated = all(
        request.intent == Intent.REMARK
        and request.clause.agent is None
        and (request.clause.tense, request.clause.stance) == (Tense.PRESENT, Stance.ASSERTED)
        and request.clause.action in ("be", "open", "close", "turn on", "turn off")
        and bool(request.states) != bool(request.links(Role.PLACE))
        for request in requests
    )
    if not stated or not any(out_of_place(request, world) for request in requests):
        return requests
    return [
        Request(Intent.SET if r.states else Intent.PLACE, replace(r.clause, ensured=True), r.states)
        for r in requests
    ]


def _beside_others(request: Request, later: Sequence[Request], draft: Draft) -> Request:
    """Next to an outright request, "I need a break" is talk, and "the tap is still on" is in doubt."""
    world, clause = draft.world, request.clause
    things = world.ids(*(phrase.unlinked for phrase in clause.objects))
    remark = replace(request, intent=Intent.REMARK)
    if request.intent == Intent.FETCH:
        heads = [phrase.head for phrase in clause.objects if lexicon().is_thing(phrase.head)]
        return request if things or not all(world.is_a(head, "intangible") for head in heads) else remark
    if things and all(other.implied for other in later) and all(change.implied for change in draft.changes):
        return request
    again = [p for other in later if other.states or other.intent in RULING_OUT for p in other.clause.objects]
    covered = things & (draft.worked | world.ids(*again)) or any(phrase.is_pronoun for phrase in again)
    if not things or covered or request.intent != Intent.SET:  # "it will melt" explains the request beside it
        return remark
    raise question(f'Should I do something about "{clause.text}"? Please say the whole goal.')


def _announces(request: Request, following: Request, world: World) -> bool:
    """Whether "clear the table" only introduces the requests that say what goes where."""
    places, things = world.ids(*request.clause.objects), following.clause.objects
    if request.targets or following.intent not in MOVES or len(places) != 1:
        return False
    on_it = any(places & {*world.around(thing)} for thing in world.ids(*things))
    return on_it or any(is_general(phrase) and not phrase.is_pronoun for phrase in things)


def _if_already_so(request: Request, draft: Draft) -> Request:
    """ "They should be on the sofa" and "I need the book on the desk" may only say where a thing is."""
    world, clause = draft.world, request.clause
    places = tuple(Link(Role.PLACE, "in", link.phrases) for link in request.links(*TARGETS, Role.PLACE))
    if clause.action == "be" and clause.objects and clause.objects[0].is_pronoun and draft.moves:
        there = world.ids(*(phrase for link in places for phrase in link.phrases))
        if any(there & {*world.around(thing)} for thing in draft.moves[-1].things.things):
            return replace(request, intent=Intent.REMARK)
    described = [phrase.plus(*places) for phrase in clause.objects]
    there_now = all(phrase.determiner != "a" and world.has(phrase) for phrase in described)
    every = world.ids(*described) == world.ids(*clause.objects) or not any(p.plural for p in described)
    if clause.action == "want" and world.speaker and there_now and every:
        return replace(request, intent=Intent.FETCH).with_links([Link(Role.OBJECT, "", tuple(described))])
    return request


def _flaws(reading: Request, world: World) -> tuple[bool, bool, bool]:
    """Whether a reading names what is not there, asks for what is so already, or rests on what is unseen."""
    clause = reading.clause
    named = [phrase for phrase in clause.phrases() if phrase.links]
    things, places = world.ids(*clause.objects), world.ids(*clause.phrases(*TARGETS))
    idle = not clause.ensured and bool(things) and all(world.place(thing) in places for thing in things)
    found = [world.resolver.find(replace(p, head="thing") if p.is_pronoun else p) for p in named]
    return any(not each.entities or each.doubtful for each in found), idle, any(e.unverified for e in found)
