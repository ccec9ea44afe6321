"""Requests whose words can be taken two ways, taken in the way that the world makes sense of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.goals.quantifiers import is_general
from stepgraph.language.goals.requests import IT, MOVES, TARGETS, Intent, Request
from stepgraph.language.lexicon import lexicon
from stepgraph.runtime.advice.goals.reading.draft import Draft
from stepgraph.runtime.advice.goals.reading.outcomes import Question, Unclear
from stepgraph.runtime.advice.goals.reading.own_skills import phrased
from stepgraph.runtime.advice.goals.reading.world import World


def in_context(request: Request, later: Sequence[Request], draft: Draft, *, alone: bool) -> Request:
    """A request as the world, the skills and the `later` requests make it. `alone`: there is no other."""
    world, clause = draft.world, request.clause
    if request.intent in (Intent.FRAGMENT, Intent.HEADING) or (request.implied and not clause.verb):
        own = phrased(request, world.skills)
        request = Request(Intent.OTHER, clause) if own and not own.everyday else request
    if not request.is_command:
        return request
    if request.implied and not alone:
        return _beside_others(request, later, draft)
    if request.intent == Intent.CLEAR and later and _announces(request, later[0], world):
        return replace(request, intent=Intent.HEADING)
    if request.intent == Intent.LEAVE and request.states == (("hot", "false"),):  # "keep it cold"
        return Request(Intent.STORE, replace(clause, action="refrigerate", states=(), ensured=True))
    if request.intent == Intent.PLACE and clause.ensured:
        return _if_already_so(request, draft)
    if clause.alternatives and request.intent in (Intent.PLACE, Intent.STORE, Intent.FETCH):
        readings = [request.with_links(links) for links in (clause.links, *clause.alternatives)]
        placed = [
            r
            for r in readings[1:]
            if r.links(*TARGETS) and (clause.action != "give" or clause.verb == "serve")
        ]
        return min([readings[0], *placed], key=lambda reading: _flaws(reading, world))
    return request


def with_preparation(request: Request, world: World) -> list[Request]:
    """ "Put a clean cup away" as "clean a cup, and put it away", if none is clean and a skill cleans."""
    things = request.clause.objects
    if request.intent not in MOVES or len(things) != 1 or _is_found(things[0], world):
        return [request]
    states = {word: state for word in things[0].modifiers if (state := lexicon().state(word))}
    made = {word: state for word, state in states.items() if state[1] == "true" and world.spelled(state)}
    if not made or {"open", "on"} & {key for key, _ in made.values()} or things[0].determiner == "the":
        return [request]
    plain = replace(things[0], modifiers=tuple(word for word in things[0].modifiers if word not in made))
    preparing = Request(Intent.SET, replace(request.clause, ensured=True, manner=()), tuple(made.values()))
    preparing = preparing.with_links(request.links(Role.SOURCE)).with_objects([plain])
    return [preparing, request.with_objects([replace(IT, plural=plain.plural)])]


def _beside_others(request: Request, later: Sequence[Request], draft: Draft) -> Request:
    """Next to an outright request, "I need a break" is talk, and "the tap is still on" is in doubt."""
    world, clause = draft.world, request.clause
    things = world.ids(*(replace(phrase, links=()) for phrase in clause.objects))
    if not things:
        wanted = any(
            lexicon().is_thing(p.head) and not world.is_a(p.head, "intangible") for p in clause.objects
        )
        return (
            request if wanted and request.intent == Intent.FETCH else replace(request, intent=Intent.REMARK)
        )
    if request.intent == Intent.STORE:  # "it will melt" explains the request beside it
        return (
            replace(request, intent=Intent.REMARK)
            if not all(r.implied for r in later) or draft.steps
            else request
        )
    if request.intent != Intent.SET or (
        all(other.implied for other in later) and all(c.implied for c in draft.changes)
    ):
        return request
    worked = {thing for change in draft.changes if change.attribute for thing in change.things.things}
    again = (
        p for r in later if r.intent in (Intent.SET, Intent.LEAVE, Intent.FORBID) for p in r.clause.objects
    )
    if things & worked or any(phrase.is_pronoun or things & world.ids(phrase) for phrase in again):
        return replace(request, intent=Intent.REMARK)
    raise Unclear(Question(f'Should I do something about "{clause.text}"? Please say the whole goal.'))


def _announces(request: Request, following: Request, world: World) -> bool:
    """Whether "clear the table" only introduces the requests that say what goes where."""
    places, things = world.ids(*request.clause.objects), following.clause.objects
    if request.links(*TARGETS) or following.intent not in MOVES or len(places) != 1:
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
    described = [replace(phrase, links=phrase.links + places) for phrase in clause.objects]
    if (
        clause.action == "want"
        and world.speaker
        and all(p.determiner != "a" and _is_found(p, world) for p in described)
    ):
        if world.ids(*described) == world.ids(*clause.objects) or not any(p.plural for p in described):
            return replace(request, intent=Intent.FETCH).with_links([Link(Role.OBJECT, "", tuple(described))])
    return request


def _is_found(phrase: NounPhrase, world: World) -> bool:
    found = world.resolver.find(phrase)
    return bool(found.entities) and not found.unverified


def _flaws(reading: Request, world: World) -> tuple[bool, bool]:
    """Whether a reading names what is not there, and whether it asks for what is so already."""
    clause = reading.clause
    named = [phrase for phrase in clause.phrases() if phrase.links]
    things, places = world.ids(*clause.objects), world.ids(*clause.phrases(*TARGETS))
    idle = bool(things) and all(world.place(thing) in places for thing in things)
    found = [world.resolver.find(replace(p, head="thing") if p.is_pronoun else p) for p in named]
    return any(not each.entities or each.doubtful for each in found), idle
